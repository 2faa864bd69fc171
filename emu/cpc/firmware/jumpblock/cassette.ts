/** The cassette manager's entries. */

import { ascii, wordAt } from "../../../bytes.ts";
import type { Z80 } from "../../../chips/z80.ts";
import { Fault, Field, readRecord, recordBlock } from "../../../media/tape/cpc_records.ts";
import type { Deck } from "../../../media/tape/deck.ts";
import { MOTOR, MOTOR_OFF, MOTOR_ON, PPI_CONTROL, PPI_PORT_C } from "../../cassette.ts";
import type { Storage } from "../storage.ts";
import type { System } from "../system.ts";
import { INPUT_HEADER, READ_US, TapeFault, WRITE_BYTE_US } from "../tape_files.ts";
import { bytesAt, type Entries, type Entry, setFlags } from "./entry.ts";

const CAS_IN_OPEN = 0xbc77;
const CAS_IN_DIRECT = 0xbc83;
const SPIN_UP_US = 2_350_000;

function store({ board }: System, address: number, bytes: Uint8Array): void {
  bytes.forEach((byte, i) => board.poke(address + i, byte));
}

/** Gives the state from before in A. */
function setMotor(cpu: Z80, { board, clock }: System, isOn: boolean): void {
  cpu.a = board.in(PPI_PORT_C);
  board.out(PPI_CONTROL, isOn ? MOTOR_ON : MOTOR_OFF);
  if (isOn && !(cpu.a & MOTOR)) clock.chargeFirmware(SPIN_UP_US);
  setFlags(cpu, true);
}

/** `disc` has the entries for files, which serve a tape too once its file is open. */
export function cassetteEntries(deck: Deck, storage: Storage, disc: Entries): Entries {
  /** Reads DE bytes of the next record whose sync byte is A. `use` may find another fault. */
  const recordEntry =
    (use: (bytes: Uint8Array, cpu: Z80, system: System) => Fault | void): Entry =>
    (
      cpu,
      system,
    ) => {
      const { a: sync, de } = cpu;
      system.sound.flush();
      system.clock.chargeFirmware(READ_US);
      const record = deck.search(
        system.board.nowUs,
        (head) => readRecord(head, sync, de || 0x10000),
      );
      if (!record) throw new TapeFault("What the program wants is not on the tape");
      cpu.a = use(record.bytes, cpu, system) || record.fault;
      cpu.ix = cpu.hl + record.bytes.length;
      setFlags(cpu, cpu.a === Fault.None);
    };
  return {
    /* CAS NOISY */ 0xbc6b: ({ a }) => storage.setTapeMessages(a === 0),
    [CAS_IN_OPEN]: (cpu, system) => {
      const { files, board: { ram } } = system;
      if (files.isReading || !storage.openOnTape(ascii(bytesAt(system, cpu.hl, cpu.b)))) {
        return disc[CAS_IN_OPEN](cpu, system);
      }
      // Some loaders take the first block straight from their buffer.
      store(system, cpu.de, files.input);
      const { type, load } = storage.tape!.header;
      const length = wordAt(ram, INPUT_HEADER + Field.FileLength);
      Object.assign(cpu, { a: type, hl: INPUT_HEADER, de: load, bc: length });
      setFlags(cpu, true);
    },
    [CAS_IN_DIRECT]: (cpu, system) => {
      const { tape } = storage;
      if (!system.files.isReading || !tape?.holdsInput) return disc[CAS_IN_DIRECT](cpu, system);
      store(system, cpu.hl, storage.readAll());
      cpu.hl = tape.header.entry;
      setFlags(cpu, true);
    },
    /* CAS WRITE */ 0xbc9e: (cpu, system) => {
      const data = bytesAt(system, cpu.hl, cpu.de || 0x10000);
      deck.recorder.add(recordBlock(cpu.a, data));
      system.clock.chargeFirmware(READ_US + WRITE_BYTE_US * data.length);
      setFlags(cpu, true);
    },
    /* CAS READ */ 0xbca1: recordEntry((bytes, { hl }, system) => store(system, hl, bytes)),
    /* CAS CHECK */ 0xbca4: recordEntry((bytes, { hl }, { board }) =>
      bytes.every((byte, i) => byte === board.peek(hl + i)) ? Fault.None : Fault.Mismatch
    ),
  };
}

/** A program that came on tape may run the motor for a loader of its own. */
export const TAPE_PROGRAM_ENTRIES: Entries = {
  /* CAS START MOTOR */ 0xbc6e: (cpu, system) => setMotor(cpu, system, true),
  /* CAS STOP MOTOR */ 0xbc71: (cpu, system) => setMotor(cpu, system, false),
  /* CAS RESTORE MOTOR */ 0xbc74: (cpu, system) => setMotor(cpu, system, (cpu.a & MOTOR) !== 0),
  // It was made for a machine with no disc ROM, and may be where that ROM's workspace is.
  /* KL ROM WALK */ 0xbccb: (cpu) => setFlags(cpu, true),
  /* KL INIT BACK */ 0xbcce: (cpu) => setFlags(cpu, true),
};

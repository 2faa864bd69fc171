/** Fits the built-in firmware with a disc drive and a cassette deck. */

import { ascii, wordAt } from "../../bytes.ts";
import type { Z80 } from "../../chips/z80.ts";
import { type Amsdos, END_OF_TEXT } from "../../media/amsdos.ts";
import type { Deck } from "../../media/tape/deck.ts";
import type { Basic } from "../basic/basic.ts";
import { DEFAULT_FIRST_SYMBOL } from "../basic/interpreter.ts";
import { DiscCommands } from "../basic/statements/files.ts";
import { symbolAfter } from "../basic/statements/screen.ts";
import { DiscBios, inputHeaderOf } from "./disc_bios.ts";
import { DiscDriver } from "./disc_driver.ts";
import { DiscRom } from "./disc_rom.ts";
import { DiscError, type DiscSystem, END_OF_FILE, TYPE_ASCII } from "./disc_system.ts";
import type { BuiltInFirmware } from "./firmware.ts";
import { cassetteEntries, TAPE_PROGRAM_ENTRIES } from "./jumpblock/cassette.ts";
import {
  bytesAt,
  CAS_IN_OPEN,
  type Entries,
  type Entry,
  JUMPED,
  setFlags,
} from "./jumpblock/entry.ts";
import { Storage } from "./storage.ts";
import { CHARACTERS } from "./symbols.ts";
import type { System } from "./system.ts";
import { TapeFault, TapeFiles } from "./tape_files.ts";

/** Places in a header. */
const TYPE = 18;
const ENTRY_ADDRESS = 26;
const TOP_WITHOUT_DISC_ROM = 0xabff;
const STREAM_IN_USE = 0x0e;
const HARD_END_OF_FILE = 0x0f;

/** An entry that sets carry if `work` gives no error code, and shows any error as AMSDOS does. */
function fileEntry(work: (cpu: Z80, system: System) => number | void): Entry {
  return (cpu, system) => {
    try {
      const code = work(cpu, system);
      if (code) cpu.a = code;
      setFlags(cpu, !code);
    } catch (error) {
      if (!(error instanceof DiscError)) throw error;
      system.print(`\r\n${error.message}\r\n`);
      cpu.a = error.code;
      setFlags(cpu, false, true);
    }
  };
}

function fileEntries(disc: DiscSystem): Entries {
  const nameOf = (cpu: Z80, system: System): string => ascii(bytesAt(system, cpu.hl, cpu.b));
  const closeInput = fileEntry((_, { files }) => files.abandonInput());
  const testEnd = (_: Z80, { files, board: { ram } }: System): number => {
    if (!files.isReading) return STREAM_IN_USE;
    if (disc.peek() === END_OF_FILE) return HARD_END_OF_FILE;
    const isText = ram[inputHeaderOf(ram) + TYPE] === TYPE_ASCII;
    return isText && disc.peek() === END_OF_TEXT ? END_OF_TEXT : 0;
  };
  return {
    [CAS_IN_OPEN]: fileEntry((cpu, system) => {
      if (system.files.isReading) return STREAM_IN_USE;
      const header = disc.openInput(nameOf(cpu, system), true);
      const { input } = system.files;
      const hl = inputHeaderOf(system.board.ram);
      Object.assign(cpu, { a: header.type, hl, de: header.load, bc: input.length });
    }),
    /* CAS IN CLOSE */ 0xbc7a: closeInput,
    /* CAS IN ABANDON */ 0xbc7d: closeInput,
    /* CAS IN CHAR */ 0xbc80: fileEntry((cpu, system) => {
      const end = testEnd(cpu, system);
      // A program may read on past the mark that ends text.
      if (!end || end === END_OF_TEXT) cpu.a = disc.read();
      return end;
    }),
    /* CAS IN DIRECT */ 0xbc83: fileEntry((cpu, { files, board }) => {
      if (!files.isReading) return STREAM_IN_USE;
      const entry = wordAt(board.ram, inputHeaderOf(board.ram) + ENTRY_ADDRESS);
      disc.readAll().forEach((byte, i) => board.poke(cpu.hl + i, byte));
      cpu.hl = entry;
    }),
    /* CAS RETURN */ 0xbc86: (_, { files }) => files.inputAt = Math.max(0, files.inputAt - 1),
    /* CAS TEST EOF */ 0xbc89: fileEntry(testEnd),
    /* CAS OUT OPEN */ 0xbc8c: fileEntry((cpu, system) => {
      return system.files.outputName ? STREAM_IN_USE : disc.openOutput(nameOf(cpu, system));
    }),
    /* CAS OUT CLOSE */ 0xbc8f: fileEntry(() => disc.closeOutput()),
    /* CAS OUT ABANDON */ 0xbc92: (_, { files }) => files.abandonOutput(),
    /* CAS OUT CHAR */ 0xbc95: fileEntry(({ a }, { files }) => {
      return files.write(String.fromCharCode(a)) ? 0 : STREAM_IN_USE;
    }),
    /* CAS OUT DIRECT */ 0xbc98: fileEntry(({ a, hl, de, bc }, system) => {
      if (!system.files.outputName) return STREAM_IN_USE;
      disc.closeOutput({ type: a, load: hl, entry: bc }, bytesAt(system, hl, de));
    }),
    /* CAS CATALOG */ 0xbc9b: fileEntry(({ de }, system) => {
      system.print(disc.catalogue());
      if (system.files.readsTape) return;
      disc.catalogueEntries().forEach((byte, i) => system.board.poke(de + i, byte));
    }),
  };
}

/** Makes a fault of the tape end the machine code that met it. */
function stoppingAtTapeFaults(entries: Entries, { basic, code }: BuiltInFirmware): Entries {
  const stopping = (entry: Entry): Entry => (cpu, system) => {
    try {
      return entry(cpu, system);
    } catch (error) {
      if (!(error instanceof TapeFault)) throw error;
      system.kernel.reset();
      code.install();
      basic.halt(error.message, "error");
      return JUMPED;
    }
  };
  return Object.fromEntries(Object.entries(entries).map(([at, entry]) => [at, stopping(entry)]));
}

/** Programs on tape count on all the memory of a machine with no disc ROM. */
function reclaimDiscWorkspace(basic: Basic): void {
  symbolAfter(basic, CHARACTERS);
  basic.workspace.setHimem(basic.workspace.top = TOP_WITHOUT_DISC_ROM);
  symbolAfter(basic, DEFAULT_FIRST_SYMBOL);
}

export function attachDisc(firmware: BuiltInFirmware, amsdos: Amsdos, deck: Deck): void {
  const { system } = firmware;
  const driver = new DiscDriver(system);
  const disc = new Storage(amsdos, system, driver, new TapeFiles(system, deck));
  const rom = new DiscRom(firmware, new DiscBios(driver, system), amsdos);
  const commands = new DiscCommands(firmware.basic, disc, rom);
  commands.start();
  firmware.basic.drive = commands;
  firmware.interpreter.addStatements(commands.statements);
  const files = stoppingAtTapeFaults(fileEntries(disc), firmware);
  firmware.code.addEntries(rom.entriesWith(files));
  firmware.code.addEntries(stoppingAtTapeFaults(cassetteEntries(deck, disc, files), firmware));
  if (!deck.holdsProgram) return;
  reclaimDiscWorkspace(firmware.basic);
  firmware.code.addEntries(TAPE_PROGRAM_ENTRIES);
}

/** Gives a command that loads a program, and stops just before the program starts. */
export function runCommand(firmware: BuiltInFirmware, command: string): void {
  firmware.startWith(() => {
    firmware.basic.output.writeLine(command);
    firmware.basic.output.flush();
    firmware.interpreter.enter(command);
    firmware.interpreter.step();
  });
}

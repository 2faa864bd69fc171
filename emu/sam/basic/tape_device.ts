/** What the ROM does with a tape, for BASIC and for machine code. It takes almost no time. */

import { CARRY } from "../../chips/z80_registers.ts";
import type { SamFile } from "../../media/samdos.ts";
import { type FileType, nameBytes } from "../../media/samdos_entry.ts";
import type { Deck } from "../../media/tape/deck.ts";
import type { Head } from "../../media/tape/head.ts";
import {
  DATA_FLAG,
  fileRecords,
  readHeader,
  readRecord,
  recordOf,
  type TapeFile,
} from "../../media/tape/sam_records.ts";
import { standardBlock } from "../../media/tape/tzx.ts";
import { printNow, selectStream } from "../firmware/printing.ts";
import { Code, fail, needsRom } from "../firmware/reports.ts";
import { PSLD, SCRCT } from "../firmware/system_variables.ts";
import { PAGE_MASK, PAGE_SIZE, Port } from "../hardware.ts";
import type { Basic } from "./interpreter.ts";

/** The system variable for whether names are kept off the screen. */
const TPROMPTS = 0x33;
const TAPE = "T".charCodeAt(0);
const CASE_BIT = 0x20;
const TYPE_NAMES = ["Basic: ", "Numeric array: ", "String array: ", "Code: ", "Screen: "];
/** A frame, so that a program that reads without end cannot hold up the host. */
const READ_US = 20_000;
/** About as fast as the disc. */
const WRITE_BYTE_US = 45;
const SECTION_D = 0xc000;

export class TapeDevice {
  readonly #basic: Basic;
  readonly #deck: Deck;

  constructor(basic: Basic, deck: Deck) {
    this.#basic = basic;
    this.#deck = deck;
    if (deck.holdsProgram) this.select("T");
    basic.routines.JSABYTES = () => this.#saveBytes();
    basic.routines.JLDBYTES = () => this.#loadBytes(basic.board.cpu.a);
    basic.routines.JLDVD = () => this.isSelected ? this.#loadBytes(DATA_FLAG) : needsRom("JLDVD");
  }

  get isSelected(): boolean {
    return this.#basic.sv[PSLD] === TAPE;
  }

  select(letter: string): void {
    this.#basic.sv[PSLD] = letter.toUpperCase().charCodeAt(0);
  }

  /** The next file with this name, or with none, the next of one of the `types`. */
  read(name: string, types: FileType[]): SamFile | undefined {
    const basic = this.#basic;
    const passed: TapeFile[] = [];
    basic.charge(READ_US);
    const found = this.#deck.search(basic.board.cpu.time, (head: Head) => {
      for (let file; (file = readHeader(head));) {
        passed.push(file);
        if (!types.includes(file.type) || name !== "" && !isSameName(name, file.name)) continue;
        return { file, record: readRecord(head, DATA_FLAG, file.length) };
      }
    });
    if (!found) return undefined;
    this.#announce(passed);
    return found.record?.isValid
      ? { ...found.file, body: found.record.bytes }
      : fail(Code.LoadingError);
  }

  write(file: SamFile): void {
    for (const record of fileRecords(file)) this.#record(record);
  }

  #record(record: Uint8Array): void {
    this.#deck.recorder.add(standardBlock(record));
    this.#basic.charge(READ_US + WRITE_BYTE_US * record.length);
  }

  /** At once, since the last of these files may be a picture that covers them. */
  #announce(files: TapeFile[]): void {
    const basic = this.#basic;
    const shown = basic.sv[TPROMPTS] & 1 ? [] : files.filter(({ hidden }) => !hidden);
    selectStream(basic, 2);
    for (const file of shown) {
      const kind = `${file.isSpectrum && file.type < 3 ? "*" : ""}${
        TYPE_NAMES[file.type & 7] ?? ""
      }`;
      const name = file.name.replace(/[^ -~]/g, "?").padEnd(10);
      basic.sv[SCRCT] = Math.max(basic.sv[SCRCT], 3);
      printNow(basic, `\r${kind}${name}${file === files.at(-1) ? "\r" : ""}`);
    }
  }

  /** Loads a record of C pages and DE bytes at HL if carry is set, or else verifies it. */
  #loadBytes(flag: number): void {
    const { cpu } = this.#basic.board;
    const record = this.#deck.search(cpu.time, (head) => readRecord(head, flag, this.#length));
    let matches = true;
    for (const byte of record?.bytes ?? []) {
      if (cpu.f & CARRY) cpu.poke(cpu.hl, byte);
      else matches &&= cpu.peek(cpu.hl) === byte;
      this.#stepAddress();
    }
    cpu.f = record?.isValid && matches ? CARRY : 0;
    cpu.iff1 = cpu.iff2 = true;
    this.#basic.charge(READ_US);
  }

  /** Saves a record of C pages and DE bytes from HL, with A as its flag. */
  #saveBytes(): void {
    const { cpu } = this.#basic.board;
    const bytes = Uint8Array.from({ length: this.#length }, () => {
      const byte = cpu.peek(cpu.hl);
      this.#stepAddress();
      return byte;
    });
    this.#record(recordOf(cpu.a, bytes));
    cpu.iff1 = cpu.iff2 = true;
  }

  get #length(): number {
    const { c, de } = this.#basic.board.cpu;
    return (c & PAGE_MASK) * PAGE_SIZE + de % PAGE_SIZE;
  }

  /** HL stays in section C, and the next page is brought in when it would leave. */
  #stepAddress(): void {
    const { board } = this.#basic;
    if (++board.cpu.hl < SECTION_D) return;
    board.cpu.h = 0x80;
    board.output(Port.HMPR, board.hmpr + 1 & 0xff);
  }
}

function isSameName(wanted: string, name: string): boolean {
  const other = nameBytes(name);
  return nameBytes(wanted).every((code, at) => ((code ^ other[at]) & ~CASE_BIT) === 0);
}

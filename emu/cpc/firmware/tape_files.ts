/** The cassette manager's files: found, announced, read and written in almost no time. */

import { ascii, wordAt } from "../../bytes.ts";
import type { FileHeader } from "../../media/amsdos_header.ts";
import {
  DATA_SYNC,
  Fault,
  Field,
  fileBlocks,
  HEADER_BYTES,
  HEADER_SYNC,
  NAME_BYTES,
  readRecord,
  tidyName,
} from "../../media/tape/cpc_records.ts";
import type { Deck } from "../../media/tape/deck.ts";
import type { Head } from "../../media/tape/head.ts";
import { MOTOR_OFF, PPI_CONTROL } from "../cassette.ts";
import type { System } from "./system.ts";

/** Where the genuine ROM keeps these: whether it is silent, and the open file's header. */
export const MESSAGES_OFF = 0xb118;
const INPUT_IS_OPEN = 0xb11a;
export const INPUT_HEADER = 0xb11f;
/** A frame, so that a program that reads without end cannot hold up the host. */
export const READ_US = 20_000;
/** About as fast as the disc, which also keeps a program that saves without end from holding up the host. */
export const WRITE_BYTE_US = 100;
/** More than memory holds. Without a limit, block numbers could come round for ever. */
const MAX_FILE_BLOCKS = 255;

/** Where the genuine machine would wait for ever, this stops the program, and cannot be trapped. */
export class TapeFault {
  constructor(readonly message: string) {}
}

interface Block {
  header: Uint8Array;
  data: Uint8Array;
}

function nameOf(header: Uint8Array): string {
  return tidyName(ascii(header));
}

function describe(header: Uint8Array, nameWidth = 0): string {
  const name = nameOf(header).replace(/[^ -\xff]/g, "?").padEnd(nameWidth);
  return `${header[0] ? name : "Unnamed file   "} block ${header[Field.Block]} `;
}

/** The next sound block whose header `isWanted`. */
function readBlock(head: Head, isWanted: (header: Uint8Array) => boolean): Block | undefined {
  for (let record; (record = readRecord(head, HEADER_SYNC, HEADER_BYTES));) {
    const header = record.bytes;
    if (record.fault || !isWanted(header)) continue;
    const data = readRecord(head, DATA_SYNC, wordAt(header, Field.BlockLength));
    if (data?.fault === Fault.None) return { header, data: data.bytes };
  }
}

export class TapeFiles {
  readonly #system: System;
  readonly #deck: Deck;
  readonly #header: Uint8Array;

  constructor(system: System, deck: Deck) {
    this.#system = system;
    this.#deck = deck;
    this.#header = system.board.ram.subarray(INPUT_HEADER, INPUT_HEADER + HEADER_BYTES);
  }

  get isBlank(): boolean {
    return this.#deck.isBlank;
  }

  get holdsProgram(): boolean {
    return this.#deck.holdsProgram;
  }

  /** Whether the file that was last opened for input is on the tape. */
  get holdsInput(): boolean {
    return this.#system.board.ram[INPUT_IS_OPEN] !== 0;
  }

  get header(): FileHeader {
    const header = this.#header;
    const [load, entry] = [Field.Address, Field.Entry].map((field) => wordAt(header, field));
    return { type: header[Field.Type], load, entry };
  }

  /** Reads the first block of the next file with this name, or with no name, of the next file. */
  open(typed: string): Uint8Array | undefined {
    const name = tidyName(typed);
    const passed: Uint8Array[] = [];
    const block = this.#find((header) => {
      const isWanted = header[Field.IsFirst] === 0xff && (!name || nameOf(header) === name);
      if (!isWanted && header[Field.IsLast]) passed.push(header);
      return isWanted;
    });
    this.#system.board.ram[INPUT_IS_OPEN] = +(block !== undefined);
    if (!block) return undefined;
    this.#header.set(block.header);
    this.#startRow();
    this.#say("Press PLAY then any key: \r\n");
    for (const header of passed) this.#announce("Found  ", header);
    this.#announce("Loading", block.header);
    return block.data;
  }

  /**
   * The open file's next block, or nothing if it has ended or the block cannot be read. Each message
   * covers the one before, so a caller that `hurries` spares the time of all but the last.
   */
  nextBlock(hurries = false): Uint8Array | undefined {
    const open = this.#header;
    if (open[Field.IsLast]) return undefined;
    const [name, number] = [nameOf(open), open[Field.Block] + 1 & 0xff];
    const block = this.#find((header) => nameOf(header) === name && header[Field.Block] === number);
    if (!block) return undefined;
    // The load address stays the first block's, and the entry address becomes the last's.
    open.set(block.header.subarray(Field.Block, Field.Type), Field.Block);
    open.set(block.header.subarray(Field.Entry, Field.Entry + 2), Field.Entry);
    if (!hurries || open[Field.IsLast]) this.#announce("Loading", block.header);
    return block.data;
  }

  /** The blocks after the present one. Throws `TapeFault`. */
  restOfFile(): Uint8Array[] {
    const open = this.#header;
    const blocks: Uint8Array[] = [];
    while (!open[Field.IsLast]) {
      const block = blocks.length < MAX_FILE_BLOCKS && this.nextBlock(true);
      if (!block) {
        const number = open[Field.Block] + 1;
        throw new TapeFault(`Block ${number} of "${nameOf(open)}" cannot be read from the tape`);
      }
      blocks.push(block);
    }
    return blocks;
  }

  /** Records a whole file, without waiting for the key that the genuine ROM asks for. */
  save(typed: string, header: FileHeader, body: Uint8Array): void {
    const blocks = fileBlocks(tidyName(typed), header, body);
    if (blocks.length === 0) return;
    for (const block of blocks) this.#deck.recorder.add(block);
    this.#system.clock.chargeFirmware(READ_US + WRITE_BYTE_US * body.length);
    this.#startRow();
    this.#announce("Saving", blocks.at(-2)!.bytes.subarray(1));
  }

  /** Every block on the tape, which stays where it is. */
  catalogue(): string {
    const { board, clock } = this.#system;
    clock.chargeFirmware(READ_US);
    return this.#deck.read(board.nowUs, (head) => {
      const { position } = head;
      let rows = "";
      head.windTo(0);
      for (let block; (block = readBlock(head, () => true));) {
        const kind = String.fromCharCode("$".charCodeAt(0) + (block.header[Field.Type] & 15));
        rows += `${describe(block.header, NAME_BYTES)}${kind} Ok\r\n`;
      }
      head.windTo(position);
      return `\r\n${rows}`;
    });
  }

  #find(isWanted: (header: Uint8Array) => boolean): Block | undefined {
    const { board, clock } = this.#system;
    board.out(PPI_CONTROL, MOTOR_OFF);
    clock.chargeFirmware(READ_US);
    return this.#deck.search(board.nowUs, (head) => readBlock(head, isWanted));
  }

  #startRow(): void {
    const { column, left } = this.#system.text.window;
    if (column > left) this.#say("\r\n");
  }

  #announce(verb: string, header: Uint8Array): void {
    this.#say(`\r${verb} ${describe(header)}${header[Field.IsLast] ? "\r\n" : ""}`);
  }

  #say(text: string): void {
    if (!this.#system.board.ram[MESSAGES_OFF]) this.#system.print(text);
  }
}

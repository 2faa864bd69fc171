/**
 * The routines that a DOS offers to machine code, and to the ROM's own SAVE and LOAD: `RST 8` and
 * then a code from 128 up.
 */

import { ascii, concatBytes } from "../../bytes.ts";
import type { Floppy } from "../../media/floppy.ts";
import { SECTION_C } from "../../media/sam_pointer.ts";
import { FileSystem, type SamFile } from "../../media/samdos.ts";
import { Entry, ENTRY_BYTES, makeEntry, NAME_BYTES, readEntry } from "../../media/samdos_entry.ts";
import { bytes, fields, nullable, type Part, type StateOf, text, whole } from "../../state.ts";
import type { Board } from "../board.ts";
import { Code, fail } from "../firmware/reports.ts";
import { CLOCK_HZ, PAGE_MASK, PAGE_SIZE, Port, RAM_SIZE } from "../hardware.ts";
import { showsMasterDos } from "./boot.ts";
import { dosFail, DRIVE_PREFIX, newName, plainName } from "./reports.ts";
import { BLOCK_TYPES, checkWritten, fetch, findFile, store, transferSectors } from "./transfers.ts";

/** The header that a caller gives at IX: a type, a name that may have a prefix, then details. */
const HEADER_BYTES = 48;
const DETAILS = 15;
/** Where those details are in a directory entry. */
const ENTRY_DETAILS = Entry.TypeInfo - 1;
/** SAMDOS puts the header that it finds in the ROM's buffer; MasterDOS, after the caller's own. */
const HDL = 0x4b50;
const ANSWER_OFFSET = 80;
/** The ROM's way of asking for any name. */
const ANY_NAME = "\xff";

const CALL_T_STATES = CLOCK_HZ / 200;
/** A DOS polls the controller for each byte. */
const BYTE_T_STATES = 60;
const SECTOR_BYTES = 512;

const STATE = fields({
  /** The file that was last found, and how much of its body has been read. */
  reading: nullable(fields({ name: text, position: whole })),
  /** A file is written when it is closed. */
  writing: nullable(fields({ header: bytes(HEADER_BYTES), body: bytes() })),
});
type HooksState = StateOf<typeof STATE>;

/** Whatever follows a name's ten characters is ignored. */
function nameIn(header: Uint8Array): string {
  return ascii(header.subarray(1, DETAILS)).replace(DRIVE_PREFIX, "").slice(0, NAME_BYTES);
}

function fileOf(header: Uint8Array): ReturnType<typeof readEntry> {
  const entry = new Uint8Array(ENTRY_BYTES);
  entry[Entry.Type] = header[0];
  entry.set(header.subarray(DETAILS), ENTRY_DETAILS);
  return { ...readEntry(entry, 0), name: newName(nameIn(header)) };
}

function headerOf(file: SamFile): Uint8Array {
  const entry = makeEntry(file, file.body.length);
  entry[Entry.Length + 2] |= SECTION_C >> 8;
  const header = new Uint8Array(HEADER_BYTES).fill(32);
  header.set(entry.subarray(0, Entry.Sectors));
  header.set(entry.subarray(ENTRY_DETAILS, ENTRY_DETAILS + HEADER_BYTES - DETAILS), DETAILS);
  return header;
}

export class Hooks implements Part<HooksState> {
  readonly schema = STATE;
  readonly #board: Board;
  readonly #floppy: Floppy | undefined;
  #state: HooksState = { reading: null, writing: null };

  /** By code, with the technical manual's names. MasterDOS added the two far ones. */
  readonly #routines: Record<number, (() => void) | undefined> = {
    /* HGTHD */ 129: () => this.#open(),
    /* HLOAD */ 130: () => this.#load(this.#readFromStart()),
    /* HVERY */ 131: () => this.#verify(this.#readFromStart()),
    /* HSAVE */ 132: () => this.#save(),
    /* HOFLE */ 147: () => this.#create(),
    /* SBYT */ 148: () => this.#append(Uint8Array.of(this.#board.cpu.a)),
    /* HWSAD */ 149: () => this.#transferSector(true),
    /* HSVBK */ 150: () => this.#append(this.#block(this.#length(this.#board.cpu.a))),
    /* CFSM */ 152: () => this.#close(),
    /* HGFLE */ 158: () => this.#open(),
    /* HRSAD */ 160: () => this.#transferSector(false),
    /* HLDBK */ 161: () => this.#load(this.#read(this.#board.cpu.a)),
    /* HFRSAD */ 162: () => this.#transferFar(false),
    /* HFWSAD */ 163: () => this.#transferFar(true),
    /* REST */ 164: () => {},
    /* HERAZ */ 166: () => this.#erase(),
  };

  constructor(board: Board, floppy: Floppy | undefined) {
    this.#board = board;
    this.#floppy = floppy;
  }

  /**
   * For a Z80 that has just reached address 8. If the code is one of ours, steps the return address
   * past it, does the work and gives true. Throws a `Report` if the work fails.
   */
  serve(): boolean {
    const { cpu } = this.#board;
    const address = cpu.peek(cpu.sp) | cpu.peek(cpu.sp + 1) << 8;
    const routine = this.#routines[cpu.peek(address)];
    if (!routine) return false;
    cpu.pop();
    cpu.pc = address + 1 & 0xffff;
    cpu.time += CALL_T_STATES;
    cpu.iff1 = cpu.iff2 = true;
    routine();
    cpu.a = 0;
    return true;
  }

  get #disc(): Floppy {
    return this.#floppy ?? fail(Code.MissingDisk);
  }

  get #files(): FileSystem {
    return new FileSystem(this.#disc);
  }

  #header(): Uint8Array {
    const { cpu } = this.#board;
    return new Uint8Array(HEADER_BYTES).map((_, at) => cpu.peek(cpu.ix + at));
  }

  #length(pages: number): number {
    return (pages & PAGE_MASK) * PAGE_SIZE + (this.#board.cpu.de & 0x7fff);
  }

  /** The offset in RAM of HL. A transfer runs on from there through the following pages. */
  get #offset(): number {
    const { cpu: { hl, writeMap } } = this.#board;
    return writeMap[hl >> 14] + hl % PAGE_SIZE;
  }

  #open(): void {
    const header = this.#header();
    const [type] = header;
    const types = BLOCK_TYPES.includes(type) ? BLOCK_TYPES : [type];
    const name = nameIn(header);
    const file = findFile(this.#files, name.startsWith(ANY_NAME) ? "" : name, types);
    if (!types.includes(file.type)) dosFail("Wrong file type");
    const { cpu, ram } = this.#board;
    const answer = showsMasterDos(ram) ? cpu.ix + ANSWER_OFFSET : HDL;
    headerOf({ ...file, type }).forEach((byte, at) => cpu.poke(answer + at, byte));
    this.#state.reading = { name: file.name, position: 0 };
  }

  #readFromStart(): Uint8Array {
    if (this.#state.reading) this.#state.reading.position = 0;
    return this.#read(this.#board.cpu.c);
  }

  #read(pages: number): Uint8Array {
    const reading = this.#state.reading ?? dosFail("End of file");
    const { body, damaged } = findFile(this.#files, reading.name);
    if (damaged) fail(Code.LoadingError);
    const piece = body.subarray(reading.position, reading.position += this.#length(pages));
    this.#board.cpu.time += BYTE_T_STATES * piece.length;
    return piece;
  }

  #load(piece: Uint8Array): void {
    const board = this.#board;
    store(board.ram, this.#offset, piece);
    // The DOS leaves the last page that it filled in section C.
    const pagesOn = Math.max(0, board.cpu.hl + piece.length - 1 - SECTION_C) >> 14;
    board.output(Port.HMPR, board.hmpr & ~PAGE_MASK | board.hmpr + pagesOn & PAGE_MASK);
  }

  #verify(piece: Uint8Array): void {
    if (ascii(piece) !== ascii(this.#block(piece.length))) dosFail("Verify failed");
  }

  #block(length: number): Uint8Array {
    return fetch(this.#board.ram, this.#offset, length);
  }

  #save(): void {
    const file = fileOf(this.#header());
    this.#write({ ...file, body: fetch(this.#board.ram, file.start - PAGE_SIZE, file.length) });
  }

  #create(): void {
    const header = this.#header();
    newName(nameIn(header));
    this.#state.writing = { header, body: new Uint8Array(0) };
  }

  #append(piece: Uint8Array): void {
    const writing = this.#state.writing ?? dosFail("End of file");
    if (writing.body.length + piece.length > RAM_SIZE) dosFail("Not enough space");
    writing.body = concatBytes([writing.body, piece]);
    this.#board.cpu.time += BYTE_T_STATES * piece.length;
  }

  #close(): void {
    const { header, body } = this.#state.writing ?? dosFail("End of file");
    this.#state.writing = null;
    this.#write({ ...fileOf(header), body });
  }

  #write(file: SamFile): void {
    this.#board.cpu.time += BYTE_T_STATES * file.body.length;
    checkWritten(this.#files.write(file));
  }

  #erase(): void {
    if (!this.#files.erase(plainName(nameIn(this.#header())))) dosFail("File not found");
  }

  /** HL is an address of BASIC's here, whatever the paging. */
  #transferSector(writes: boolean): void {
    this.#transfer(writes, 1, this.#board.cpu.hl - PAGE_SIZE);
  }

  #transferFar(writes: boolean): void {
    const { ix, c, hl } = this.#board.cpu;
    this.#transfer(writes, ix, (c & PAGE_MASK) * PAGE_SIZE + hl - SECTION_C);
  }

  #transfer(writes: boolean, count: number, offset: number): void {
    const { cpu, ram } = this.#board;
    cpu.time += BYTE_T_STATES * Math.min(count * SECTOR_BYTES, RAM_SIZE);
    const run = { drive: cpu.a, count, offset };
    transferSectors(this.#disc, ram, writes, { ...run, first: [cpu.d, cpu.e] });
  }

  save(): HooksState {
    return copyOf(this.#state);
  }

  restore(state: HooksState): void {
    this.#state = copyOf(state);
  }
}

function copyOf({ reading, writing }: HooksState): HooksState {
  return {
    reading: reading && { ...reading },
    writing: writing && { header: writing.header.slice(), body: writing.body.slice() },
  };
}

/** The statements that need a disc. Pages that only play a game never load this. */

import { ascii, wordAt } from "../../../bytes.ts";
import {
  type FileHeader,
  TYPE_BASIC,
  TYPE_BINARY,
  TYPE_PROTECTED_BASIC,
} from "../../../media/amsdos_header.ts";
import type { DiscRom } from "../../firmware/disc_rom.ts";
import { DiscError, END_OF_FILE, TYPE_ASCII } from "../../firmware/disc_system.ts";
import { bytesAt, CAS_IN_OPEN } from "../../firmware/jumpblock/entry.ts";
import type { Storage } from "../../firmware/storage.ts";
import { TapeFault } from "../../firmware/tape_files.ts";
import { JP, writeEntries } from "../../firmware/kernel_ram.ts";
import { type Basic, DIRECT, type Drive, type Statement } from "../basic.ts";
import * as Cost from "../costs.ts";
import * as Fault from "../errors.ts";
import { fail } from "../errors.ts";
import { MAX_STRING_LENGTH } from "../evaluator.ts";
import { nameAt } from "../lister.ts";
import { type StoredLine, tokeniseLine } from "../tokeniser.ts";
import * as Token from "../tokens.ts";
import { STRING } from "../workspace.ts";
import { discError, lineText, readLineRange } from "./commands.ts";
import { INPUT_BUFFER } from "./input.ts";

const BUFFER_BYTES = 0x1000;
const KIND_BITS = 0x0e;
const CR = 0x0d;
const LF = 0x0a;
const BLANKS = [0x20, 0x09, LF];
const DELETE = Token.tokenOf("DELETE");
const MERGE = Token.tokenOf("MERGE");

function isBinary({ type }: FileHeader): boolean {
  return (type & KIND_BITS) === TYPE_BINARY;
}

function splitLines(program: Uint8Array): StoredLine[] {
  const lines = [];
  for (let at = 0, length; (length = wordAt(program, at)) > Token.LINE_HEADER_BYTES; at += length) {
    if (at + length > program.length) fail(Fault.EOF_MET);
    lines.push({ number: wordAt(program, at + 2), bytes: [...program.subarray(at, at + length)] });
  }
  return lines;
}

export class DiscCommands implements Drive {
  readonly #basic: Basic;
  readonly #disc: Storage;
  readonly #rom: DiscRom;

  constructor(basic: Basic, disc: Storage, rom: DiscRom) {
    this.#basic = basic;
    this.#disc = disc;
    this.#rom = rom;
  }

  start(): void {
    this.#rom.start();
    this.#disc.reset();
  }

  get statements(): Record<string, Statement> {
    const { files } = this.#basic.system;
    const statements: Record<string, () => void> = {
      CAT: () => {
        this.closeFiles(true);
        this.#basic.output.write(this.#disc.catalogue());
      },
      LOAD: () => this.#load(),
      MERGE: () => this.#merge(),
      CHAIN: () => this.#chain(),
      SAVE: () => this.#save(),
      OPENIN: () => {
        const name = this.#readName();
        if (files.isReading) fail(Fault.FILE_ALREADY_OPEN);
        this.#takeBuffer();
        if (this.#disc.openInput(name).type !== TYPE_ASCII) fail(Fault.FILE_TYPE_ERROR);
      },
      OPENOUT: () => {
        const name = this.#readName();
        if (files.outputName) fail(Fault.FILE_ALREADY_OPEN);
        this.#takeBuffer();
        this.#disc.openOutput(name);
        this.#basic.output.fileColumn = 1;
      },
      CLOSEIN: () => files.abandonInput(),
      CLOSEOUT: () => this.#disc.closeOutput(),
    };
    return Object.fromEntries(
      Object.entries(statements).map(([keyword, work]) => [keyword, () => this.#attempt(work)]),
    );
  }

  /** Reports the disc system's errors as BASIC's, and gives back the buffer if it is idle. */
  #attempt(work: () => void): void {
    const basic = this.#basic;
    const { fileBuffer, workspace, system: { files } } = basic;
    try {
      work();
    } catch (error) {
      if (error instanceof TapeFault) return basic.halt(error.message, "error");
      if (!(error instanceof DiscError)) throw error;
      discError(basic, error.message, error.code);
    } finally {
      const isIdle = !files.isReading && !files.outputName;
      if (isIdle && fileBuffer.address === workspace.himem + 1) {
        workspace.setHimem(fileBuffer.himem);
        fileBuffer.address = 0;
      }
    }
  }

  #takeBuffer(): void {
    const { fileBuffer, workspace } = this.#basic;
    if (fileBuffer.address) return;
    const { himem } = workspace;
    workspace.setHimem(himem - BUFFER_BYTES);
    Object.assign(fileBuffer, { address: workspace.himem + 1, himem });
  }

  /** A file may be loaded over the buffer just below HIMEM, which then comes down to protect it. */
  #makeRoom(address: number): void {
    const { fileBuffer, workspace } = this.#basic;
    if (address > workspace.himem) return;
    this.#takeBuffer();
    if (address <= workspace.himem) fail(Fault.MEMORY_FULL);
    fileBuffer.himem = address - 1;
  }

  /** A leading ! only silences a tape's messages. */
  #readName(): string {
    const name = this.#basic.reader.string();
    this.#disc.setTapeMessages(!name.startsWith("!"));
    return name.replace(/^!/, "");
  }

  /** Reads a whole file, so that nothing is lost if it turns out to be of no use. */
  #readFile(name = this.#readName()): FileHeader & { body: Uint8Array } {
    this.closeFiles(true);
    const header = this.#disc.openInput(name);
    const body = this.#disc.readAll();
    this.#basic.system.files.abandonInput();
    return { ...header, body };
  }

  closeFiles(abandon: boolean): void {
    const { files } = this.#basic.system;
    this.#attempt(() => {
      files.abandonInput();
      if (abandon) files.abandonOutput();
      else this.#disc.closeOutput();
    });
  }

  /** Adds a file's lines to the program, or with `replaces`, puts them in its place. */
  #install({ type, body }: FileHeader & { body: Uint8Array }, replaces: boolean): void {
    const basic = this.#basic;
    const { program, clock } = basic;
    const isUsable = type === TYPE_ASCII || type === TYPE_BASIC ||
      type === TYPE_PROTECTED_BASIC && replaces;
    if (!isUsable) fail(Fault.FILE_TYPE_ERROR);
    program.prepareToChange();
    basic.resetControl();
    basic.line = DIRECT;
    if (replaces) program.replace(type === TYPE_ASCII || body.length < 2 ? [0, 0] : body);
    basic.isProtected ||= type === TYPE_PROTECTED_BASIC;
    if (type === TYPE_ASCII) {
      clock.charge(body.length * Cost.TOKENISE_CHARACTER);
      // A line ends at CR, so text after the last one is lost.
      for (const text of ascii(body).split(/\r\n?/).slice(0, -1)) {
        if (text.length > Token.MAX_LINE_CHARACTERS) fail(Fault.LINE_TOO_LONG);
        if (text.trim()) program.store(tokeniseLine(text) ?? fail(Fault.DIRECT_COMMAND_FOUND));
      }
    } else if (!replaces) { for (const line of splitLines(body)) program.store(line); }
    program.forgetVariables();
  }

  /** Loads a program, or else a binary file, whose entry address it then gives. */
  #loadAny(isForRun: boolean, name?: string): number | undefined {
    const basic = this.#basic;
    const { reader, system } = basic;
    const file = this.#readFile(name);
    if (isBinary(file)) {
      const address = name === undefined && reader.hasMore() ? reader.address() : file.load;
      if (isForRun) basic.code.restart();
      else this.#makeRoom(address);
      file.body.forEach((byte, i) => system.board.poke(address + i, byte));
      return file.entry;
    }
    if (name === undefined) reader.expectEnd();
    if (file.type !== TYPE_ASCII && file.type & KIND_BITS) fail(Fault.FILE_TYPE_ERROR);
    basic.erase();
    this.#install(file, true);
  }

  #load(): void {
    if (this.#loadAny(false) === undefined) this.#basic.activity = "announce ready";
  }

  /**
   * Protected loaders put a jump in CAS IN OPEN and take over from there. If the routine returns
   * after all, the statement starts again without it.
   */
  #followPatch(): boolean {
    const basic = this.#basic;
    const { ram, code, system: { board } } = basic;
    if (ram[CAS_IN_OPEN] !== JP || this.#disc.tape) return false;
    const name = this.#readName();
    basic.workspace.writeText(INPUT_BUFFER, name);
    code.call(wordAt(ram, CAS_IN_OPEN + 1), []);
    Object.assign(board.cpu, { hl: INPUT_BUFFER, b: name.length });
    writeEntries(ram, CAS_IN_OPEN);
    basic.resumeAt(basic);
    return true;
  }

  run(name?: string): void {
    const basic = this.#basic;
    if (this.#followPatch()) return;
    this.#attempt(() => {
      const entry = this.#loadAny(true, name);
      if (entry === undefined) basic.run();
      else basic.code.boot(entry);
    });
  }

  #merge(): void {
    const basic = this.#basic;
    const file = this.#readFile();
    basic.reader.expectEnd();
    basic.variables.clear();
    this.#install(file, false);
    basic.activity = "announce ready";
  }

  #chain(): void {
    const basic = this.#basic;
    const { reader, program } = basic;
    const merges = reader.accept(MERGE);
    const file = this.#readFile();
    const number = reader.hasMore() && reader.isGiven ? reader.address() : 0;
    const deleted = reader.hasMore() && reader.expect(DELETE) && readLineRange(basic);
    reader.expectEnd();
    if (deleted) {
      program.prepareToChange();
      program.splice(...deleted);
    }
    this.#install(file, !merges);
    basic.goTo(number ? program.find(number) : Token.PROGRAM_START);
  }

  #save(): void {
    const basic = this.#basic;
    const { reader, program, system, ram } = basic;
    this.closeFiles(true);
    const name = this.#readName();
    const kind = reader.hasMore() ? nameAt(ram, reader.name() + 3).toUpperCase() : "";
    if (!/^[ABP]?$/.test(kind)) fail(Fault.SYNTAX_ERROR);
    let header = {
      type: kind === "P" ? TYPE_PROTECTED_BASIC : TYPE_BASIC,
      load: Token.PROGRAM_START,
      entry: 0,
    };
    let length = basic.workspace.variablesStart - Token.PROGRAM_START;
    if (kind === "B") {
      const load = reader.comma().address();
      length = reader.comma().address();
      header = { type: TYPE_BINARY, load, entry: reader.hasMore() ? reader.address() : 0 };
    }
    reader.expectEnd();
    this.#disc.openOutput(name);
    if (kind === "A") {
      for (const line of program.lines()) system.files.write(lineText(basic, line) + "\r\n");
      return this.#disc.closeOutput();
    }
    program.unlink();
    program.forgetVariables();
    this.#disc.closeOutput(header, bytesAt(system, header.load, length));
  }

  isAtEndOfFile(): boolean {
    return this.#disc.peek() === END_OF_FILE;
  }

  /** CR and LF together, in either order, count as the first of them. */
  #readCharacter(): number {
    const byte = this.#disc.read();
    if ((byte === CR || byte === LF) && this.#disc.peek() === CR + LF - byte) this.#disc.read();
    return byte;
  }

  #skipBlanks(): void {
    while (BLANKS.includes(this.#disc.peek())) this.#readCharacter();
  }

  readItem(kind: "line" | "string" | "number"): string {
    const disc = this.#disc;
    if (!this.#basic.system.files.isReading) fail(Fault.FILE_NOT_OPEN);
    if (kind !== "line") this.#skipBlanks();
    if (this.isAtEndOfFile()) fail(Fault.EOF_MET);
    let enders =
      { line: [CR], string: [CR, Token.COMMA], number: [CR, Token.COMMA, ...BLANKS] }[kind];
    if (kind === "string" && disc.peek() === Token.QUOTE) enders = [disc.read()];
    let text = "";
    while (text.length < MAX_STRING_LENGTH && !this.isAtEndOfFile()) {
      const byte = this.#readCharacter();
      if (!enders.includes(byte)) {
        text += String.fromCharCode(byte);
        continue;
      }
      if (byte === CR || byte === Token.COMMA) break;
      this.#skipBlanks();
      if (disc.peek() === CR || disc.peek() === Token.COMMA) this.#readCharacter();
      break;
    }
    return text;
  }

  command(name: string, parameters: number[]): boolean {
    const { workspace, output } = this.#basic;
    const disc = this.#disc;
    const [first, second] = parameters.map((descriptor) =>
      workspace.read(descriptor, STRING) as string
    );
    const commands: Record<string, [counts: number[], work: () => void]> = {
      A: [[0], () => disc.selectDrive("A")],
      B: [[0], () => disc.selectDrive("B")],
      CPM: [
        [parameters.length],
        () => this.#rom.boot() || output.writeLine("\r\nFailed to load boot sector"),
      ],
      DIR: [[0, 1], () => output.write(disc.catalogue(first || "*.*"))],
      DISC: [[0], () => (disc.selectInput("disc"), disc.selectOutput("disc"))],
      "DISC.OUT": [[0], () => disc.selectOutput("disc")],
      "DISC.IN": [[0], () => disc.selectInput("disc")],
      DRIVE: [[1], () => disc.selectDrive(first.toUpperCase())],
      ERA: [[1], () => disc.erase(first)],
      REN: [[2], () => disc.rename(first, second)],
      TAPE: [[0], () => (disc.selectInput("tape"), disc.selectOutput("tape"))],
      "TAPE.OUT": [[0], () => disc.selectOutput("tape")],
      "TAPE.IN": [[0], () => disc.selectInput("tape")],
      USER: [parameters[0] < 16 ? [1] : [], () => disc.selectUser(parameters[0])],
    };
    if (!Object.hasOwn(commands, name)) return false;
    const [counts, work] = commands[name];
    // Bar commands report their own errors, and the program carries on.
    try {
      if (counts.includes(parameters.length)) work();
      else output.writeLine("\r\nBad command");
    } catch (error) {
      if (!(error instanceof DiscError)) throw error;
      output.writeLine(`\r\n${error.message}`);
    }
    return true;
  }
}

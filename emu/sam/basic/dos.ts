/** What SAMDOS does for BASIC, with its numbers for the reports. */

import { ascii } from "../../bytes.ts";
import type { Floppy } from "../../media/floppy.ts";
import { FileSystem, nameMatches, type SamFile } from "../../media/samdos.ts";
import { FileType, HEADER_BYTES, Mark, NAME_BYTES } from "../../media/samdos_entry.ts";
import type { Deck } from "../../media/tape/deck.ts";
import { bootsItsOwnCode, runBootSector } from "../dos/boot.ts";
import { dosFail, DRIVE_PREFIX, newName, plainName } from "../dos/reports.ts";
import { BLOCK_TYPES, checkWritten, findFile, transferSectors } from "../dos/transfers.ts";
import { callCode } from "../firmware/machine_code.ts";
import { print } from "../firmware/printing.ts";
import { Code, fail, needsRom, toAddress, toByte, within } from "../firmware/reports.ts";
import { RAM_ADDRESS } from "../firmware/system_variables.ts";
import { clearLowerScreen } from "../firmware/windows.ts";
import {
  captureCode,
  captureProgram,
  captureScreen,
  captureVariable,
  type FileContents,
  loadProgram,
  loadScreen,
  loadVariable,
  mergeProgram,
} from "./file_contents.ts";
import type { Basic } from "./interpreter.ts";
import { asNumber, asString, type Value } from "./references.ts";
import type { Name } from "./state.ts";
import { awaitKey } from "./statements/text.ts";
import { TapeDevice } from "./tape_device.ts";

/** What follows the file's name in SAVE, LOAD, MERGE or VERIFY. */
export interface FileRequest {
  contents: "program" | "code" | "screen" | Name;
  /** CODE's start, length and address to call; or LINE's number. */
  numbers: number[];
}

const TYPE_NAMES = ["BASIC", "D.ARRAY", "$.ARRAY", "CODE", "SCREEN$"];
/** About how long a drive takes to find a file, and over each byte of it. */
const SEEK_US = 200_000;
const BYTE_US = 45;
const NEXT_SECTOR_US = 20_000;
const MOST_SECTORS = 1024;
const TRACK_SLOTS = 20;

function typesFor({ contents }: FileRequest): FileType[] {
  if (contents === "program") return [FileType.Basic];
  if (typeof contents === "string") return BLOCK_TYPES;
  return [contents.kind === "array" ? FileType.NumberArray : FileType.StringArray];
}

/** The request that takes a file as whatever it is. */
function naturalRequest({ type }: SamFile): FileRequest {
  const contents = type === FileType.Basic
    ? "program"
    : type === FileType.Screen
    ? "screen"
    : "code";
  return { contents, numbers: [] };
}

export class Dos {
  readonly #basic: Basic;
  readonly #floppy: Floppy;
  readonly #files: FileSystem;
  readonly tape: TapeDevice;

  constructor(basic: Basic, floppy: Floppy, deck: Deck) {
    this.tape = new TapeDevice(basic, deck);
    this.#basic = basic;
    this.#floppy = floppy;
    this.#files = new FileSystem(floppy);
  }

  /** Loads a file, and starts a program even if it has no auto-run line. */
  start(name: string): void {
    const file = this.#find(name, [FileType.Basic, FileType.Code, FileType.Screen]);
    if (file.type === FileType.Basic) loadProgram(this.#basic, file, file.run ?? 0);
    else this.#load(file, naturalRequest(file));
  }

  boot(): void {
    if (bootsItsOwnCode(this.#floppy)) runBootSector(this.#basic, this.#floppy);
    else if (this.#files.read("auto*")) this.start("d:auto*");
  }

  /** A number picks a file by its place in the directory. */
  load(name: string | number, request: FileRequest): void {
    const file = this.#find(name, typesFor(request));
    const isBare = typeof name === "number" && request.contents === "program";
    this.#load(file, isBare && file.type !== FileType.Basic ? naturalRequest(file) : request);
  }

  /** Merged code is loaded but not called. */
  merge(name: string | number, request: FileRequest): void {
    const file = this.#find(name, typesFor(request));
    if (file.type === FileType.Basic && request.contents === "program") {
      mergeProgram(this.#basic, file);
    } else {
      this.#load({ ...file, run: undefined }, request);
    }
  }

  verify(name: string | number, request: FileRequest): void {
    const file = this.#find(name, typesFor(request));
    const [start = file.start, length = file.body.length] = request.numbers;
    const { body } = this.#capture({ ...request, numbers: [start, length] });
    if (ascii(body) !== ascii(file.body)) dosFail("Verify failed");
  }

  save(name: string, request: FileRequest, replaces: boolean): void {
    const file = { ...this.#capture(request), name: newName(name) };
    if (this.#isForTape(name)) this.tape.write(file);
    else if (replaces || this.#mayWrite(file.name)) this.#write(file);
  }

  /** Erases every file that matches, other than protected ones. */
  erase(pattern: string): void {
    const doomed = this.#files.list()
      .filter((file) => nameMatches(plainName(pattern), file.name) && !file.protected);
    if (doomed.length === 0) dosFail("File not found");
    for (const { name } of doomed) this.#files.erase(name);
    this.#basic.charge(SEEK_US * doomed.length);
  }

  rename(from: string, to: string): void {
    if (!this.#files.rename(this.#read(from).name, newName(to))) dosFail("File name used");
  }

  copy(from: string, to: string): void {
    const file = this.#read(from);
    if (this.#files.read(newName(to))) dosFail("File name used");
    this.#write({ ...file, name: newName(to) });
  }

  directory(pattern: string): string {
    const rows = this.#files.list()
      .filter(({ name, hidden }) => !hidden && nameMatches(plainName(pattern) || "*", name))
      .map(({ slot, name, sectors, type }) =>
        `${`${slot}`.padStart(2)} ${name.replace(/[^ -~]/g, "?").padEnd(NAME_BYTES)}` +
        `${`${sectors}`.padStart(5)} ${TYPE_NAMES[type - FileType.Basic] ?? "OTHER"}\r`
      );
    this.#basic.charge(4 * SEEK_US);
    return `${rows.join("")}\r${this.#files.freeBytes() >> 10}K free\r`;
  }

  mark(pattern: string, keyword: "PROTECT" | "HIDE", isSet: boolean): void {
    // As in SAMDOS, a file that is hidden is protected too.
    const flag = keyword === "PROTECT" ? Mark.Protected : Mark.Hidden | Mark.Protected;
    this.#basic.charge(SEEK_US);
    if (!this.#files.mark(plainName(pattern), flag, isSet)) dosFail("File not found");
  }

  /** READ AT and WRITE AT. Tracks from 128 up are on the second side. MasterDOS added the count. */
  transferSectors(writes: boolean, [drive, track, record, address, sectors]: number[]): void {
    const basic = this.#basic;
    const count = within(sectors, 1, MOST_SECTORS);
    transferSectors(this.#floppy, basic.ram, writes, {
      drive: toByte(drive),
      first: [toByte(track), toByte(record)],
      count,
      offset: toAddress(address) - RAM_ADDRESS,
    });
    basic.recheckLines();
    basic.charge(SEEK_US / 2 + (count - 1) * NEXT_SECTOR_US);
  }

  /** MasterDOS's functions. */
  answer(name: string, [subject, question = 0]: Value[]): Value {
    const files = this.#files;
    const all = files.list();
    const matching = (pattern: Value = "*") =>
      all.filter((file) => nameMatches(plainName(asString(pattern)), file.name));
    const pick = (answers: number[]): number =>
      answers[within(asNumber(question), 1, answers.length) - 1];
    this.#basic.charge(SEEK_US);
    if (name === "DIR$") {
      const shown = matching(subject).filter(({ hidden }) => !hidden);
      return shown.map((file) => file.name.padEnd(NAME_BYTES)).join("");
    }
    if (name === "FSTAT") {
      const [file] = matching(subject);
      if (!file) return pick([0, 0, 0, 0]);
      const marks = (file.hidden ? Mark.Hidden : 0) | (file.protected ? Mark.Protected : 0);
      return pick([file.slot, file.length, file.type, file.type | marks]);
    }
    if (name !== "DSTAT") needsRom(`${name}, and MasterDOS`);
    if (subject !== 1) return -1;
    const [slots, room] = [files.freeSlots(), Math.max(0, files.freeBytes() - HEADER_BYTES)];
    const tracks = Math.ceil((slots + all.length) / TRACK_SLOTS);
    return pick([slots && room, 0, room, slots, all.length, all.length, tracks, 1]);
  }

  #isForTape(name: string): boolean {
    return this.tape.isSelected && !DRIVE_PREFIX.test(name);
  }

  /** A file that is not on the tape is looked for on the disc. */
  #find(name: string | number, types: FileType[]): SamFile {
    const isOnTape = typeof name === "string" && this.#isForTape(name);
    return isOnTape && this.tape.read(name, types) || this.#read(name, types);
  }

  #read(name: string | number, types?: FileType[]): SamFile {
    const file = findFile(this.#files, name, types);
    this.#basic.charge(SEEK_US + BYTE_US * file.body.length);
    return file.damaged ? fail(Code.LoadingError) : file;
  }

  #write(file: SamFile): void {
    const outcome = this.#files.write(file);
    this.#basic.charge(2 * SEEK_US + BYTE_US * file.body.length);
    checkWritten(outcome);
  }

  /** Asks before replacing a file. While it waits, the answer is no and the step runs again. */
  #mayWrite(name: string): boolean {
    const basic = this.#basic;
    if (!basic.run.confirming) {
      if (!this.#files.read(name)) return true;
      basic.run.confirming = true;
      clearLowerScreen(basic);
      print(basic, `Replace "${name}"? (y/n)`);
    }
    const key = awaitKey(basic);
    if (key < 0) return false;
    basic.run.confirming = false;
    clearLowerScreen(basic);
    return "yY".includes(String.fromCharCode(key));
  }

  #capture({ contents, numbers }: FileRequest): FileContents {
    const basic = this.#basic;
    if (contents === "program") return { ...captureProgram(basic), run: numbers[0] };
    if (contents === "code") {
      return { ...captureCode(basic, numbers[0], numbers[1]), run: numbers[2] };
    }
    return contents === "screen" ? captureScreen(basic) : captureVariable(basic, contents);
  }

  #load(file: SamFile, request: FileRequest): void {
    const basic = this.#basic;
    const { contents, numbers } = request;
    if (!typesFor(request).includes(file.type)) dosFail("Wrong file type");
    if (contents === "program") return loadProgram(basic, file, numbers[0] ?? file.run);
    if (contents === "screen") return loadScreen(basic, file);
    if (contents !== "code") return loadVariable(basic, contents.name, file.body);
    const [start = file.start, most = Infinity, call = file.run] = numbers;
    if (file.body.length > most) fail(Code.LoadingError);
    basic.setText(start - RAM_ADDRESS, ascii(file.body));
    if (call !== undefined) callCode(basic, toAddress(call));
  }
}

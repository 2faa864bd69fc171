/** What AMSDOS does for BASIC and for machine code: names, open files, backups and catalogues. */

import { asciiBytes } from "../../bytes.ts";
import { InputError } from "../../errors.ts";
import {
  type Amsdos,
  DiscFull,
  END_OF_TEXT,
  type FileInfo,
  RECORD_BYTES,
} from "../../media/amsdos.ts";
import { type FileHeader, packName, readHeader, withHeader } from "../../media/amsdos_header.ts";
import * as Cost from "./costs.ts";
import { inputHeaderOf, ownLayoutIn, USER_NUMBER, workspaceIn } from "./disc_bios.ts";
import type { DiscDriver } from "./disc_driver.ts";
import type { System } from "./system.ts";

export const TYPE_ASCII = 0x16;
export const END_OF_FILE = -1;
export const TEXT_FILE = { type: TYPE_ASCII, load: 0, entry: 0 };
const KEPT_HEADER_BYTES = 69;

/** The codes that DERR gives. Their top bit says that the user has been told. */
const BAD_COMMAND = 0x90;
const ALREADY_EXISTS = 0x91;
const NOT_FOUND = 0x92;
const DIRECTORY_FULL = 0x93;
const DISC_FULL = 0x94;
const READ_ONLY = 0x96;
const READ_FAILED = 0xc4;
const DISC_MISSING = 0xc8;

const FILE_NAME = /^(?:(\d*)([AB]?):)?([^.:]{1,8})(?:\.([^.:]{0,3}))?$/;
const LEGAL_CHARACTERS = /^[\w!"#$%&'+@^`{}~.*?-]*$/;

/** Protecting a file combines each record with two short keys; doing so again undoes it. */
const PROTECTION_KEYS = [
  [0x49, 0xb1, 0x36, 0xf0, 0x2e, 0x1e, 0x06, 0x2a, 0x28, 0x19, 0xea],
  [0xe2, 0x9d, 0xdb, 0x1a, 0x42, 0x29, 0x39, 0xc6, 0xb3, 0xc6, 0x90, 0x45, 0x8a],
];

function scramble(type: number, body: Uint8Array): Uint8Array {
  if ((type & 1) === 0) return body;
  return body.map((byte, i) =>
    PROTECTION_KEYS.reduce((x, key) => x ^ key[i % RECORD_BYTES % key.length], byte)
  );
}

export class DiscError {
  constructor(readonly message: string, readonly code: number) {}
}

function refuse(message = "Bad command", code = BAD_COMMAND): never {
  throw new DiscError(message, code);
}

/** "MAZE.BAS" as AMSDOS shows it, in columns, with any * spelt out. */
function padName(name: string): string {
  const [stem, extension = ""] = name.split(".");
  const pad = (part: string, length: number): string =>
    part.replace(/\*.*/, "?".repeat(length)).padEnd(length).slice(0, length);
  return `${pad(stem, 8)}.${pad(extension, 3)}`;
}

export class DiscSystem {
  readonly #disc: Amsdos;
  readonly #driver: DiscDriver;
  readonly #system: System;

  constructor(disc: Amsdos, system: System, driver: DiscDriver) {
    this.#driver = driver;
    this.#disc = disc;
    this.#system = system;
  }

  /** Does some work on the disc, turning the file system's faults into AMSDOS's. */
  #access<T>(work: (disc: Amsdos) => T): T {
    if (this.#disc.floppy.cylinders === 0) refuse("Drive A: disc missing", DISC_MISSING);
    this.#disc.ownLayout = ownLayoutIn(this.#system.board.ram);
    this.#system.clock.chargeFirmware(this.#driver.spinUp() + Cost.OPEN_FILE);
    try {
      return work(this.#disc);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (!(error instanceof DiscFull)) return refuse("Drive A: read fail", READ_FAILED);
      return refuse(
        `Drive A: ${error.what} full`,
        error.what === "disc" ? DISC_FULL : DIRECTORY_FULL,
      );
    }
  }

  /** Selects the name's user and gives it as "STEM.EXT", or as "STEM" if it has no dot. */
  #parse(typed: string, allowsWildcards = false): string {
    const text = typed.replaceAll(" ", "").toUpperCase();
    const [, user, drive, stem, extension] = FILE_NAME.exec(text) ?? refuse();
    const name = extension === undefined ? stem : `${stem}.${extension}`;
    if (!LEGAL_CHARACTERS.test(name) || !allowsWildcards && /[*?]/.test(name)) refuse();
    this.selectDrive(drive || "A");
    this.#disc.user = user ? +user : this.#user;
    return name;
  }

  /** Programs also POKE it, to reach files that they have hidden. */
  get #user(): number {
    const { board, files } = this.#system;
    return workspaceIn(board.ram)?.[USER_NUMBER] ?? files.user;
  }

  selectUser(user: number): void {
    const { board, files } = this.#system;
    files.user = user;
    workspaceIn(board.ram)?.set([user], USER_NUMBER);
  }

  selectDrive(drive: string): void {
    if (drive === "B") refuse("Drive B: disc missing", DISC_MISSING);
    if (drive !== "A") refuse();
  }

  #matching(pattern: string, files = this.#disc.files()): FileInfo[] {
    const wanted = padName(pattern);
    return files.filter(({ name, user }) =>
      user === this.#disc.user &&
      [...padName(name)].every((character, i) => wanted[i] === "?" || wanted[i] === character)
    );
  }

  /** Loaders read the open file's header where AMSDOS keeps it, and some even run it. */
  keepHeader(file: Uint8Array): void {
    const { ram } = this.#system.board;
    ram.set(file.subarray(0, KEPT_HEADER_BYTES), inputHeaderOf(ram));
  }

  /** A name with no extension also finds a .BAS or .BIN file. Text ends at its mark unless `whole`. */
  openInput(typed: string, whole = false): FileHeader {
    const name = this.#parse(typed);
    const candidates = name.includes(".") ? [name] : [".", ".BAS", ".BIN"].map((end) => name + end);
    const bytes = this.#access((disc) => {
      const found = candidates.find((candidate) => disc.read(candidate)) ??
        refuse(`${padName(candidates[0])} not found`, NOT_FOUND);
      // Loaders that go on to work the controller themselves may count on where the head is.
      this.#driver.seek(0, disc.sectorsOf(found).at(-1)?.cylinder ?? 0);
      return disc.read(found)!;
    });
    const header = readHeader(bytes);
    const end = !whole && bytes.includes(END_OF_TEXT) ? bytes.indexOf(END_OF_TEXT) : bytes.length;
    const input = header ? scramble(header.type, header.body) : bytes.slice(0, end);
    Object.assign(this.#system.files, { isReading: true, input, inputAt: 0 });
    this.keepHeader(header ? bytes : withHeader(name, TEXT_FILE, new Uint8Array()));
    return header ?? TEXT_FILE;
  }

  peek(): number {
    const { input, inputAt } = this.#system.files;
    return input[inputAt] ?? END_OF_FILE;
  }

  read(): number {
    const byte = this.peek();
    if (byte !== END_OF_FILE) this.#system.files.inputAt++;
    this.#system.clock.chargeFirmware(Cost.FILE_CHARACTER);
    return byte;
  }

  readAll(): Uint8Array {
    const { files, clock } = this.#system;
    clock.chargeFirmware(files.input.length * Cost.FILE_BYTE);
    files.inputAt = files.input.length;
    return files.input;
  }

  openOutput(typed: string): void {
    this.#parse(typed);
    Object.assign(this.#system.files, { outputName: typed, output: "" });
  }

  /** Writes the file: the text that it has been sent, or else a body with its header. */
  closeOutput(header?: FileHeader, body?: Uint8Array): void {
    const { files, clock } = this.#system;
    const { outputName, output } = files;
    files.abandonOutput();
    if (!outputName || !header && output === "") return;
    let name = this.#parse(outputName);
    if (!name.includes(".")) name += !header ? "." : header.type >> 1 ? ".BIN" : ".BAS";
    const bytes = header && body
      ? withHeader(name, header, scramble(header.type, body))
      : asciiBytes(output + "\x1a");
    clock.chargeFirmware(bytes.length * Cost.FILE_BYTE);
    this.#access((disc) => {
      // The new file is safely written before the old one becomes the backup.
      const [stem] = name.split(".");
      const [old] = this.#matching(name);
      if (old?.readOnly) refuse(`${padName(name)} is read only`, READ_ONLY);
      disc.write(`${stem}.$$$`, bytes);
      if (name === `${stem}.$$$`) return;
      if (old) disc.erase(`${stem}.BAK`);
      disc.rename(name, `${stem}.BAK`);
      disc.rename(`${stem}.$$$`, name);
    });
  }

  erase(typed: string): void {
    const pattern = this.#parse(typed, true);
    this.#access((disc) => {
      const files = this.#matching(pattern);
      if (files.length === 0) refuse(`${padName(pattern)} not found`, NOT_FOUND);
      for (const { name, readOnly } of files) if (!readOnly) disc.erase(name);
      const kept = files.find((file) => file.readOnly);
      if (kept) refuse(`${padName(kept.name)} is read only`, READ_ONLY);
    });
  }

  rename(typedTo: string, typedFrom: string): void {
    const [to, from] = [typedTo, typedFrom].map((typed) =>
      this.#parse(typed).replace(/^[^.]*$/, "$&.")
    );
    this.#access((disc) => {
      if (this.#matching(to).length > 0) refuse(`${padName(to)} already exists`, ALREADY_EXISTS);
      if (!disc.rename(from, to)) refuse(`${padName(from)} not found`, NOT_FOUND);
    });
  }

  /** What CAS CATALOG leaves in its buffer for menus: for each file, &FF, its name and its size. */
  catalogueEntries(): number[] {
    const files = this.#matching("*.*").filter((file) => !file.system);
    return [...files.flatMap(({ name, kilobytes }) => [0xff, ...packName(name), kilobytes, 0]), 0];
  }

  /** CAT's listing runs down its columns and has sizes; with a pattern it is that of |DIR. */
  catalogue(typed?: string): string {
    const pattern = this.#parse(typed ?? "*.*", true);
    const hasSizes = typed === undefined;
    return this.#access((disc) => {
      const files = hasSizes ? disc.files() : disc.filesInDirectoryOrder();
      const entries = this.#matching(pattern, files).filter((file) => !file.system).map((file) => {
        const size = `${file.readOnly ? "*" : " "}${String(file.kilobytes).padStart(3)}K`;
        return padName(file.name) + (hasSizes ? size : "");
      });
      const columns = Math.max(1, Math.floor((this.#system.text.width + 3) / (hasSizes ? 20 : 15)));
      const rows = Math.ceil(entries.length / columns);
      const lines = Array.from({ length: rows }, (_, row) => {
        return entries.filter((_, i) => (hasSizes ? i % rows : Math.floor(i / columns)) === row)
          .join("   ");
      });
      const title = `Drive A: user ${String(disc.user).padStart(2)}`;
      const free = `${String(disc.freeKilobytes()).padStart(3)}K free`;
      return ["", title, "", ...lines, "", free, "", ""].join("\r\n");
    });
  }
}

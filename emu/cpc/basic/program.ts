/** The stored program. A line is known by the address of its first byte. */

import { setWord, wordAt } from "../../bytes.ts";
import * as Cost from "./costs.ts";
import { fail, IMPROPER_ARGUMENT, LINE_DOES_NOT_EXIST } from "./errors.ts";
import type { StoredLine } from "./tokeniser.ts";
import * as Token from "./tokens.ts";
import type { Workspace } from "./workspace.ts";

export const LAST_LINE_NUMBER = 0xffff;
/** Lines stop short of the end of memory, so that no search can wrap round to its start. */
const LAST_LINE_ADDRESS = 0xff00;

export class Program {
  readonly #ram: Uint8Array;
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#ram = workspace.ram;
    this.#workspace = workspace;
  }

  /** False at the end marker. */
  isLine(line: number): boolean {
    return wordAt(this.#ram, line) !== 0 && line < LAST_LINE_ADDRESS;
  }

  numberOf(line: number): number {
    return wordAt(this.#ram, line + 2);
  }

  after(line: number): number {
    return line + wordAt(this.#ram, line);
  }

  /** The first line with at least this number, or else the end marker. */
  seek(number: number, line: number = Token.PROGRAM_START): number {
    for (; this.isLine(line) && this.numberOf(line) < number; line = this.after(line)) {
      this.#workspace.clock.charge(Cost.SEEK_LINE);
    }
    return line;
  }

  /** 0 if there is no such line. */
  lookUp(number: number, from?: number): number {
    const line = this.seek(number, from);
    return this.isLine(line) && this.numberOf(line) === number ? line : 0;
  }

  find(number: number): number {
    return this.lookUp(number) || fail(LINE_DOES_NOT_EXIST);
  }

  /** The lines whose numbers are from `first` to `last`. */
  lines(first = 0, last = LAST_LINE_NUMBER): number[] {
    const lines = [];
    let line = this.seek(first);
    for (; this.isLine(line) && this.numberOf(line) <= last; line = this.after(line)) {
      lines.push(line);
    }
    return lines;
  }

  #forEachToken(visit: (at: number, token: number, line: number) => void): void {
    const ram = this.#ram;
    let tokens = 0;
    for (const line of this.lines()) {
      const end = this.after(line);
      let at = line + Token.LINE_HEADER_BYTES;
      for (; at < end && ram[at] > Token.END_OF_LINE; at = Token.afterToken(ram, at), tokens++) {
        visit(at, ram[at], line);
      }
    }
    this.#workspace.clock.charge(tokens * Cost.VISIT_TOKEN);
  }

  forgetVariables(): void {
    this.#forEachToken((at, token) => {
      if (!Token.isVariable(token)) return;
      if (token > Token.TYPE_SUFFIXES.length + 1) this.#ram[at] = Token.PLAIN_VARIABLE;
      setWord(this.#ram, at + 1, 0);
    });
  }

  /** Replaces a line number in the text by a pointer, so that it is only looked up once. */
  link(at: number, line: number): void {
    this.#ram[at] = Token.LINE_POINTER;
    setWord(this.#ram, at + 1, line - 1);
  }

  /** Turns pointers back into line numbers, before lines move or are saved. */
  unlink(): void {
    this.#forEachToken((at, token) => {
      if (token !== Token.LINE_POINTER) return;
      this.#ram[at] = Token.LINE_NUMBER;
      setWord(this.#ram, at + 1, this.numberOf(wordAt(this.#ram, at + 1) + 1));
    });
  }

  /** Must come before `replace` and `splice`. Variables outlive changes to the program. */
  prepareToChange(): void {
    this.#workspace.detachStrings();
    this.unlink();
  }

  /** Replaces everything with lines and their end marker. */
  replace(bytes: ArrayLike<number>): void {
    this.#overwrite(Token.PROGRAM_START, this.#workspace.variablesStart, bytes);
    this.#ram[Token.PROGRAM_START - 1] = Token.END_OF_LINE;
  }

  /** Replaces the lines whose numbers are from `first` to `last`. */
  splice(first: number, last: number, bytes: ArrayLike<number> = []): void {
    const marker = this.#workspace.variablesStart - 2;
    const start = Math.min(this.seek(first), marker);
    this.#overwrite(start, Math.min(this.seek(last + 1, start), marker), bytes);
  }

  store({ number, bytes }: StoredLine): void {
    if (bytes.length === 0) this.find(number);
    this.splice(number, number, bytes);
  }

  #overwrite(start: number, end: number, bytes: ArrayLike<number>): void {
    this.#workspace.resizeProgram(start, bytes.length - (end - start));
    this.#ram.set(bytes, start);
  }

  /** Gives each reference to a line that does not exist, with the number of the line it is in. */
  renumber(first: number, from: number, step: number): [missing: number, where: number][] {
    const ram = this.#ram;
    const lines = this.lines(from);
    const wouldReorder = this.seek(first) < this.seek(from);
    if (wouldReorder || first + step * (lines.length - 1) > LAST_LINE_NUMBER) {
      fail(IMPROPER_ARGUMENT);
    }
    const byNumber = new Map(this.lines().map((line) => [this.numberOf(line), line]));
    const missing: [number, number][] = [];
    this.#forEachToken((at, token, line) => {
      if (token !== Token.LINE_NUMBER) return;
      const target = byNumber.get(wordAt(ram, at + 1));
      if (target) this.link(at, target);
      else missing.push([wordAt(ram, at + 1), line]);
    });
    lines.forEach((line, i) => setWord(ram, line + 2, first + step * i));
    return missing.map(([number, line]) => [number, this.numberOf(line)]);
  }
}

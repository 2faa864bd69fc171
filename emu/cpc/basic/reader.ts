import { wordAt } from "../../bytes.ts";
import type { Clock } from "../firmware/clock.ts";
import * as Cost from "./costs.ts";
import { fail, SYNTAX_ERROR } from "./errors.ts";
import * as Token from "./tokens.ts";

const MAX_NAME_CHARACTERS = 40;

/** A cursor in tokenised text. It never rests on a space. */
export class Reader {
  at = 0;
  readonly #ram: Uint8Array;
  readonly #clock: Clock;

  constructor(ram: Uint8Array, clock: Clock) {
    this.#ram = ram;
    this.#clock = clock;
  }

  get token(): number {
    return this.#ram[this.at];
  }

  /** At the end of a statement. */
  get atEnd(): boolean {
    return this.#ram[this.at] <= Token.COLON;
  }

  moveTo(at: number): void {
    for (; this.#ram[at] === Token.SPACE; at++) this.#clock.charge(Cost.SPACE);
    // Text does not wrap round at the end of memory, so that no search can go on for ever.
    this.at = at <= 0xffff ? at : fail(SYNTAX_ERROR);
  }

  /** Steps over a token of one byte, and returns it. */
  next(): number {
    const { token } = this;
    this.moveTo(this.at + 1);
    return token;
  }

  accept(token: number): boolean {
    if (this.token !== token) return false;
    this.moveTo(this.at + 1);
    return true;
  }

  expect(token: number): this {
    return this.accept(token) ? this : fail(SYNTAX_ERROR);
  }

  comma(): this {
    return this.expect(Token.COMMA);
  }

  /** Steps over a comma if there is one. */
  hasMore(): boolean {
    return this.accept(Token.COMMA);
  }

  /** False where a parameter is left out before a comma. */
  get isGiven(): boolean {
    return this.token !== Token.COMMA;
  }

  expectEnd(): void {
    if (!this.atEnd) fail(SYNTAX_ERROR);
  }

  /** Steps over any token, and returns its first byte. */
  skip(): number {
    const { at, token } = this;
    const end = Token.afterToken(this.#ram, at);
    this.#clock.charge(Cost.SKIP_TOKEN + (end - at) * Cost.SKIP_BYTE);
    this.moveTo(end);
    return token;
  }

  skipStatement(): void {
    while (!this.atEnd) this.skip();
  }

  skipLine(): void {
    while (this.token !== Token.END_OF_LINE) this.skip();
  }

  /** Steps over a variable's name, and returns the address of its token. */
  name(): number {
    const { at } = this;
    if (!Token.isVariable(this.token)) fail(SYNTAX_ERROR);
    const end = Token.afterName(this.#ram, at + 3);
    if (end - at - 3 > MAX_NAME_CHARACTERS) fail(SYNTAX_ERROR);
    this.#clock.charge((end - at) * Cost.NAME_BYTE);
    this.moveTo(end);
    return at;
  }

  get atLineNumber(): boolean {
    return this.token === Token.LINE_NUMBER || this.token === Token.LINE_POINTER;
  }

  lineNumber(): number {
    if (!this.atLineNumber) fail(SYNTAX_ERROR);
    const word = wordAt(this.#ram, this.at + 1);
    const number = this.token === Token.LINE_NUMBER ? word : wordAt(this.#ram, word + 3);
    this.moveTo(this.at + 3);
    return number;
  }
}

/** Evaluates expressions straight from the tokenised text. */

import { MAX_REAL } from "../../basic/real.ts";
import { toSigned16, wordAt } from "../../bytes.ts";
import type { Clock } from "../firmware/clock.ts";
import type { System } from "../firmware/system.ts";
import { add, divide, multiply, roundHalfAway } from "./arithmetic.ts";
import * as Cost from "./costs.ts";
import * as Fault from "./errors.ts";
import { fail } from "./errors.ts";
import { realAt } from "./lister.ts";
import { isMultipliedPower, power } from "./maths.ts";
import { Reader } from "./reader.ts";
import * as Token from "./tokens.ts";
import type { Variables } from "./variables.ts";
import { INTEGER, STRING, type Value, type Workspace } from "./workspace.ts";

export const MAX_STRING_LENGTH = 255;

/** The operators' tokens. The six comparisons come first. */
const enum Operator {
  Greater = 0xee,
  Plus = 0xf4,
  Minus,
  Times,
  Over,
  Power,
  WholeOver,
  And,
  Mod,
  Or,
  Xor,
  Not,
}
const RANKS = Uint8Array.from({ length: 256 }, (_, token) => {
  return [5, 5, 5, 5, 5, 5, 6, 6, 9, 9, 11, 8, 3, 7, 2, 1][token - Operator.Greater] ?? 0;
});
const NOT_RANK = 4;
const NEGATION_RANK = 10;

/** Deeper than the genuine machine's stack allows, and shallower than any JavaScript engine's. */
const MAX_DEPTH = 260;
const MAX_FUNCTION_DEPTH = 60;
const MAX_HELD_STRINGS = 10;
/** Nested functions could otherwise keep one statement, and the host, busy for years. */
const MAX_STATEMENT_US = 30_000_000;
const DEFAULT_ARRAY_SIZE = 11;

/** What the evaluator needs from the rest of BASIC. */
export interface Context {
  readonly ram: Uint8Array;
  readonly clock: Clock;
  readonly system: Pick<System, "board">;
  readonly workspace: Workspace;
  readonly variables: Variables;
  /** Evaluates the function whose token has just been read. */
  callFunction(token: number): Value;
  /** Reports an overflow or a division by zero, after which the program may carry on. */
  warn(code: number): void;
}

interface Argument {
  name: number;
  value: Value;
}

const NO_ARGUMENTS: readonly Argument[] = [];

export function isInteger16(x: number): boolean {
  return toSigned16(x) === x;
}

export function toNumber(value: Value): number {
  return typeof value === "number" ? value : fail(Fault.TYPE_MISMATCH);
}

export function toText(value: Value): string {
  return typeof value === "string" ? value : fail(Fault.TYPE_MISMATCH);
}

export function inRange(x: number, min: number, max: number): number {
  return x >= min && x <= max ? x : fail(Fault.IMPROPER_ARGUMENT);
}

export class Evaluator extends Reader {
  readonly #context: Context;
  readonly #ram: Uint8Array;
  readonly #clock: Clock;
  /** Integers and reals give the same results, but not in the same time. */
  #isInteger = false;
  /** Where the last value's characters are in memory, if it is a string that was not computed. */
  #source = 0;
  #type = 0;
  #depth = 0;
  #functionDepth = 0;
  /** Strings other than variables' that are waiting to be joined to something. */
  #heldStrings = 0;
  #arguments = NO_ARGUMENTS;
  readonly #subscripts = new Int32Array(0x400);
  #subscriptCount = 0;

  constructor(context: Context) {
    super(context.ram, context.clock);
    this.#context = context;
    this.#ram = context.ram;
    this.#clock = context.clock;
  }

  /** Nothing private is saved, so none of it may last from one step to the next. */
  reset(): void {
    this.#depth =
      this.#functionDepth =
      this.#heldStrings =
      this.#subscriptCount =
        0;
    this.#arguments = NO_ARGUMENTS;
    this.#isInteger = false;
    this.#source = 0;
  }

  /** The type of the variable that was last found. */
  get type(): number {
    return this.#type;
  }

  get isInteger(): boolean {
    return this.#isInteger;
  }

  value(): Value {
    this.#clock.charge(Cost.EXPRESSION);
    return this.#expression(0);
  }

  number(): number {
    return toNumber(this.value());
  }

  /** For those who will work on it as a real. */
  real(): number {
    const x = this.number();
    if (this.#isInteger) this.#clock.charge(Cost.toReal(x));
    return x;
  }

  string(): string {
    return toText(this.value());
  }

  integer(min = -0x8000, max = 0x7fff): number {
    this.#clock.charge(Cost.PARAMETER);
    return inRange(this.toInteger(this.number()), min, max);
  }

  byte(): number {
    return this.integer(0, 0xff);
  }

  /** Sixteen bits, given with or without a sign. */
  address(): number {
    this.#clock.charge(Cost.PARAMETER);
    return this.toInteger(this.number(), 0xffff) & 0xffff;
  }

  toInteger(x: number, max = 0x7fff, isInteger = this.#isInteger): number {
    if (!isInteger) this.#clock.charge(Cost.toInteger(x));
    const rounded = (x | 0) === x ? x : roundHalfAway(x);
    return rounded >= -0x8000 && rounded <= max ? rounded | 0 : fail(Fault.OVERFLOW);
  }

  /** Replaces a result that is out of range by the largest real. */
  checked(x: number, code: number = Fault.OVERFLOW): number {
    if (x <= MAX_REAL && x >= -MAX_REAL) return x;
    this.#context.warn(code);
    return x < 0 ? -MAX_REAL : MAX_REAL;
  }

  divide(a: number, b: number): number {
    if (b !== 0) return this.checked(divide(a, b));
    return this.checked(a < 0 ? -Infinity : Infinity, Fault.DIVISION_BY_ZERO);
  }

  /** Converts the last value to a type. */
  convert(value: Value, type: number): Value {
    if (type === STRING) return toText(value);
    const x = toNumber(value);
    if (type === INTEGER) return this.toInteger(x);
    if (this.#isInteger) this.#clock.charge(Cost.toReal(x));
    return x;
  }

  /** Stores the last value, or one read from elsewhere, whose characters may be at `source`. */
  store(address: number, type: number, value: Value, source = this.#source): void {
    const { workspace } = this.#context;
    const converted = this.convert(value, type);
    if (typeof converted === "number") return workspace.writeNumber(address, type, converted);
    workspace.writeString(address, converted, source);
    // A string that was computed is already in the heap.
    const isCopied = source > 0 && !workspace.isInProgram(source);
    this.#clock.charge(isCopied ? Cost.STORE_STRING + converted.length * Cost.COPY_BYTE : 0);
  }

  /** Reads a variable or an element of an array and gives its address, or 0 if it is not there. */
  variable(create = true): number {
    return this.#locate(this.name(), create);
  }

  get atSubscripts(): boolean {
    return this.token === Token.OPEN || this.token === Token.OPEN_SQUARE;
  }

  /** Reads the bounds of an array, and makes it. */
  dimension(): void {
    const name = this.name();
    if (!this.atSubscripts) fail(Fault.SYNTAX_ERROR);
    const first = this.#readSubscripts();
    const bounds = this.#subscripts.subarray(first, this.#subscriptCount);
    this.#subscriptCount = first;
    this.#context.variables.makeArray(name, Array.from(bounds, (bound) => bound + 1));
  }

  #locate(name: number, create: boolean): number {
    const { variables } = this.#context;
    const type = variables.typeOf(name);
    this.#clock.charge(Cost.VARIABLE);
    const address = this.atSubscripts ? this.#element(name, type) : variables.find(name, create);
    this.#type = type;
    return address;
  }

  /** Pushes them on the stack of subscripts, and returns the index of the first. */
  #readSubscripts(): number {
    const first = this.#subscriptCount;
    this.next();
    do {
      const subscript = this.integer(0);
      if (this.#subscriptCount === this.#subscripts.length) fail(Fault.MEMORY_FULL);
      this.#subscripts[this.#subscriptCount++] = subscript;
    } while (this.hasMore());
    if (!this.accept(Token.CLOSE_SQUARE)) this.expect(Token.CLOSE);
    return first;
  }

  #element(name: number, type: number): number {
    const { variables } = this.#context;
    const first = this.#readSubscripts();
    const count = this.#subscriptCount - first;
    this.#subscriptCount = first;
    const array = variables.findArray(name) ||
      variables.makeArray(name, Array(count).fill(DEFAULT_ARRAY_SIZE));
    if (this.#ram[array] !== count) fail(Fault.SUBSCRIPT_OUT_OF_RANGE);
    let index = 0;
    for (let i = 0; i < count; i++) {
      const size = wordAt(this.#ram, array + 1 + 2 * i);
      const subscript = this.#subscripts[first + count - 1 - i];
      if (subscript >= size) fail(Fault.SUBSCRIPT_OUT_OF_RANGE);
      index = index * size + subscript & 0xffff;
    }
    this.#clock.charge(Cost.ELEMENT + count * Cost.SUBSCRIPT);
    return array + 1 + 2 * count + index * type & 0xffff;
  }

  #expression(rank: number): Value {
    const first = this.token;
    let left = this.#operand();
    for (;;) {
      const operator = this.token;
      if (operator === Operator.Plus && typeof left === "string") {
        this.next();
        const held = Token.isVariable(first) && this.#source > 0 ? 0 : 1;
        if ((this.#heldStrings += held) >= MAX_HELD_STRINGS) fail(Fault.STRING_TOO_COMPLEX);
        left += toText(this.#operand());
        this.#heldStrings -= held;
        if (left.length > MAX_STRING_LENGTH) fail(Fault.STRING_TOO_LONG);
        this.#source = 0;
        this.#clock.charge(Cost.JOIN + left.length * Cost.COPY_BYTE);
        continue;
      }
      if (RANKS[operator] <= rank) return left;
      const leftIsInteger = this.#isInteger;
      if (operator >= Operator.Plus) toNumber(left);
      this.next();
      const right = this.#expression(RANKS[operator]);
      left = operator < Operator.Plus
        ? this.#compare(operator, left, right, leftIsInteger)
        : this.#calculate(operator, left as number, toNumber(right), leftIsInteger);
    }
  }

  #compare(operator: number, left: Value, right: Value, leftIsInteger: boolean): number {
    if (typeof left !== typeof right) fail(Fault.TYPE_MISMATCH);
    if (typeof left === "string") this.#clock.charge(Cost.COMPARE_STRINGS);
    else if (leftIsInteger && this.#isInteger) this.#clock.charge(Cost.COMPARE_INTEGERS);
    else this.#chargeReal(Cost.COMPARE_REALS, left, right as number, leftIsInteger);
    this.#isInteger = true;
    // The tokens count up from 1 so that their bits stand for greater, equal and less.
    const outcome = left > right ? 1 : left === right ? 2 : 4;
    const result = operator - Operator.Greater + 1 & outcome ? -1 : 0;
    this.#context.system.board.cpu.path?.decide(result);
    return result;
  }

  #chargeReal(us: number, a: number, b: number, aIsInteger: boolean): void {
    this.#clock.charge(Cost.OPERATOR);
    this.#clock.chargeFirmware(
      us - Cost.OPERATOR + (aIsInteger ? Cost.toReal(a) : 0) +
        (this.#isInteger ? Cost.toReal(b) : 0),
    );
    this.#isInteger = false;
  }

  #calculate(operator: number, a: number, b: number, aIsInteger: boolean): number {
    if (operator > Operator.Power) {
      return this.#calculateWhole(
        operator,
        this.toInteger(a, 0x7fff, aIsInteger),
        this.toInteger(b),
      );
    }
    if (operator === Operator.Minus) b = 0 - b;
    if (aIsInteger && this.#isInteger && operator <= Operator.Times) {
      const isProduct = operator === Operator.Times;
      const result = isProduct ? Math.imul(a, b) : a + b;
      this.#clock.charge(isProduct ? Cost.MULTIPLY_INTEGERS : Cost.ADD_INTEGERS);
      if (isInteger16(result)) return result;
    }
    switch (operator) {
      case Operator.Times:
        this.#chargeReal(Cost.multiply(a, b), a, b, aIsInteger);
        return this.checked(multiply(a, b));
      case Operator.Over:
        this.#chargeReal(Cost.divide(a, b), a, b, aIsInteger);
        return this.divide(a, b);
      case Operator.Power:
        this.#chargeReal(Cost.power(a, b, isMultipliedPower(b)), a, b, aIsInteger);
        return a === 0 && b < 0 ? this.divide(1, 0) : this.checked(power(a, b));
      default:
        this.#chargeReal(Cost.add(a, b), a, b, aIsInteger);
        return this.checked(add(a, b));
    }
  }

  #calculateWhole(operator: number, a: number, b: number): number {
    const divides = operator === Operator.WholeOver || operator === Operator.Mod;
    this.#clock.charge(divides ? Cost.divideIntegers(a, b) : Cost.LOGIC);
    this.#isInteger = true;
    if (divides && b === 0) fail(Fault.DIVISION_BY_ZERO);
    if (divides) return (operator === Operator.Mod ? a % b : a / b) | 0;
    return operator === Operator.And ? a & b : operator === Operator.Or ? a | b : a ^ b;
  }

  #operand(): Value {
    const { token } = this;
    if (token <= Token.COLON) fail(Fault.OPERAND_MISSING);
    if (token >= Token.ZERO && token < Token.SPACE) return this.#constant(token);
    if (token === Token.QUOTE) return this.quoted();
    if (++this.#depth > MAX_DEPTH) fail(Fault.MEMORY_FULL);
    const value = token < Token.ZERO ? this.#variableValue() : this.#prefixed(this.next());
    this.#depth--;
    return value;
  }

  #constant(token: number): number {
    const { at } = this;
    const ram = this.#ram;
    this.#isInteger = token < Token.LINE_POINTER;
    this.#clock.charge(this.#isInteger ? Cost.INTEGER_CONSTANT : Cost.REAL_CONSTANT);
    if (this.atLineNumber) return this.lineNumber();
    this.moveTo(Token.afterToken(ram, at));
    if (token < Token.BYTE) return token - Token.ZERO;
    if (token === Token.BYTE) return ram[at + 1];
    return token === Token.REAL_CONSTANT ? realAt(ram, at + 1) : toSigned16(wordAt(ram, at + 1));
  }

  /** A string that is left open at the end of a line loses its trailing blanks. */
  quoted(): string {
    const start = this.#source = this.at + 1;
    const end = Token.endOfText(this.#ram, start);
    const text = this.#context.workspace.text(start, Math.min(end - start, MAX_STRING_LENGTH));
    this.#clock.charge(Cost.STRING_CONSTANT + text.length * Cost.STRING_CONSTANT_BYTE);
    this.moveTo(end);
    return this.accept(Token.QUOTE) ? text : trimBlanks(text);
  }

  #variableValue(): Value {
    const name = this.name();
    const { variables, workspace } = this.#context;
    if (this.#arguments.length > 0 && !this.atSubscripts) {
      const argument = this.#arguments.findLast((given) => variables.areSame(name, given.name));
      if (argument) {
        this.#clock.charge(Cost.ARGUMENT);
        this.#isInteger = variables.typeOf(name) === INTEGER;
        this.#source = 0;
        return argument.value;
      }
    }
    const address = this.#locate(name, false);
    const type = this.#type;
    this.#isInteger = type === INTEGER;
    this.#clock.charge(Cost.FETCH[type]);
    if (type === STRING) this.#source = address && wordAt(this.#ram, address + 1);
    if (address === 0) return type === STRING ? "" : 0;
    return workspace.read(address, type);
  }

  #prefixed(token: number): Value {
    switch (token) {
      case Token.OPEN: {
        this.#clock.charge(Cost.BRACKETS);
        const value = this.value();
        this.expect(Token.CLOSE);
        return value;
      }
      case Operator.Plus:
        return this.#operand();
      case Operator.Minus:
        this.#clock.charge(Cost.NEGATE);
        return 0 - toNumber(this.#expression(NEGATION_RANK));
      case Operator.Not:
        return this.#calculateWhole(
          Operator.Xor,
          this.toInteger(toNumber(this.#expression(NOT_RANK))),
          -1,
        );
      case Token.AT: {
        const address = this.variable(false) || fail(Fault.IMPROPER_ARGUMENT);
        this.#clock.charge(Cost.ADDRESS_OF);
        if (this.#type === STRING) this.#context.workspace.detachString(address);
        this.#isInteger = false;
        return address;
      }
      case Token.FN:
        return this.#userFunction();
    }
    const isPrefixed = token === Token.FUNCTION_PREFIX;
    const name = isPrefixed ? this.next() : token;
    if (isPrefixed !== name < 0x80) fail(Fault.SYNTAX_ERROR);
    const value = this.#context.callFunction(name);
    this.#isInteger = typeof value === "number" && isInteger16(value) && !Cost.GIVES_REAL[name];
    this.#source = 0;
    return value;
  }

  #userFunction(): Value {
    const { variables } = this.#context;
    const name = this.name();
    const entry = variables.find(name, true, true);
    let definition = wordAt(this.#ram, entry) || fail(Fault.UNKNOWN_USER_FUNCTION);
    const isRunaway = this.#clock.debtUs > MAX_STATEMENT_US;
    if (++this.#functionDepth > MAX_FUNCTION_DEPTH || isRunaway) fail(Fault.MEMORY_FULL);
    this.#clock.charge(Cost.USER_FUNCTION);

    // The call and the definition are read in step.
    const inDefinition = <T>(read: () => T): T => {
      const call = this.at;
      this.at = definition;
      const result = read();
      definition = this.at;
      this.at = call;
      return result;
    };
    const given: Argument[] = [];
    if (inDefinition(() => this.accept(Token.OPEN))) {
      this.expect(Token.OPEN);
      do {
        const parameter = inDefinition(() => (given.length > 0 ? this.comma() : this).name());
        const value = this.convert(this.value(), variables.typeOf(parameter));
        given.push({ name: parameter, value });
        this.#clock.charge(Cost.PASS_ARGUMENT);
      } while (this.hasMore());
      this.expect(Token.CLOSE);
      inDefinition(() => this.expect(Token.CLOSE));
    }
    const outer = this.#arguments;
    this.#arguments = given;
    const result = inDefinition(() => {
      const value = this.expect(Token.EQUALS).value();
      this.expectEnd();
      return value;
    });
    this.#arguments = outer;
    this.#functionDepth--;
    const type = variables.typeOf(name);
    const converted = this.convert(result, type);
    this.#isInteger = type === INTEGER;
    return converted;
  }
}

export function trimBlanks(text: string): string {
  return text.replace(/[ \t\r\n]+$/, "");
}

/** Evaluates arithmetic expressions, with JavaScript's operators and precedence. */

import { InputError } from "./errors.ts";

export type Lookup = (name: string) => number;

export interface Arithmetic {
  divide(dividend: number, divisor: number): number;
  /** Called with each intermediate result. It throws if the result is out of range. */
  checked(value: number): number;
}

/** An assembler's numbers, which are whole and have 32 bits. */
export const INTEGER: Arithmetic = {
  divide(dividend, divisor) {
    if (divisor === 0) throw new InputError("division by zero");
    return Math.trunc(dividend / divisor);
  },
  checked(value) {
    if (value !== (value | 0)) throw new InputError("a number is too large");
    return value | 0;
  },
};

export const EXACT: Arithmetic = { divide: (a, b) => a / b, checked: (value) => value };

/** The binary operators, from the lowest precedence to the highest. */
const OPERATORS: Record<string, (left: number, right: number, using: Arithmetic) => number>[] = [
  { "|": (a, b) => a | b },
  { "^": (a, b) => a ^ b },
  { "&": (a, b) => a & b },
  { "<<": (a, b) => a << b, ">>": (a, b) => a >> b },
  { "+": (a, b) => a + b, "-": (a, b) => a - b },
  {
    "*": (a, b) => a * b,
    "/": (a, b, { divide }) => divide(a, b),
    "%": (a, b, { divide }) => a - Math.trunc(divide(a, b)) * b,
  },
];

const TOKEN = /[\w.]+|<<|>>|\S/g;
const MAX_TOKENS = 200;
const FRACTION = /^\d+\.\d+$/;
const NUMBER = /^(\d+|0x[\da-f]+|0b[01]+)$/i;

/** Throws `InputError`. `lookup` gives the value of a name, or of `$`. */
export function evaluate(text: string, lookup: Lookup, arithmetic = INTEGER): number {
  const { checked } = arithmetic;
  const tokens = text.match(TOKEN) ?? [];
  if (tokens.length > MAX_TOKENS) throw new InputError("this expression is too long");
  let next = 0;

  function binary(level: number): number {
    if (level === OPERATORS.length) return unary();
    let value = binary(level + 1);
    while (Object.hasOwn(OPERATORS[level], tokens[next])) {
      value = checked(OPERATORS[level][tokens[next++]](value, binary(level + 1), arithmetic));
    }
    return value;
  }

  function unary(): number {
    const token = tokens.at(next++);
    if (token === undefined) throw new InputError("a value is missing");
    if (token === "-") return checked(0 - unary());
    if (token === "~") return ~unary();
    if (token === "(") {
      const value = binary(0);
      if (tokens[next++] !== ")") throw new InputError('a ")" is missing');
      return value;
    }
    if (NUMBER.test(token)) return checked(Number(token));
    if (FRACTION.test(token) && arithmetic !== INTEGER) return Number(token);
    if (/^[a-z_.$]/i.test(token)) return lookup(token);
    throw new InputError(`"${token}" is not a value; write numbers as 42, 0x2A or 0b101010`);
  }

  const value = binary(0);
  if (next < tokens.length) {
    const missing = arithmetic === INTEGER ? "a comma or an operator" : "an operator";
    throw new InputError(`${missing} is missing before "${tokens[next]}"`);
  }
  return value;
}

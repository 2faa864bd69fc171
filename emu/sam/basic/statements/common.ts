import type { Basic } from "../interpreter.ts";
import type { StatementParser } from "../line.ts";

/** A statement that is a keyword and so many numbers. */
export function command(
  count: number,
  run: (basic: Basic, ...values: number[]) => void,
): StatementParser {
  return (parser) => {
    const values = parser.numbers(count);
    parser.emit((basic) => run(basic, ...values(basic)));
  };
}

/** A statement with one number, which is 0 if it is left out. */
export function optional(run: (basic: Basic, value: number) => void): StatementParser {
  return (parser) => {
    const value = parser.optionalNumber();
    parser.emit((basic) => run(basic, value(basic)));
  };
}

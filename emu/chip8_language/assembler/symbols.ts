/** The names that a source defines: labels, constants and names for variables. */

import { InputError, SourceError } from "../../errors.ts";
import { evaluate } from "../../expression.ts";

/** Where something was written. */
export interface Place {
  row: number;
  /** The label that names starting with a dot belong to. */
  scope: string;
  address: number;
}

interface Definition extends Place {
  /** A label's is `$`. */
  expression: string;
  value?: number;
}

const VARIABLE = /^v[\da-f]$/i;
const MAX_DEPTH = 20;

/** Gives the faults in `work` the row that they belong to. */
export function atRow<Result>(row: number, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const unplaced = error instanceof InputError && !(error instanceof SourceError);
    throw unplaced ? new SourceError(row, error.message) : error;
  }
}

export class Symbols {
  /** False during the first pass, when later rows have not been read. */
  complete = false;
  readonly #definitions = new Map<string, Definition>();

  constructor(readonly keywords: readonly string[]) {}

  define(name: string, expression: string, place: Place): void {
    if (VARIABLE.test(name) || this.keywords.includes(name.toUpperCase())) {
      throw new InputError(`"${name}" is a register, so it cannot be a name`);
    }
    const earlier = this.#definitions.get(qualified(name, place));
    if (earlier) throw new InputError(`"${name}" is already defined in row ${earlier.row}`);
    this.#definitions.set(qualified(name, place), { ...place, expression });
  }

  /** The number of the variable V0 to VF that an operand names, if it names one. */
  variable(operand: string, place: Place, depth = 0): number | undefined {
    if (VARIABLE.test(operand)) return parseInt(operand[1], 16);
    const definition = this.#definitions.get(qualified(operand, place));
    if (!definition || depth > MAX_DEPTH) return;
    return this.variable(definition.expression, definition, depth + 1);
  }

  evaluate(expression: string, place: Place, depth = 0): number {
    return evaluate(expression, (name) => {
      if (name === "$") return place.address;
      if (this.variable(name, place) !== undefined) {
        throw new InputError(`"${name}" is a variable, where a number is needed`);
      }
      const definition = this.#definitions.get(qualified(name, place));
      if (!definition) {
        throw new InputError(`"${name}" is not defined${this.complete ? "" : " above this row"}`);
      }
      if (depth > MAX_DEPTH) throw new InputError(`"${name}" depends on itself or nests too deep`);
      return definition.value ??= atRow(
        definition.row,
        () => this.evaluate(definition.expression, definition, depth + 1),
      );
    });
  }

  /** Every label and constant. This also finds the faults in constants that nothing uses. */
  values(): Map<string, number> {
    const numbers = [...this.#definitions].filter(([name, definition]) =>
      this.variable(name, definition) === undefined
    );
    return new Map(numbers.map(([name, definition]) => [name, this.evaluate(name, definition)]));
  }
}

function qualified(name: string, { scope }: Place): string {
  return name.startsWith(".") ? scope + name : name;
}

/**
 * Reads a running program's variables by name, on any firmware. It loads only for games that name a
 * variable.
 */

import type { Machine } from "./machine.ts";

export interface Variable {
  /** In lower case, with any `%` or `$`, and without subscripts. */
  name: string;
  /** The size of each of an array's dimensions. Empty for a simple variable. */
  sizes: number[];
  /** `element` counts with the last subscript stepping fastest. */
  get(element: number): number | string;
  /** Stores a whole number, as far as it fits. String variables have no `set`. */
  set?(element: number, value: number): void;
}

/** What a machine's language knows about variables. */
export interface Variables {
  /** Matches the name of a numeric variable, with any subscripts. */
  form: RegExp;
  examples: string;
  firstSubscript: number;
  /**
   * Lists the variables that exist now. It terminates even if the program has corrupted its memory.
   */
  all(machine: Machine): Iterable<Variable>;
  /**
   * Returns the program with each assignment of the literal `from` to this variable changed to
   * `to`. With no `from`, any literal matches. Returns undefined if there is no such assignment.
   */
  preset(program: Uint8Array, name: string, to: number, from?: number): Uint8Array | undefined;
  /** The BASIC program that is in memory now. */
  listing?(machine: Machine): string;
  /** The largest value that `preset` and `set` can give the variable. */
  largest(name: string): number;
}

export type Shown = number | string | Shown[];

/**
 * Finds a variable such as `grid(2,3)`. A name with no suffix also finds an integer, since DEFINT
 * may have made it one.
 */
export function findVariable(
  language: Variables,
  machine: Machine,
  written: string,
): [Variable, element: number] | undefined {
  const [name, ...subscripts] = written.split(/[(,)]/).filter(Boolean);
  let found: Variable | undefined;
  for (const variable of language.all(machine)) {
    if (variable.sizes.length !== subscripts.length) continue;
    if (variable.name === name || variable.name === `${name}%`) found = variable;
    if (variable.name === name) break;
  }
  if (!found) return undefined;
  let element = 0;
  for (const [dimension, size] of found.sizes.entries()) {
    const index = Number(subscripts[dimension]) - language.firstSubscript;
    if (index < 0 || index >= size) return undefined;
    element = element * size + index;
  }
  return [found, element];
}

/** Every variable's value, by name. An array is `name()`, with a list for each dimension. */
export function listVariables(language: Variables, machine: Machine): Record<string, Shown> {
  const entries = [...language.all(machine)].map(({ name, sizes, get }): [string, Shown] => {
    const part = (dimension: number, element: number): Shown =>
      dimension === sizes.length ? get(element) : Array.from(
        { length: sizes[dimension] },
        (_, index) => part(dimension + 1, element * sizes[dimension] + index),
      );
    return [sizes.length ? `${name}()` : name, part(0, 0)];
  });
  return Object.fromEntries(entries.sort(([a], [b]) => a < b ? -1 : 1));
}

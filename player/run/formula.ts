/** Evaluates game.json's formulas, such as `q / 5 - 1`. */

import { evaluate, EXACT } from "../../emu/expression.ts";
import type { Game } from "./game.ts";

/** Results are rounded to a millionth, since binary fractions make 0.1 * 30 a little over 3. */
const STEPS_IN_ONE = 1e6;

/** Returns NaN after a division by zero, or if any value that the formula reads is NaN. */
export function calculate(formula: string, read: (name: string) => number): number {
  let isKnown = true;
  const result = evaluate(formula, (name) => {
    const value = read(name);
    isKnown &&= !Number.isNaN(value);
    return value;
  }, EXACT);
  if (!isKnown || !Number.isFinite(result)) return NaN;
  return Number.isInteger(result) ? result : Math.round(result * STEPS_IN_ONE) / STEPS_IN_ONE;
}

/** The names in a formula, each as often as it is used. Throws `InputError` for bad syntax. */
export function namesIn(formula: string): string[] {
  const names: string[] = [];
  calculate(formula, (name) => names.push(name));
  return names;
}

/**
 * Returns the declaration of a name and, for a formula, those of every value that it depends on.
 */
export function placesReadBy(game: Game, name: string): Game["memory"][string][] {
  const place = game.memory[name] ?? game.settings[name];
  const names = "value" in place ? namesIn(place.value) : [];
  return [place, ...names.flatMap((each) => placesReadBy(game, each))];
}

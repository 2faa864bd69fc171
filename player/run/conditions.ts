/** Tests the `when` conditions of cues, overlay items and close-ups. */

import type { Condition, When } from "./game.ts";

/** Supplies the values that conditions test. */
export interface ValueSource {
  value(name: string): number;
  /** Whether the value fell to `to` during play, and has not risen since. */
  hasFallen(name: string, to: number): boolean;
}

function meets(source: ValueSource, name: string, condition: Condition): boolean {
  const value = source.value(name);
  if (typeof condition === "number") return value === condition;
  if (Array.isArray(condition)) return condition.includes(value);
  if ("fallsTo" in condition) return source.hasFallen(name, condition.fallsTo);
  return value >= (condition.min ?? -Infinity) && value <= (condition.max ?? Infinity);
}

export function allHold(when: When, source: ValueSource): boolean {
  for (const name in when) if (!meets(source, name, when[name])) return false;
  return true;
}

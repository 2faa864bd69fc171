/**
 * The public fields of the firmware's and BASIC's classes are their saved state, so renaming one
 * changes the state format. Wiring and scratch values are `#private`.
 */

import type { Plain } from "../../machine.ts";

export function saveFields(value: unknown): Plain {
  if (value instanceof Uint8Array) return value.slice();
  if (Array.isArray(value)) return value.map(saveFields);
  if (typeof value !== "object" || value === null) return value as Plain;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, saveFields(field)]));
}

/**
 * Copies saved fields into live objects, which keep their identity. Throws if a field is missing or
 * of another type. A frozen array is a fixed set of such objects; other arrays are replaced.
 */
export function restoreFields(live: object, saved: Plain): void {
  const fields = live as Record<string, unknown>;
  for (const [key, model] of Object.entries(live)) {
    const value = (saved as Record<string, Plain>)[key];
    const kind = kindOf(model);
    if (kind !== kindOf(value)) throw new TypeError(`${key} is not of its type`);
    const isFixed = kind === kindOf({}) || Array.isArray(model) && Object.isFrozen(model);
    if (isFixed) restoreFields(model, value);
    else fields[key] = saveFields(value);
  }
}

function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value);
}

export function fixedSet<T extends object>(length: number, make: () => T): readonly T[] {
  return Object.freeze(Array.from({ length }, make));
}

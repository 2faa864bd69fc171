/**
 * Moves state between a schema's plain data and the live objects that implement its type. Only the
 * fields that the schema names are touched, so a class cannot change the format by accident.
 */

import { copyOf, type Schema, type Shape, type StateOf } from "../../schema.ts";

type Fields = Record<string, unknown>;

function entriesOf(shape: Shape): [string, Shape][] | undefined {
  return shape.type === "fields" ? Object.entries(shape.entries) : undefined;
}

export function saveFields<Of extends Schema<unknown>>(schema: Of, live: StateOf<Of>): StateOf<Of> {
  const saved = entriesOf(schema)?.map(([name, field]) => {
    return [name, saveFields(field, (live as Fields)[name])];
  });
  return saved ? Object.fromEntries(saved) : copyOf(live);
}

/** Objects keep their identity, since they are wired to each other. Lists are replaced. */
export function restoreFields<Of extends Schema<unknown>>(
  schema: Of,
  live: StateOf<Of>,
  saved: StateOf<Of>,
): void {
  for (const [name, field] of entriesOf(schema) ?? []) {
    const value = (saved as Fields)[name];
    if (entriesOf(field)) restoreFields(field, (live as Fields)[name], value);
    else (live as Fields)[name] = copyOf(value);
  }
}

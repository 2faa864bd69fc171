/**
 * Describes saved state as plain data, and checks a value against such a description. Every
 * machine's first frame waits for this code, which is why it is not a validation library.
 */

import { StateError } from "./errors.ts";
import type { Plain } from "./machine.ts";

export type Shape =
  | { type: "boolean" | "string" }
  /** With a `step`, the number is a safe integer and a multiple of that. */
  | { type: "number"; step?: number; least?: number; most?: number }
  | { type: "choice"; values: readonly unknown[] }
  | { type: "bytes"; length?: number }
  | { type: "list"; item: Shape; length?: number; longest?: number }
  /** Fields that `entries` does not name must fit `rest`, and are refused if there is none. */
  | { type: "fields"; entries: Record<string, Shape>; rest?: Shape }
  | { type: "nullable"; wrapped: Shape }
  | { type: "union"; options: Shape[] }
  | { type: "anything" };

/** `state` is never set. It only carries the type that the shape describes. */
export type Schema<State> = Shape & { readonly state?: [State] };
export type StateOf<Of extends Schema<unknown>> = NonNullable<Of["state"]>[0];

type Entries = Record<string, Schema<unknown>>;
type StatesOf<Of extends Entries> = { -readonly [Name in keyof Of]: StateOf<Of[Name]> };

export const flag: Schema<boolean> = { type: "boolean" };
export const text: Schema<string> = { type: "string" };
export const real: Schema<number> = { type: "number" };
export const whole: Schema<number> = { type: "number", step: 1 };
export const nonNegative: Schema<number> = { type: "number", least: 0 };

export function between(least: number, most: number, step = 1): Schema<number> {
  return { type: "number", least, most, step };
}

export function oneOf<const Value extends string | number>(
  values: readonly Value[],
): Schema<Value> {
  return { type: "choice", values };
}

export function bytes(length?: number): Schema<Uint8Array> {
  return { type: "bytes", length };
}

export function list<Item>(item: Schema<Item>, length?: number): Schema<Item[]> {
  return { type: "list", item, length };
}

export function listOfAtMost<Item>(item: Schema<Item>, longest: number): Schema<Item[]> {
  return { type: "list", item, longest };
}

export function pairOf<Item>(item: Schema<Item>): Schema<[Item, Item]> {
  return { type: "list", item, length: 2 };
}

/** Refuses a missing field and an unknown one alike, so that nothing is ever defaulted. */
export function fields<Of extends Entries>(entries: Of): Schema<StatesOf<Of>> & { entries: Of } {
  return { type: "fields", entries };
}

/** For a migration, which reads only some fields and leaves the rest to the new version's check. */
export function someFields<Of extends Entries>(
  entries: Of,
): Schema<StatesOf<Of> & Record<string, Plain>> {
  return { type: "fields", entries, rest: { type: "anything" } };
}

export function record<Value>(rest: Schema<Value>): Schema<Record<string, Value>> {
  return { type: "fields", entries: {}, rest };
}

export function nullable<State>(wrapped: Schema<State>): Schema<State | null> {
  return { type: "nullable", wrapped };
}

export function union<Of extends Schema<unknown>[]>(options: Of): Schema<StateOf<Of[number]>> {
  return { type: "union", options };
}

/** Returns a copy of `value`, or throws an error that names the first field that does not fit. */
export function checked<State>(schema: Schema<State>, value: unknown, name = ""): State {
  const fault = faultIn(schema, value, name);
  if (fault) throw StateError.damaged(fault);
  return copyOf(value) as State;
}

/** Copies plain data to its full depth. */
export function copyOf(value: unknown): unknown {
  if (value instanceof Uint8Array) return new Uint8Array(value);
  if (Array.isArray(value)) return value.map(copyOf);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, copyOf(field)]));
}

function faultIn(shape: Shape, value: unknown, path: string): string | undefined {
  const name = path || "the state";
  if (shape.type === "anything") return;
  if (value === undefined) return `${name} is missing`;
  if (shape.type === "nullable") {
    return value === null ? undefined : faultIn(shape.wrapped, value, path);
  }
  if (shape.type === "union") {
    const faults = shape.options.map((option) => faultIn(option, value, path));
    return faults.every(Boolean) ? [...new Set(faults)].join(", or ") : undefined;
  }
  if (!fitsShallowly(shape, value)) return `${name} is wrong`;
  for (const [key, inner] of shapesInside(shape, value as object)) {
    const at = path ? `${path}.${key}` : `${key}`;
    const field = (value as Record<string, unknown>)[key];
    const fault = inner ? faultIn(inner, field, at) : `${at} is unknown`;
    if (fault) return fault;
  }
}

/** Checks a value's type, range and length, but not the values inside it. */
function fitsShallowly(shape: Shape, value: unknown): boolean {
  switch (shape.type) {
    case "number": {
      const { step, least = -Infinity, most = Infinity } = shape;
      return typeof value === "number" && value >= least && value <= most &&
        (step ? Number.isSafeInteger(value) && value % step === 0 : Number.isFinite(value));
    }
    case "choice":
      return shape.values.includes(value);
    case "bytes":
      return value instanceof Uint8Array && value.length === (shape.length ?? value.length);
    case "list":
      return Array.isArray(value) && value.length === (shape.length ?? value.length) &&
        value.length <= (shape.longest ?? Infinity);
    case "fields":
      return value !== null && typeof value === "object";
    default: {
      const type: string = typeof value;
      return type === shape.type;
    }
  }
}

/** Gives each key that a list or an object has or must have, with the shape for it if there is one. */
function shapesInside(shape: Shape, value: object): [string | number, Shape | undefined][] {
  if (shape.type === "list") return Array.from(value as [], (_, index) => [index, shape.item]);
  if (shape.type !== "fields") return [];
  const { entries, rest } = shape;
  return Object.keys({ ...entries, ...value })
    .map((key) => [key, Object.hasOwn(entries, key) ? entries[key] : rest]);
}

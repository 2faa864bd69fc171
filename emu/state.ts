/** Saves a machine's parts, and checks, migrates and restores what was saved. */

import { StateError } from "./errors.ts";
import type { Machine, MachineId, MachineState, Plain } from "./machine.ts";
import { between, checked, fields, oneOf, type Schema, someFields, text } from "./schema.ts";

export * from "./schema.ts";

export const STOP_KIND = oneOf(["error", "needs-rom"]);

/** A chip, board or firmware that can be saved. */
export interface Part<State extends Plain = Plain> {
  /** The complete schema of what `save` returns. */
  readonly schema: Schema<State>;
  save(): State;
  /**
   * Receives only states that fit `schema`, and must copy what it keeps. May throw
   * `StateError.damaged`.
   */
  restore(state: State): void;
}

export type SavedParts = MachineState["parts"];

/** Turns one version's parts into the next's. It returns new objects for what it changes. */
export type Migration = (parts: SavedParts) => SavedParts;

export interface StateFormat {
  machine: MachineId;
  firmware: string;
  /** The migrations from version 1 to 2, 2 to 3, and so on. The last gives the present version. */
  migrations: readonly Migration[];
}

export type SavedState = Pick<Machine, "save" | "restore" | "stateSchema">;

/**
 * Builds `save` and `restore` for a machine that is made of these parts, restored in this order.
 */
export function keepState(
  { machine, firmware, migrations }: StateFormat,
  parts: Record<string, Part>,
): SavedState {
  const version = migrations.length + 1;
  const each = <Value>(get: (part: Part) => Value): Record<string, Value> =>
    Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, get(part)]));
  const apply = (saved: SavedParts): void => {
    for (const [name, part] of Object.entries(parts)) part.restore(saved[name]);
  };
  const stateSchema = fields(each((part) => part.schema));
  const save = (): MachineState => ({
    machine,
    firmware,
    version,
    parts: each((part) => part.save()),
  });

  function restore(stored: MachineState, isOwn = false): void {
    if (isOwn) return apply(stored.parts);
    const state = checked(HEADER, stored);
    if (state.machine !== machine) {
      throw new StateError("other machine", `it is for the ${state.machine.toUpperCase()}`);
    }
    if (state.version > version) {
      throw new StateError("newer version", "it was made by a newer version of this site");
    }
    if (state.firmware !== firmware) {
      throw new StateError(
        "other firmware",
        `it was made with ${state.firmware} firmware, and this machine has ${firmware} firmware`,
      );
    }
    const pending = migrations.slice(state.version - 1);
    const saved = checked(stateSchema, pending.reduce((old, step) => step(old), stored.parts));
    const before = save().parts;
    try {
      apply(saved);
    } catch (error) {
      apply(before);
      throw error;
    }
  }

  return { save, restore, stateSchema };
}

const HEADER = someFields({
  machine: text,
  firmware: text,
  version: between(1, Infinity),
  parts: someFields({}),
});

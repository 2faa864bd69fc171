import { InputError } from "./errors.ts";
import type { MachineState, Plain } from "./machine.ts";

/** A chip, board or firmware that can be saved. `restore` copies what it keeps. */
export interface Part<State extends Plain = Plain> {
  save(): State;
  restore(state: State): void;
}

export type StateHeader = Omit<MachineState, "parts">;

export function saveParts(header: StateHeader, parts: Record<string, Part>): MachineState {
  const saved = Object.entries(parts).map(([name, part]) => [name, part.save()]);
  return { ...header, parts: Object.fromEntries(saved) };
}

/** Restores every part, or none if the state is another machine's or is damaged. */
export function restoreParts(
  header: StateHeader,
  parts: Record<string, Part>,
  state: MachineState,
): void {
  if (state.machine !== header.machine || state.firmware !== header.firmware) {
    throw new InputError(`this state needs the ${state.machine} with ${state.firmware} firmware`);
  }
  if (state.version !== header.version) {
    throw new InputError(`this state has version ${state.version}, not ${header.version}`);
  }
  const before = saveParts(header, parts).parts;
  const apply = (saved: MachineState["parts"]): void => {
    for (const [name, part] of Object.entries(parts)) part.restore(saved[name]);
  };
  if (!hasShapeOf(before, state.parts)) throw new InputError("this state is damaged");
  try {
    apply(state.parts);
  } catch (cause) {
    apply(before);
    throw new InputError("this state is damaged", { cause });
  }
}

/** Compares fields and their types, down to the parts' own fields. Deeper shapes may vary. */
function hasShapeOf(model: Plain, value: Plain | undefined, depth = 2): boolean {
  if (value === undefined) return false;
  if (model === null || value === null) return depth === 0;
  if (typeof model !== "object" || typeof value !== "object") return typeof model === typeof value;
  if (model instanceof Uint8Array) return value instanceof Uint8Array;
  if (Array.isArray(model)) return Array.isArray(value);
  if (value instanceof Uint8Array || Array.isArray(value)) return false;
  return depth === 0 ||
    Object.keys(model).every((field) => hasShapeOf(model[field], value[field], depth - 1));
}

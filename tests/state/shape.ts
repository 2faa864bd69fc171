/** A machine's state written out as sorted rows of `path: type`, to be compared between commits. */

import type { MachineId } from "../../emu/machine.ts";
import { MACHINES } from "../../emu/machines.ts";
import { snapshotOf } from "../cpc/snapshots.ts";

const SMALLEST_PROGRAM = { basic: "10 REM\n", assembler: "JP $\n" };

/** The words are those of the shapes that earlier releases recorded, which must still match. */
function wordsFor({ type, step, least, most, length, longest, values, rest }): string {
  const limit = length !== undefined
    ? ` length${length}`
    : longest
    ? ` max_length<=${longest}`
    : "";
  if (type === "choice") return `(${values.map((value) => JSON.stringify(value)).join(" | ")})`;
  if (type === "fields") return rest ? "record" : "strict_object";
  if (type !== "number") return ({ bytes: "Uint8Array", list: "array" }[type] ?? type) + limit;
  if (step > 1) return `number multiple_of%${step}`;
  if (least === undefined) return step ? "number safe_integer" : "number finite";
  return `number min_value>=${least}${most === undefined ? "" : ` max_value<=${most}`}`;
}

function* rowsOf(schema, path: string): Generator<string> {
  yield `${path}: ${wordsFor(schema)}`;
  const inside = [
    ...Object.entries(schema.entries ?? {}).map(([name, field]) => [field, `${path}.${name}`]),
    ...schema.options?.map((option, index) => [option, `${path}|${index}`]) ?? [],
    [schema.item ?? schema.rest, `${path}[]`],
    [schema.wrapped, `${path}?`],
  ];
  for (const [part, at] of inside) if (part) yield* rowsOf(part, at);
}

/** The machine bare, and with each kind of media that gives it other parts. */
export async function fittingsOf(id: MachineId) {
  const { core, formats: load, language } = MACHINES[id];
  const [{ start }, { formats }] = await Promise.all([core(), load()]);
  const disc = formats.toDisc?.(formats.compile(SMALLEST_PROGRAM[language.kind]), "T");
  return [
    undefined,
    ...disc ? [{ kind: "disc", bytes: disc }] : [],
    ...id === "cpc" ? [{ kind: "snapshot", bytes: snapshotOf(" halt") }] : [],
  ].map((media) => start({ media }));
}

export async function shapeOf(id: MachineId): Promise<{ file: URL; rows: string[] }> {
  const machines = await fittingsOf(id);
  const rows = new Set(machines.flatMap(({ stateSchema }) => [...rowsOf(stateSchema, id)]));
  const file = new URL(`shapes/${id}-${machines[0].save().version}.txt`, import.meta.url);
  return { file, rows: [...rows].sort() };
}

/** Writes the manual's table of the keys that the explorer found. */

import { keyNamed, OCTO_KEYS } from "../../emu/explorer/instructions.ts";
import type { FoundKeys } from "../../emu/explorer/keys.ts";
import { DIRECTIONS, keyNames } from "../../emu/keys.ts";
import type { MachineSpec } from "../../emu/machine.ts";
import type { KeycapFor } from "./key_mentions.ts";
import { escapeMarks, tableOf } from "../../emu/files/write_markdown.ts";

function keycap(key: string, label?: string): string {
  return `[[${key.length > 1 ? key : escapeMarks(key)}${label ? `\\|${label}` : ""}]]`;
}

function octoName(key: string): string {
  return OCTO_KEYS[parseInt(key, 16)];
}

function allOf({ directions, playing, starting, others }: FoundKeys): string[] {
  return [...Object.values(directions), ...playing, ...starting, ...others];
}

/**
 * `isOcto` is true if the instructions name PC keys, as Octo games do, rather than the keypad's
 * keys.
 */
export function keycapsFor(
  spec: MachineSpec,
  found: FoundKeys | undefined,
  isOcto: boolean,
): KeycapFor {
  // If the explorer was unsure, any of the machine's keys may be meant.
  const used = found && !found.doubt && !found.needsKeyboard ? allOf(found) : keyNames(spec);
  return (word) => {
    const key = isOcto ? used.find((each) => octoName(each) === word) : keyNamed(word);
    if (!key || !used.includes(key)) return undefined;
    return keycap(key, isOcto && key !== word ? `(${word})` : undefined);
  };
}

/** Returns undefined if no key was found. */
export function keysPage(found: FoundKeys | undefined, isOcto: boolean): string | undefined {
  if (!found || allOf(found).length === 0) return undefined;
  const { directions, playing, starting, others, labels } = found;
  const plain = (keys: string[]): string[] => keys.filter((key) => !labels[key]).toSorted();
  const ways = DIRECTIONS.filter((way) => directions[way])
    .map((way): [string, string[]] => [way[0].toUpperCase() + way.slice(1), [directions[way]!]]);
  const rows: [string, string[]][] = [
    ...ways,
    ...[...playing, ...starting, ...others].filter((key) => labels[key])
      .map((key): [string, string[]] => [labels[key], [key]]),
    [ways.length > 0 ? "Other keys" : "Keys used", plain([...playing, ...starting])],
    ["Also read", plain(others)],
  ];
  const cells = rows.filter(([, keys]) => keys.length > 0).map(([use, keys]) => [
    use,
    keys.map((key) => keycap(key)).join(" "),
    ...isOcto ? [keys.map(octoName).join(" ")] : [],
  ]);
  return `## Keys\n\n${tableOf(isOcto ? ["", "Here", "In Octo"] : ["", ""], cells)}`;
}

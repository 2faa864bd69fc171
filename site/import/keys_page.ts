/** The manual's account of the keys that were found. */

import type { FoundKeys } from "../../emu/key_finder/find_keys.ts";
import { DIRECTIONS, keyNames } from "../../emu/keys.ts";
import type { MachineSpec } from "../../emu/machine.ts";
import type { KeycapFor } from "./key_mentions.ts";
import { escapeMarks, tableOf } from "../../emu/files/write_markdown.ts";

/** The keys of a PC that stand for CHIP-8's 0 to F in Octo, by which its authors name them. */
const OCTO_KEYS = "X123QWEASDZC4RFV";
const OTHER_NAMES: Record<string, string> = {
  SPACEBAR: "SPACE",
  ENTER: "RETURN",
  DEL: "DELETE",
  ESC: "ESCAPE",
};

function keycap(key: string, label?: string): string {
  return `[[${key.length > 1 ? key : escapeMarks(key)}${label ? `\\|${label}` : ""}]]`;
}

function octoName(key: string): string {
  return OCTO_KEYS[parseInt(key, 16)];
}

function allOf({ directions, needed, optional }: FoundKeys): string[] {
  return [...Object.values(directions), ...needed, ...optional];
}

/** `isOcto`: the instructions name the PC's keys, not the keypad's. */
export function keycapsFor(
  spec: MachineSpec,
  found: FoundKeys | undefined,
  isOcto: boolean,
): KeycapFor {
  // Where the search was in doubt, any key that the machine has may be meant.
  const used = found && !found.doubt ? allOf(found) : keyNames(spec);
  return (word) => {
    const key = isOcto ? used.find((each) => octoName(each) === word) : OTHER_NAMES[word] ?? word;
    if (!key || !used.includes(key)) return undefined;
    return keycap(key, isOcto && key !== word ? `(${word})` : undefined);
  };
}

/** Nothing if no key was found. */
export function keysPage(found: FoundKeys | undefined, isOcto: boolean): string | undefined {
  if (!found || allOf(found).length === 0) return undefined;
  const { directions, needed, optional } = found;
  const ways = DIRECTIONS.filter((way) => directions[way])
    .map((way): [string, string[]] => [way[0].toUpperCase() + way.slice(1), [directions[way]!]]);
  const rows: [string, string[]][] = [
    ...ways,
    [ways.length > 0 ? "Other keys" : "Keys used", needed.toSorted()],
    ["In menus", optional.toSorted()],
  ];
  const cells = rows.filter(([, keys]) => keys.length > 0).map(([use, keys]) => [
    use,
    keys.map((key) => keycap(key)).join(" "),
    ...isOcto ? [keys.map(octoName).join(" ")] : [],
  ]);
  return `## Keys\n\n${tableOf(isOcto ? ["", "Here", "In Octo"] : ["", ""], cells)}`;
}

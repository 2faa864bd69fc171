/**
 * Looks for the score of each labelled game with no help, and counts right, none and wrong.
 *
 *     deno run -A tests/genuine/scores.ts LIST COPIES [PART_OF_A_PATH]
 *
 * A line of LIST is JSON with a game's `repo`, `path` and `set`, and its `score`: the place as this
 * prints it, "?" if it shows a score whose place was not worked out, or null if it shows none that
 * is one player's. scores.jsonl is such a list. COPIES holds each repository, as OWNER+NAME.
 */

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { explore } from "../../emu/explorer/explore.ts";
import { WALK_SEED, Walker } from "../../emu/explorer/walker.ts";
import { openFile } from "../../emu/files/open.ts";
import { finish } from "../../emu/headless.ts";
import { loadCoreWithDisc, loadVariables } from "../../emu/load.ts";
import { entryOf } from "../../emu/values/entry.ts";
import { findValues } from "../../emu/values/finder/find_values.ts";
import type { FoundValues } from "../../emu/values/finder/found.ts";
import type { Place } from "../../emu/values/place.ts";

interface Label {
  repo: string;
  path: string;
  set: string;
  score: string | null;
}

const [list, copies, only = ""] = Deno.args;

/** CPCBasicApps wraps each listing in a JavaScript comment. */
function programIn({ repo, path }: Label): Uint8Array {
  const bytes = readFileSync(join(copies, repo.replace("/", "+"), path));
  if (!path.endsWith(".js")) return new Uint8Array(bytes);
  const [, listing] = bytes.toString().match(/addItem.*?\/\*\n(.*?)\*\/ *\}/s)!;
  return new TextEncoder().encode(listing);
}

async function find(label: Label): Promise<FoundValues> {
  const isListing = /\.(js|bas)$/.test(label.path);
  const { machine, media } = await openFile(programIn(label), isListing ? "cpc" : undefined);
  const walker = new Walker((await loadCoreWithDisc(machine))({ media, seed: WALK_SEED }));
  const { walk } = finish(explore(walker));
  return finish(findValues(walker, walk, await loadVariables(machine)));
}

function nameOf(place: Place): string {
  const entry = entryOf(place);
  return ("address" in entry ? entry.address : entry.variable) +
    (entry.times ? `*${entry.times}` : "");
}

const tallies: Record<string, Record<string, number>> = {};
for (const line of readFileSync(list, "utf8").trim().split("\n")) {
  const label: Label = JSON.parse(line);
  if (!label.path.includes(only)) continue;
  const { score, hundreds, lives, ending } = await find(label);
  const found = score ? (hundreds ? `${nameOf(hundreds)}*100+` : "") + nameOf(score) : null;
  const verdict = label.score === null
    ? found ? "no score, wrong" : "no score, none"
    : found === label.score
    ? "right"
    : found
    ? "wrong"
    : "none";
  const language = /\.(js|bas)$/.test(label.path) ? "BASIC" : "CHIP-8";
  const tally = tallies[`${label.set} ${language}`] ??= {};
  for (const count of [verdict, lives && "lives", ending && "end"]) {
    if (count) tally[count] = (tally[count] ?? 0) + 1;
  }
  if (found ?? label.score) {
    const besides = lives ?? ending ? JSON.stringify({ lives, ending }) : "";
    console.log(`${label.set} ${basename(label.path)}: ${verdict} ${found ?? ""} ${besides}`);
  }
}
console.table(tallies);

/**
 * Explores games whose keys are known from their source, and checks the pads.
 *
 *     deno run -A tests/genuine/keys.ts tests/genuine/keys.jsonl COPIES [PART_OF_A_PATH]
 *
 * A line of the list is JSON with a game's `repo` and `path`, and `plays`: each whole way to play it,
 * as the keys for any of `up`, `down`, `left` and `right`, and the other `buttons` that it needs.
 * `start` may name the file to run from a disc.
 * COPIES holds each repository, as OWNER+NAME or NAME. A readme beside a game is given with it.
 */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import process from "node:process";
import { explore } from "../../emu/explorer/explore.ts";
import { type FoundPad, padFor } from "../../emu/explorer/pad.ts";
import { WALK_SEED, Walker } from "../../emu/explorer/walker.ts";
import { openFile } from "../../emu/files/open.ts";
import { finish } from "../../emu/headless.ts";
import { type Direction, DIRECTIONS, keyNames } from "../../emu/keys.ts";
import { loadCoreWithDisc } from "../../emu/load.ts";
import { MOST_BUTTONS } from "../../player/run/game.ts";

type Play = Partial<Record<Direction, string>> & { buttons: string[] };

interface Answer {
  repo: string;
  path: string;
  /** The file to run, on a disc that has several. */
  start?: string;
  plays: Play[];
}

const [list, copies, only = ""] = Deno.args;
const LEAST_SHARE = 0.95;

function readmeBeside(file: string): string | undefined {
  const names = readdirSync(dirname(file));
  const own = basename(file).replace(/\.\w+$/, ".txt");
  const name = names.includes(own) ? own : names.find((each) => /^readme/i.test(each));
  return name && readFileSync(join(dirname(file), name), "utf8");
}

function canPlay(plays: Play[], has: (key: string) => boolean): boolean {
  return plays.some(({ buttons, ...ways }) => [...buttons, ...Object.values(ways)].every(has));
}

/** An arrow on a cursor key or a joystick only repeats what is printed there. */
function wrongArrows({ directions = {} }: FoundPad, plays: Play[]): Direction[] {
  return DIRECTIONS.filter((way) => {
    const key = directions[way];
    return key && !key.endsWith(way.toUpperCase()) && !plays.some((play) => play[way] === key);
  });
}

function describe({ directions = {}, buttons, more = [] }: FoundPad): string {
  const named = (keys: FoundPad["buttons"]): string =>
    keys.map(({ key, label }) =>
      label.toUpperCase() === key.replace("_", " ") ? key : `${key}=${label}`
    )
      .join(" ");
  return `[${DIRECTIONS.map((way) => directions[way] ?? "-").join(" ")}] ${named(buttons)} (${
    named(more)
  })`;
}

const answers = readFileSync(list, "utf8").trim().split("\n")
  .map((line): Answer => JSON.parse(line)).filter(({ path }) => path.includes(only));
const tally = {
  "can be finished with what is on the screen": 0,
  "  with a pad's main keys alone": 0,
  "  with its More keys too": 0,
  "  with the whole keyboard": 0,
  "have a wrong arrow": 0,
  "have a wrong pad and no warning": 0,
  "have a warning": 0,
};
const seconds: number[] = [];
for (const { repo, path, start: first, plays } of answers) {
  const file = [repo.replace("/", "+"), basename(repo)].map((dir) => join(copies, dir, path))
    .find((each) => existsSync(each))!;
  const { machine, media } = await openFile(readFileSync(file));
  const start = await loadCoreWithDisc(machine);
  const before = process.cpuUsage();
  const walker = new Walker(
    start({ media: { ...media, ...first && { start: first } }, seed: WALK_SEED }),
  );
  const { keys } = finish(explore(walker, readmeBeside(file)));
  seconds.push(process.cpuUsage(before).user / 1e6);

  const found = padFor(keys, MOST_BUTTONS);
  const pad = keys.needsKeyboard ? undefined : found;
  const main = [
    ...Object.values(pad?.directions ?? {}),
    ...pad?.buttons.map(({ key }) => key) ?? [],
  ];
  const onMain = canPlay(plays, (key) => main.includes(key));
  const onScreen = canPlay(
    plays,
    (key) =>
      pad
        ? main.includes(key) || Boolean(pad.more?.some((button) => button.key === key))
        : keyNames(walker.machine.spec).includes(key),
  );
  const wrong = pad ? wrongArrows(pad, plays) : [];
  const isWrong = !onScreen || wrong.length > 0;
  const counts = [
    onScreen,
    onMain,
    onScreen && pad && !onMain,
    onScreen && !pad,
    wrong.length > 0,
    isWrong && !keys.doubt,
    keys.doubt,
  ];
  (Object.keys(tally) as (keyof typeof tally)[]).forEach((name, at) => counts[at] && tally[name]++);
  console.log(
    isWrong ? "WRONG" : onMain ? "right" : pad ? "more " : "keybd",
    `${seconds.at(-1)!.toFixed(1)} s ${basename(path)}:`,
    found ? describe(found) : "no keys",
    keys.doubt ? `; ${keys.doubt}` : "",
  );
}
console.log(
  `Of ${answers.length} games, with a median of ${
    seconds.sort((a, b) => a - b)[seconds.length >> 1].toFixed(1)
  } s of CPU:`,
);
for (const [name, count] of Object.entries(tally)) console.log(`${`${count}`.padStart(4)} ${name}`);
Deno.exit(Object.values(tally)[0] >= LEAST_SHARE * answers.length ? 0 : 1);

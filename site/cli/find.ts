import { InputError } from "../../emu/errors.ts";
import { NO_OUTPUTS, runFrames } from "../../emu/headless.ts";
import { loadVariables } from "../../emu/load.ts";
import { entryOf } from "../../emu/values/entry.ts";
import { search, type Sighting } from "../../emu/values/search.ts";
import { type Snapshot, snapshotOf } from "../../emu/values/snapshot.ts";
import { Past } from "../../player/teach/past.ts";
import { tryPlaces } from "../../player/teach/trial.ts";
import { MOST_FRAMES, openRun, RUN_FLAGS, RUN_HELP } from "./open_run.ts";
import { readOptions, wholeNumber } from "./options.ts";
import { printError } from "./terminal.ts";

export const help = `Find where a program keeps a number that it shows
Usage: inlay find FILE...|DIR --saw N@FRAME... [options]

Prints entries for game.json's "memory" as a JSON array, likeliest first.

  --saw N@FRAME          The value was N after that many frames, as in 000270@240; repeatable
  --fell FRAME           The value fell by one at about that frame, as lives do; repeatable
  --frames N             Play at least this long, which helps the ranking
${RUN_HELP}`;

/**
 * How far either side of a `--fell` frame to search, since memory and screen change at different
 * times.
 */
const SECONDS_BEFORE_FALL = 10;
const SECONDS_AFTER_FALL = 3;
/**
 * Memory is also sampled this many times over the whole run, which helps to rank the candidates.
 */
const SAMPLES = 12;

export async function main(args: string[]): Promise<number> {
  const { positionals: paths, values } = readOptions(args, ["FILE..."], {
    ...RUN_FLAGS,
    saw: { type: "string", multiple: true, default: [] },
    fell: { type: "string", multiple: true, default: [] },
    frames: { type: "string", default: "0" },
  });
  const seen = values.saw.map(parseSighting);
  const falls = values.fell.map((text) => wholeNumber("fell", text, MOST_FRAMES));
  const least = wholeNumber("frames", values.frames, MOST_FRAMES);
  if (seen.length + falls.length === 0) throw new InputError("--saw is missing; see --help");
  const { run, holds } = await openRun(paths, values);
  const { machine } = run;
  const language = await loadVariables(machine.spec.id);

  const windows = falls.sort((a, b) => a - b)
    .map((frame) => framesAround(frame, Math.round(machine.spec.framesPerSecond)));
  const sighted = [...seen.map(({ frame }) => frame), ...windows.flat()];
  const last = Math.max(least, ...sighted);
  const samples = Array.from({ length: SAMPLES }, (_, n) => Math.ceil(last * (n + 1) / SAMPLES));
  const wanted = new Set([...sighted, ...samples]);
  const snapshots = new Map<number, Snapshot>([[0, snapshotOf(machine, language)]]);
  runFrames(run, last, holds, (frame) => {
    run.runFrame(NO_OUTPUTS);
    if (wanted.has(frame + 1)) snapshots.set(frame + 1, snapshotOf(machine, language));
  });

  const at = (frame: number): Snapshot => snapshots.get(frame)!;
  const sightings: Sighting[] = [
    ...seen.sort((a, b) => a.frame - b.frame)
      .map(({ frame, ...number }) => ({ ...number, snapshot: at(frame) })),
    ...windows.map((frames) => ({ snapshots: frames.map(at), change: -1 })),
  ];
  const { counters, others } = await tryPlaces(new Past(run), search(sightings, samples.map(at)), {
    language,
    trend: falls.length > 0 ? "falls" : "rises",
    frame: Math.max(...sighted),
  });
  const rows = [...counters, ...others].map((place) => `\n  ${JSON.stringify(entryOf(place))}`);
  console.log(rows.length > 0 ? `[${rows.join(",")}\n]` : "[]");
  if (rows.length === 0) {
    printError("nothing fits; check each number against inlay run --frames FRAME --png OUT");
  }
  return 0;
}

function parseSighting(text: string): { saw: number; digits?: number; frame: number } {
  const [, number, frame] = text.match(/^(-?\d{1,15}(?:\.\d+)?)@(\d+)$/) ?? [];
  if (!number) throw new InputError(`--saw takes N@FRAME, such as 270@240, not "${text}"`);
  const digits = /^0\d+$/.test(number) ? number.length : undefined;
  return { saw: Number(number), digits, frame: wholeNumber("saw", frame, MOST_FRAMES) };
}

/**
 * Lists the frames to sample around a fall: two a second, so that two quick losses are seen apart.
 */
function framesAround(frame: number, framesPerSecond: number): number[] {
  const length = 2 * (SECONDS_BEFORE_FALL + SECONDS_AFTER_FALL) + 1;
  const first = frame - SECONDS_BEFORE_FALL * framesPerSecond;
  return Array.from({ length }, (_, n) => first + Math.round(n * framesPerSecond / 2))
    .map((each) => Math.max(each, 0));
}

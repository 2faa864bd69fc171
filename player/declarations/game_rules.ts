/**
 * This folder validates game.json, for both the build and the Teach panel. schema.ts checks its
 * shape. This file checks the fields that refer to other things, and fills in the defaults.
 */

import { fieldError, InputError } from "../../emu/errors.ts";
import { parseHold } from "../../emu/headless.ts";
import { keyNames, keysNamed } from "../../emu/keys.ts";
import { MACHINES } from "../../emu/machines.ts";
import { namesIn } from "../run/formula.ts";
import {
  type Cue,
  type Game,
  type Matches,
  MOST_BUTTONS,
  type Pad,
  type Scene,
  type Setting,
  type Values,
  type When,
} from "../run/game.ts";
import { HINT_FIELD } from "../run/hints.ts";
import { plainGame } from "../run/plain_game.ts";
import { fallsIn } from "../run/watch.ts";
import { rangeOf, toPlace } from "./place_rules.ts";
import {
  type GameFile,
  LONGEST_SCENE_FRAMES,
  type SceneEntry,
  type SettingEntry,
} from "./schema.ts";

/** The most values that one formula may read, counting those read through other formulas. */
const MOST_READS = 200;

/** Throws an error about a field unless the condition holds. */
export type Ensure = (condition: boolean, field: string, reason: string) => void;

export function completeGame(file: GameFile, path: string): Game {
  const ensure = ensureFor(path);
  const plain = plainGame(MACHINES[file.machine].spec, file.title);
  const game: Game = {
    ...plain,
    firmware: file.firmware,
    input: file.input ?? plain.input,
    pads: mapValues(file.pads, (pad, name) => completePad(file, pad, `pads.${name}`, ensure)),
    memory: {
      ...plain.memory,
      ...mapValues(file.memory, (_, name) => completeMemory(file, name, path)),
    },
    settings: mapValues(
      file.settings,
      (setting, name) => completeSetting(file, setting, `settings.${name}`, ensure),
    ),
    answers: file.answers?.map(({ keys, ...question }, index) => ({
      ...question,
      chords: keys.map((key) => {
        const { spec } = MACHINES[file.machine];
        const chord = keysNamed(spec, key);
        ensure(
          chord !== undefined,
          `answers.${index}.keys`,
          `the ${spec.name} has no key "${key}"`,
        );
        return chord!;
      }),
    })),
    cues: file.cues.map((cue, index) => completeCue(file, cue, `cues.${index}`, ensure)),
    closeUp: file.closeUp,
    overlay: file.overlay,
    matches: file.matches ?? askedAtStart(file),
    keep: [...file.keep, ...plain.keep],
    score: file.score,
  };
  if (needsInspector(game)) game.inspects = true;
  for (const name in file.memory) checkFormula(game, name, ensure);
  checkScreens(game, file.rotation, ensure);
  checkNames(game, ensure);
  file.matches?.rows.forEach(({ options }, row) =>
    options.forEach(({ settings }, index) =>
      checkSettings(game, settings, `matches.rows.${row}.options.${index}`, ensure)
    )
  );
  game.situations = mapValues(
    file.situations,
    (scene, name) => completeScene(game, scene, path, `situations.${name}`, 0),
  );
  return game;
}

export function completeScene(
  game: Game,
  scene: SceneEntry,
  path: string,
  field: string,
  defaultFrames: number,
): Scene {
  const ensure = ensureFor(path);
  checkSettings(game, scene.settings, field, ensure);
  const holds = aboutField(
    path,
    `${field}.keys`,
    () => scene.keys.flatMap((key) => parseHold(MACHINES[game.machine].spec, key)),
  );
  const frames = scene.frames ?? Math.max(defaultFrames, ...holds.map(({ up }) => up + 1));
  ensure(
    frames <= LONGEST_SCENE_FRAMES,
    `${field}.keys`,
    `must end by frame ${LONGEST_SCENE_FRAMES - 1}`,
  );
  return { settings: scene.settings, seed: scene.seed, holds, frames };
}

function checkSettings(game: Game, settings: Values, field: string, ensure: Ensure): void {
  for (const [name, value] of Object.entries(settings)) {
    const at = `${field}.settings.${name}`;
    ensure(Object.hasOwn(game.settings, name), at, "is not one of the settings");
    const { min, max } = game.settings[name];
    ensure(value >= min && value <= max, at, `must be from ${min} to ${max}`);
  }
}

/** `askAtStart` is short for matches that differ in one setting. */
function askedAtStart({ settings }: GameFile): Matches | undefined {
  const [name, asked] = Object.entries(settings).find(([, { askAtStart }]) => askAtStart) ?? [];
  if (!name || !asked?.options) return undefined;
  const options = asked.options.map(({ label, value }) => ({ label, settings: { [name]: value } }));
  return { heading: asked.label, rows: [{ options }] };
}

export function ensureFor(path: string): Ensure {
  return (condition, field, reason) => {
    if (!condition) throw fieldError(path, field, reason);
  };
}

/** Runs `read`, and adds the file and the field to any `InputError` that it throws. */
function aboutField<Result>(path: string, field: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? fieldError(path, field, error.message) : error;
  }
}

function completeMemory(
  file: GameFile,
  name: string,
  path: string,
): Game["memory"][string] {
  const [ensure, field] = [ensureFor(path), `memory.${name}`];
  const { value, default: replaces, ...place } = file.memory[name];
  const isKept = file.keep.includes(name);
  ensure(replaces === undefined || isKept, `${field}.default`, "is only for a value in keep");
  if (value === undefined) {
    const isPlaced = place.address !== undefined || place.variable !== undefined;
    ensure(isPlaced, field, "needs either an address or a variable, or else a value");
    return {
      ...toPlace(file.machine, place, field, ensure),
      ...replaces !== undefined && { replaces },
    };
  }
  const [other] = Object.keys(place);
  ensure(other === undefined, `${field}.${other}`, "does not go with a value");
  ensure(
    !isKept,
    `keep.${file.keep.indexOf(name)}`,
    `"${name}" is arithmetic, so it cannot be set`,
  );
  aboutField(path, `${field}.value`, () => namesIn(value));
  return { value };
}

/**
 * Checks a formula's names. The limit on reads catches loops, and formulas that would slow every
 * frame.
 */
function checkFormula(game: Game, name: string, ensure: Ensure): void {
  const field = `memory.${name}.value`;
  const places: Game["memory"] = { ...game.memory, ...game.settings };
  const reads = [name];
  for (const each of reads) {
    ensure(Object.hasOwn(places, each), field, `"${each}" is not in memory or settings`);
    const place = places[each];
    const names = "value" in place ? namesIn(place.value) : [];
    ensure(!names.includes(name), field, "depends on itself");
    reads.push(...names);
    ensure(reads.length <= MOST_READS, field, "depends on a loop, or on too many values");
  }
}

function needsInspector(game: Game): boolean {
  const isPlain = (place: Game["memory"][string]): boolean =>
    "address" in place && (place.format ?? "binary") === "binary" && !("replaces" in place);
  return !Object.values({ ...game.memory, ...game.settings }).every(isPlain) ||
    game.cues.some(({ text, picture }) => text ?? picture) || game.answers !== undefined ||
    fallsIn(game).length > 0;
}

function checkScreens(game: Game, rotation: number | undefined, ensure: Ensure): void {
  const { width, height } = MACHINES[game.machine].spec.picture;
  const [across, down] = (rotation ?? 0) % 180 ? [height, width] : [width, height];
  for (const list of ["cues", "answers"] as const) {
    game[list]?.forEach(({ text, picture }, index) => {
      const field = `${list}.${index}`;
      ensure(list === "cues" || Boolean(text ?? picture), field, "needs a text or a picture");
      ensure(
        !picture || picture.x + picture.width <= across && picture.y + picture.height <= down,
        `${field}.picture`,
        `must lie within the picture, which is ${across} by ${down}`,
      );
    });
  }
}

function completeSetting(
  file: GameFile,
  entry: SettingEntry,
  field: string,
  ensure: Ensure,
): Setting {
  const place = toPlace(file.machine, entry, field, ensure);
  const bytes = "address" in place ? place.bytes : undefined;
  const [least, largest] = rangeOf(place);
  const offered = entry.options?.map((option) => option.value);
  const min = entry.min ?? (offered ? Math.min(...offered) : least);
  const max = entry.max ?? (offered ? Math.max(...offered) : largest);
  const inRange = (value: number): boolean => value >= min && value <= max;
  ensure(min <= max, `${field}.min`, `must be at most ${max}`);
  ensure(min >= least, `${field}.min`, `must be at least ${least}`);
  ensure(max <= largest, `${field}.max`, `does not fit in ${bytes} byte(s)`);
  ensure(max < Infinity, `${field}.max`, "is needed for a variable");
  ensure(inRange(entry.default), `${field}.default`, `must be from ${min} to ${max}`);
  ensure(offered?.every(inRange) ?? true, `${field}.options`, `must be from ${min} to ${max}`);
  ensure(offered?.includes(entry.default) ?? true, `${field}.default`, "is not one of the options");
  ensure(!entry.askAtStart || offered !== undefined, `${field}.askAtStart`, "needs options");
  const { default: fallback, fair } = entry;
  return { ...place, default: fallback, min, max, fair };
}

/** Returns the machine's own name for a key. */
function knownKey(file: GameFile, key: string, field: string, ensure: Ensure): string {
  const { spec } = MACHINES[file.machine];
  const name = key.toUpperCase();
  ensure(keyNames(spec).includes(name), field, `the ${spec.name} has no key "${key}"`);
  return name;
}

function completeCue(file: GameFile, cue: Cue, field: string, ensure: Ensure): Cue {
  ensure(!cue.again || cue.over !== undefined, `${field}.again`, 'goes only with "over"');
  if (typeof cue.again !== "object") return cue;
  const known = (key: string): string => knownKey(file, key, `${field}.again`, ensure);
  const { yes, no, start } = cue.again;
  return { ...cue, again: { yes: known(yes), no: no && known(no), start: start?.map(known) } };
}

function completePad(file: GameFile, pad: Pad, field: string, ensure: Ensure): Pad {
  const known = (key: string, at: string): string => knownKey(file, key, `${field}.${at}`, ensure);
  const knownButtons = (list: Pad["buttons"], at: string): Pad["buttons"] =>
    list.map((button, n) => ({ ...button, key: known(button.key, `${at}.${n}.key`) }));
  const { directions, buttons } = pad;
  ensure(
    !pad.more?.length || buttons.length < MOST_BUTTONS,
    `${field}.buttons`,
    'only five fit beside the button that opens "more"',
  );
  ensure(directions !== undefined || buttons.length > 0, field, "needs directions or buttons");
  const { up, down, left, right } = directions ?? {};
  ensure(
    !directions || !!(up || left) && !up === !down && !left === !right,
    `${field}.directions`,
    "must be up and down, left and right, or all four",
  );
  const ways = Object.entries(directions ?? {})
    .map(([way, key]) => [way, known(key, `directions.${way}`)]);
  return {
    directions: directions && Object.fromEntries(ways),
    ...pad.diagonals && { diagonals: true },
    ...pad.playerTwo &&
      { playerTwo: completePad(file, pad.playerTwo, `${field}.playerTwo`, ensure) },
    buttons: knownButtons(buttons, "buttons"),
    ...pad.more?.length && { more: knownButtons(pad.more, "more") },
    ...pad.grows && { grows: true },
    ...pad.idle && { idle: pad.idle.map((key, n) => known(key, `idle.${n}`)) },
  };
}

function checkNames(game: Game, ensure: Ensure): void {
  const among = (names: object, what: string) => (name: string | undefined, field: string) =>
    ensure(name === undefined || Object.hasOwn(names, name), field, `"${name}" is not in ${what}`);
  const inMemory = among(game.memory, "memory");
  const readable = among({ ...game.memory, ...game.settings }, "memory or settings");

  for (const name of Object.keys(game.settings)) {
    ensure(!Object.hasOwn(game.memory, name), `settings.${name}`, "has a name that memory has too");
  }
  const checkWhen = (when: When | undefined, field: string): void => {
    for (const name in when) readable(name, field);
  };
  const checkFields = (words: string | undefined, field: string): void => {
    for (const [, name] of words?.matchAll(HINT_FIELD) ?? []) readable(name, field);
  };
  game.cues.forEach((cue, index) => {
    checkWhen(cue.when, `cues.${index}.when`);
    checkFields(cue.hint, `cues.${index}.hint`);
    readable(cue.page, `cues.${index}.page`);
    among(game.pads, "pads")(cue.pad, `cues.${index}.pad`);
  });
  game.overlay?.forEach((item, index) => {
    const field = `overlay.${index}`;
    ensure(Boolean(item.shape ?? item.text), field, "needs a shape or a text");
    ensure(!item.shape || Boolean(item.width && item.height), field, "needs a width and a height");
    checkWhen(item.when, `${field}.when`);
    checkFields(item.text, `${field}.text`);
    for (const axis of ["x", "y"] as const) {
      const place = item[axis];
      if (typeof place !== "number") readable(place.of, `${field}.${axis}.of`);
    }
  });
  checkWhen(game.closeUp?.when, "closeUp.when");
  game.closeUp?.follow.forEach((place, index) => {
    if (typeof place !== "number") readable(place.of, `closeUp.follow.${index}.of`);
  });
  game.keep.forEach((name, index) => inMemory(name, `keep.${index}`));
  inMemory(game.score?.current, "score.current");
  inMemory(game.score?.best, "score.best");
  inMemory(game.score?.seed, "score.seed");
  among(game.settings, "settings")(game.score?.seedSetting, "score.seedSetting");
}

function mapValues<Key extends string, From, To>(
  record: Record<Key, From>,
  change: (value: From, key: string) => To,
): Record<Key, To> {
  const entries = Object.entries<From>(record).map(([key, value]) => [key, change(value, key)]);
  return Object.fromEntries(entries);
}

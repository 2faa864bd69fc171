/** The shapes of game.json and site.json. docs/adding-a-game.md explains each field. */

import * as v from "valibot";
import { MACHINE_IDS } from "../emu/machines.ts";

const text = v.pipe(v.string(), v.nonEmpty("must not be empty"));
const whole = (min: number, max: number) =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
const value = whole(0, 256 ** 6 - 1);
const name = v.pipe(
  v.string(),
  v.regex(/^[a-zA-Z][\w-]*$/, "must be a letter, then letters, digits, _ or -"),
);
const fileName = v.pipe(
  v.string(),
  v.regex(/^[^./\\][^/\\]*$/, "must be a file's name, with no folder"),
);
const named = <Entry extends v.GenericSchema>(entry: Entry) =>
  v.optional(v.record(name, entry), {});
const listOf = <Entry extends v.GenericSchema>(entry: Entry) => v.optional(v.array(entry), []);

const place = {
  address: v.pipe(
    v.string(),
    v.regex(/^0x[0-9a-fA-F]{1,5}$/, 'must be hexadecimal, such as "0x0215"'),
  ),
  bytes: v.optional(whole(1, 6), 1),
};

const scene = {
  settings: named(value),
  seed: v.optional(whole(0, 2 ** 32 - 1)),
  keys: listOf(text),
  frames: v.optional(whole(0, 100_000)),
};

const setting = v.strictObject({
  ...place,
  label: text,
  help: v.optional(text),
  default: value,
  min: v.optional(value),
  max: v.optional(value),
  options: v.optional(v.pipe(v.array(v.strictObject({ value, label: text })), v.minLength(2))),
  askAtStart: v.optional(v.boolean()),
  fair: v.optional(v.boolean()),
});

const pad = v.strictObject({
  directions: v.optional(v.strictObject({ up: text, down: text, left: text, right: text })),
  buttons: v.optional(
    v.pipe(v.array(v.strictObject({ key: text, label: text })), v.maxLength(6)),
    [],
  ),
});

const cue = v.strictObject({
  when: v.record(
    name,
    v.union(
      [value, v.array(value), v.strictObject({ min: v.optional(value), max: v.optional(value) })],
      "must be a number, a list of numbers, or min and max",
    ),
  ),
  hint: v.optional(text),
  section: v.optional(text),
  pad: v.optional(name),
  pace: v.optional(v.picklist(["fast", "real"])),
});

export const gameSchema = v.strictObject({
  $schema: v.optional(v.string()),
  title: text,
  tagline: v.optional(text),
  description: v.optional(text),
  credits: listOf(v.strictObject({ role: text, name: text, year: v.optional(whole(1900, 2200)) })),
  notice: v.optional(text),
  machine: v.picklist(MACHINE_IDS),
  program: fileName,
  start: v.optional(text),
  downloads: listOf(v.strictObject({
    file: fileName,
    format: v.picklist(["program", "listing", "disc"]),
    name: v.optional(text),
    label: text,
  })),
  input: v.optional(v.strictObject({ holdFrames: whole(1, 60), gapFrames: whole(0, 60) })),
  pads: named(pad),
  memory: named(v.strictObject(place)),
  settings: named(setting),
  cues: listOf(cue),
  keep: listOf(name),
  score: v.optional(v.strictObject({
    current: name,
    best: v.optional(name),
    seed: v.optional(name),
    seedSetting: v.optional(name),
    unit: v.optional(text),
  })),
  situations: named(v.strictObject(scene)),
  poster: v.optional(v.strictObject(scene), {}),
  figures: named(v.strictObject({
    ...scene,
    labels: listOf(v.strictObject({ x: whole(0, 1023), y: whole(0, 1023), text })),
  })),
  texts: named(v.strictObject({
    file: fileName,
    columns: whole(16, 85),
    firstLine: whole(1, 65_000),
    ink: whole(0, 127),
    paper: whole(0, 127),
    headingInk: v.optional(whole(0, 127)),
  })),
});

export type GameFile = v.InferOutput<typeof gameSchema>;
export type SceneEntry = GameFile["poster"];
export type SettingEntry = v.InferOutput<typeof setting>;

const colour = v.optional(
  v.pipe(v.string(), v.regex(/^#[0-9a-fA-F]{6}$/, 'must be a colour such as "#e8472b"')),
);

export const siteSchema = v.strictObject({
  $schema: v.optional(v.string()),
  title: v.optional(text, "Inlay"),
  tagline: v.optional(text, "Old games, with the instructions left in"),
  description: v.optional(
    text,
    "Each game has one page: its manual beside the running machine. Read, play by touch, and take it offline.",
  ),
  colours: v.optional(v.strictObject({ site: colour, vip: colour, cpc: colour, sam: colour }), {}),
  order: listOf(text),
});

export type SiteFile = v.InferOutput<typeof siteSchema>;

/** The shapes of game.json and site.json. docs/game-json.md explains each field. */

import * as v from "valibot";
import { STATED_FIELDS } from "../../emu/chip8/stated.ts";
import { byMachine, MACHINE_IDS } from "../../emu/machines.ts";
import { MOST_BUTTONS } from "../run/game.ts";

export const LONGEST_SCENE_FRAMES = 100_000;
export const TITLE_POSTER = "title";

const text = v.pipe(v.string(), v.regex(/\S/, "must not be empty"));
const whole = (min: number, max: number) => {
  const range = `must be a whole number from ${min} to ${max}`;
  return v.pipe(v.number(), v.integer(range), v.minValue(min, range), v.maxValue(max, range));
};
const value = whole(0, 256 ** 6 - 1);
const between = (min: number, max: number) => {
  const range = `must be from ${min} to ${max}`;
  return v.pipe(v.number(), v.minValue(min, range), v.maxValue(max, range));
};
const factor = between(-1e9, 1e9);
const year = whole(1900, 2200);
const webAddress = v.pipe(v.string(), v.regex(/^https?:\/\/\S+$/, "must start with https://"));
const name = v.pipe(
  v.string(),
  v.regex(/^[a-zA-Z][\w-]*$/, "must be a letter, then letters, digits, _ or -"),
);
const fileName = v.pipe(
  v.string(),
  v.regex(/^[^./\\][^/\\]*$/, "must be a file's name, with no folder"),
);
const downloadName = v.pipe(
  v.string(),
  v.regex(
    /^\w([\w .()-]{0,98}[\w)])?$/,
    "must be up to 100 letters, digits, spaces and . _ - ( ), and start with a letter or digit",
  ),
);
/** Adds a description, which code editors show beside the field. */
const about = <Schema extends v.GenericSchema>(words: string, schema: Schema) =>
  v.pipe(schema, v.description(words));
const named = <Entry extends v.GenericSchema>(entry: Entry) =>
  v.optional(v.record(name, entry), {});
const listOf = <Entry extends v.GenericSchema>(entry: Entry) => v.optional(v.array(entry), []);

const colour = v.optional(
  v.pipe(v.string(), v.regex(/^#[0-9a-fA-F]{6}$/, 'must be a colour such as "#e8472b"')),
);

const place = {
  address: v.optional(v.pipe(
    v.string(),
    v.regex(/^0x[0-9a-fA-F]{1,5}$/, 'must be hexadecimal, such as "0x0215"'),
  )),
  bytes: about("How many bytes it takes. Default: 1", v.optional(whole(1, 12))),
  bank: about("The bank of RAM that it is in, if not always paged in", v.optional(whole(0, 255))),
  format: about(
    "binary (the default), bcd (two digits a byte), digits (one a byte) or text",
    v.optional(v.picklist(["binary", "bcd", "digits", "text"])),
  ),
  order: about(
    "Default: low-first for binary and bcd, high-first for digits and text",
    v.optional(v.picklist(["low-first", "high-first"])),
  ),
  zero: about("The character code of 0 in text. Default: 48", v.optional(whole(0, 246))),
  variable: about("In place of an address: a BASIC variable, or V0 to VF", v.optional(text)),
  times: about("What is stored is multiplied by this", v.optional(factor)),
  plus: about("This is then added", v.optional(factor)),
};

const memoryEntry = v.strictObject({
  ...place,
  value: about('In place of an address: arithmetic such as "q / 5 - 1"', v.optional(text)),
  default: about("For a kept value: the number that the program starts it at", v.optional(value)),
});

const picture = about(
  "A part of the picture that must look as it did when the Teach panel took it",
  v.optional(v.strictObject({
    x: whole(0, 1023),
    y: whole(0, 1023),
    width: whole(1, 1024),
    height: whole(1, 1024),
    digest: v.pipe(v.string(), v.regex(/^[\dA-F]{8}$/, "must be eight hexadecimal capitals")),
  })),
);

const scene = {
  settings: named(value),
  seed: v.optional(whole(0, 2 ** 32 - 1)),
  keys: about('Keys to hold between two frames, such as "SPACE@50-55"', listOf(text)),
  frames: about("How long the game runs first", v.optional(whole(0, LONGEST_SCENE_FRAMES))),
};

const setting = v.strictObject({
  ...place,
  label: text,
  help: v.optional(text),
  default: value,
  min: v.optional(value),
  max: v.optional(value),
  options: v.optional(
    v.pipe(v.array(v.strictObject({ value, label: text })), v.minLength(2, "needs at least two")),
  ),
  askAtStart: about("Offer the options before play", v.optional(v.boolean())),
  fair: about("May be changed without giving up the high score", v.optional(v.boolean())),
});

const playerKeys = v.strictObject({
  directions: v.optional(
    v.partial(v.strictObject({ up: text, down: text, left: text, right: text })),
  ),
  buttons: v.optional(
    v.pipe(
      v.array(v.strictObject({
        key: text,
        label: text,
        minor: about("Draw it small and grey, under the others", v.optional(v.boolean())),
      })),
      v.maxLength(MOST_BUTTONS, "only six fit on a pad"),
    ),
    [],
  ),
  idle: about("Keys that do nothing on this pad, and are drawn dim", v.optional(v.array(text))),
});

const pad = v.strictObject({
  ...playerKeys.entries,
  diagonals: v.optional(v.boolean()),
  playerTwo: v.optional(playerKeys),
  more: about(
    "Keys that are seldom needed, and are one tap away",
    v.optional(v.array(v.strictObject({ key: text, label: text }))),
  ),
  grows: about("The pad gains any key that the program is seen to read", v.optional(v.boolean())),
});

const when = v.record(
  name,
  v.union(
    [
      v.number(),
      v.array(v.number()),
      v.strictObject({ min: v.optional(v.number()), max: v.optional(v.number()) }),
      v.strictObject({ fallsTo: v.number() }),
    ],
    "must be a number, a list of numbers, min and max, or fallsTo",
  ),
);

const cue = v.strictObject({
  when: v.optional(when, {}),
  text: about("Words that must be on the screen, in one row", v.optional(text)),
  picture,
  hint: about("One line by the pad. {name} is a value from memory", v.optional(text)),
  section: about("The manual's heading to mark, in lower case with hyphens", v.optional(text)),
  page: about("The value that says which page of the section's text is shown", v.optional(name)),
  pad: v.optional(name),
  pace: about("Always fast-forward, or never", v.optional(v.picklist(["fast", "real"]))),
  waits: about("Nothing is lost by leaving the game here", v.optional(v.boolean())),
  over: about('Ends the round, with an outcome such as "Caught"', v.optional(text)),
  won: about("Whether that outcome is a win", v.optional(v.boolean())),
  again: about(
    "The last screen asks whether to play again: true for any key, or the keys for yes, for no and to start",
    v.optional(v.union(
      [
        v.literal(true),
        v.strictObject({ yes: text, no: v.optional(text), start: v.optional(v.array(text)) }),
      ],
      'must be true, or name a "yes" key',
    )),
  ),
  side: about("Whose turn it is, so that the game can be played by message", v.optional(text)),
});

const pixels = between(-1024, 1024);

const coordinate = v.union([
  pixels,
  v.strictObject({
    of: about("A value from memory: floor(of / divide) % modulo * times + plus", name),
    divide: v.optional(whole(1, 2 ** 32)),
    modulo: v.optional(whole(1, 2 ** 32)),
    times: v.optional(pixels),
    plus: v.optional(between(-(2 ** 32), 2 ** 32)),
  }),
], 'must be a number of pixels, or say which value it is "of"');

const overlayItem = v.strictObject({
  x: about("The left edge, in the picture's pixels", coordinate),
  y: about("The top edge, in the picture's pixels", coordinate),
  width: v.optional(between(0, 1024)),
  height: v.optional(between(0, 1024)),
  shape: v.optional(v.picklist(["box", "ring", "dot", "tint"])),
  text: about("A word or two. {name} is a value from memory", v.optional(text)),
  textAt: v.optional(v.picklist(["centre", "above", "below", "left", "right"])),
  colour,
  when: v.optional(when),
  seconds: about("How long it stays once its condition holds", v.optional(between(0.1, 600))),
});

const upToThree = <Entry extends v.GenericSchema>(entry: Entry) =>
  v.pipe(v.array(entry), v.minLength(1, "needs at least one"), v.maxLength(3, "only three fit"));

const matches = v.strictObject({
  heading: text,
  text: about("A line of rules under the heading", v.optional(text)),
  rows: upToThree(v.strictObject({
    label: v.optional(text),
    options: upToThree(v.strictObject({
      label: text,
      settings: named(value),
      suggested: about("Play starts this one for a newcomer", v.optional(v.boolean())),
    })),
  })),
});

const closeUp = v.strictObject({
  width: about("The least width that stays in view, in the picture's pixels", between(8, 1024)),
  follow: about(
    "Horizontal positions to keep in view, the most important first",
    v.pipe(v.array(coordinate), v.minLength(1, "needs at least one")),
  ),
  when: v.optional(when),
});

export const gameSchema = v.strictObject({
  $schema: v.optional(v.string()),
  title: text,
  tagline: about("One line under the title", v.optional(text)),
  author: about("Who made the game, for the home page and the credits", v.optional(text)),
  year: v.optional(year),
  formerly: about(
    "Earlier names of the game's folder, from which links and saves follow",
    v.optional(v.array(text)),
  ),
  tags: about('Words to find it by, such as "puzzle"', listOf(text)),
  description: about("For search engines and link previews", v.optional(text)),
  credits: listOf(
    v.strictObject({ role: text, name: text, year: v.optional(year), url: v.optional(webAddress) }),
  ),
  notice: about("A sentence under the credits, such as the licence", v.optional(text)),
  machine: v.picklist(MACHINE_IDS),
  ...STATED_FIELDS,
  program: about("A listing, assembler source, program, disc or snapshot in this folder", fileName),
  otherDiscs: about(
    "The game's further discs or sides, in order. The program is the first",
    v.optional(v.pipe(v.array(fileName), v.maxLength(15, "holds at most 15"))),
  ),
  start: about("The file to start from a disc", v.optional(text)),
  answers: about(
    "Keys that answer a loader's questions before play",
    v.optional(v.pipe(
      v.array(v.strictObject({
        text: about("Words of the question, in one row of the screen", v.optional(text)),
        picture,
        keys: about(
          'Such as ["N", "RETURN"]',
          v.pipe(v.array(text), v.maxLength(40, "holds at most 40")),
        ),
      })),
      v.maxLength(12, "holds at most 12"),
    )),
  ),
  firmware: about(
    "Set this if the program needs the genuine ROMs that site.json names",
    v.optional(v.literal("genuine")),
  ),
  downloads: listOf(v.strictObject({
    file: downloadName,
    format: v.picklist(["program", "listing", "disc", "tape", "proof", "file"]),
    name: about("What the program is called on a disc or tape", v.optional(text)),
    label: text,
  })),
  input: about(
    "The least length of a key press, and of the gap after it",
    v.optional(v.strictObject({ holdFrames: whole(1, 60), gapFrames: whole(0, 60) })),
  ),
  pads: about("Touch pads. The first is the default; with none, the keyboard is shown", named(pad)),
  memory: about("Named values that cues, keep and score refer to", named(memoryEntry)),
  settings: about("Values that the reader can change, poked as the program starts", named(setting)),
  cues: about(
    "Conditions on memory and on the screen. The first that holds applies",
    listOf(cue),
  ),
  overlay: about("Labels and markers over the live screen", v.optional(v.array(overlayItem))),
  matches: about("A choice of settings that opens each round", v.optional(matches)),
  closeUp: about("A closer view for an upright phone in full window", v.optional(closeUp)),
  keep: about("The memory values that last between visits", listOf(name)),
  score: v.optional(v.strictObject({
    current: name,
    best: v.optional(name),
    seed: v.optional(name),
    seedSetting: v.optional(name),
    daily: about(
      "The seeds for today's course, where not all will do",
      v.optional(v.strictObject({ min: value, max: value })),
    ),
    unit: v.optional(text),
  })),
  situations: about("Starting points for the manual's #try= links", named(v.strictObject(scene))),
  poster: about(
    `When to take the game's picture; or a picture in this folder, or "${TITLE_POSTER}"`,
    v.optional(
      v.union([v.strictObject(scene), fileName], "must be a scene, or a picture's name"),
      {},
    ),
  ),
  imported: about(
    "How inlay new knows this game again",
    v.optional(v.strictObject({ file: v.string(), digest: text })),
  ),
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
export type MemoryEntry = GameFile["memory"][string];
export type PlaceEntry = Omit<MemoryEntry, "value" | "default">;
export type SceneEntry = GameFile["situations"][string];
export type SettingEntry = v.InferOutput<typeof setting>;

export const siteSchema = v.strictObject({
  $schema: v.optional(v.string()),
  title: v.optional(text, "Inlay"),
  tagline: v.optional(text, "Old games, with the instructions left in"),
  description: v.optional(
    text,
    "Each game has one page: its manual beside the running machine. Read, play by touch, and take it offline.",
  ),
  colours: v.optional(v.strictObject({ site: colour, ...byMachine(() => colour) }), {}),
  roms: about("Genuine ROM files, or zips of them, to publish with the site", listOf(text)),
  order: about("The folders of the games that come first. The rest follow by title", listOf(text)),
});

export type SiteFile = v.InferOutput<typeof siteSchema>;

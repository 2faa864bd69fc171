/**
 * A lesson is a function that edits game.json and manual.md. This file has one for each thing that
 * the user can teach.
 */

import { parse } from "jsonc-parser";
import { InputError } from "../../emu/errors.ts";
import { hyphenated } from "../../emu/files/hyphenated.ts";
import { escapeMarkdown, escapeMarks } from "../../emu/files/write_markdown.ts";
import { entryOf } from "../../emu/values/entry.ts";
import type { Place } from "../../emu/values/place.ts";
import type { GameFile } from "../declarations/schema.ts";
import type { Cue, Game } from "../run/game.ts";
import { insertItem, type Path, removeField, setField } from "./json_edits.ts";
import type { Texts } from "./notebook.ts";
import type { WrittenAnswer, WrittenScene } from "./scenes.ts";
import type { Sign } from "./signs.ts";

export type Lesson = (texts: Texts) => Texts;
export type WrittenCue = Partial<Cue>;
export type Label = GameFile["figures"][string]["labels"][number];

/**
 * The names for the lives in game.json's `memory`. The second name is used if the game already has
 * a setting called `lives`.
 */
const LIVES_NAMES = ["lives", "livesLeft"];
/**
 * The lives hint is hidden above this number. A larger value means that the byte has wrapped below
 * 0 or is being used for something else.
 */
const MOST_LIVES = 99;
/**
 * The poster is taken this many frames after the start-up answers, which gives the game time to
 * draw its first screen.
 */
const POSTER_FRAMES = 100;

export function declaredIn(
  { gameJson }: Texts,
): Partial<Omit<GameFile, "cues">> & { cues?: WrittenCue[] } {
  return parse(gameJson, [], { allowTrailingComma: true });
}

export function livesName({ memory }: Pick<Game, "memory">): string | undefined {
  return LIVES_NAMES.find((name) => Object.hasOwn(memory, name));
}

export function scoreLesson(place: Place): Lesson {
  return (texts) => {
    const { score, settings = {} } = declaredIn(texts);
    const name = score?.current ?? freeName("score", settings);
    return inOrder(set(["memory", name], entryOf(place)), set(["score", "current"], name))(texts);
  };
}

/** Declares the lives, and adds a hint that shows their number unless some hint already does. */
export function livesLesson(place: Place): Lesson {
  return (texts) => {
    const { settings = {}, cues = [] } = declaredIn(texts);
    const name = LIVES_NAMES.find((each) => !Object.hasOwn(settings, each))!;
    const declared = set(["memory", name], entryOf(place))(texts);
    if (cues.some(({ hint }) => hint?.includes(`{${name}}`))) return declared;
    const when = { [name]: { min: 1, max: MOST_LIVES } };
    return cueLesson({ when }, { hint: `{${name}} {${name}:life|lives} left` })(declared);
  };
}

/**
 * Adds fields to the cue that has this sign. If no cue has it, a new cue is inserted in the order
 * given by `rankOf`.
 */
export function cueLesson(sign: Sign, fields: Omit<WrittenCue, keyof Sign>): Lesson {
  return (texts) => {
    const { cues = [] } = declaredIn(texts);
    const signOf = ({ text, picture, when = {} }: Sign): string =>
      JSON.stringify([text, picture, when]);
    const sameIndex = cues.findIndex((cue) => signOf(cue) === signOf(sign));
    if (sameIndex >= 0) {
      const changes = Object.entries(fields).map(([name, value]) =>
        set(["cues", sameIndex, name], value)
      );
      return inOrder(...changes)(texts);
    }
    const cue = { ...sign, ...fields };
    const broader = cues.findIndex((other) => rankOf(other) > rankOf(cue));
    const index = broader < 0 ? cues.length : broader;
    return { ...texts, gameJson: insertItem(texts.gameJson, ["cues"], index, cue) };
  };
}

/**
 * Ranks a cue from narrowest (0) to broadest. Only the first matching cue applies, so narrower cues
 * must come first.
 */
function rankOf({ over, text, picture, when = {} }: WrittenCue): number {
  const conditions = Object.values(when);
  if (over) return 0;
  if (text || picture) return 1;
  if (conditions.some((condition) => typeof condition === "number")) return 2;
  return conditions.length > 0 ? 3 : 4;
}

/** Adds a passage to the end of the manual. */
export function passageLesson(heading: string, words: string): Lesson {
  return append(`## ${escapeMarkdown(heading)}\n\n${escapeMarkdown(words)}`);
}

export function situationLesson(title: string, scene: WrittenScene): Lesson {
  return (texts) => {
    const name = freeName(nameFor(title, "start"), declaredIn(texts).situations);
    return inOrder(
      set(["situations", name], scene),
      appendUnder("Try it", `[${escapeMarks(title)}](#try=${name})`),
    )(texts);
  };
}

export function figureLesson(scene: WrittenScene, labels: Label[]): Lesson {
  return (texts) => {
    const name = freeName("screen", declaredIn(texts).figures);
    return inOrder(
      set(["figures", name], { ...scene, labels }),
      appendUnder("The screen", `![The game’s screen, with its parts numbered](figure:${name})`),
    )(texts);
  };
}

export function posterLesson(scene: WrittenScene): Lesson {
  return set(["poster"], scene);
}

/**
 * Adds start-up answers. Scenes count their frames from the last answer, so new answers would break
 * existing scenes. This therefore throws if there are situations or figures, and resets the poster.
 */
export function answersLesson(added: WrittenAnswer[]): Lesson {
  return (texts) => {
    const { answers = [], situations, figures, poster } = declaredIn(texts);
    if (Object.keys({ ...situations, ...figures }).length > 0) {
      throw new InputError(
        "each “Try it” and figure begins at the old start. Remove them under Extras first",
      );
    }
    const gameJson = added.reduce(
      (text, answer, index) => insertItem(text, ["answers"], answers.length + index, answer),
      texts.gameJson,
    );
    const answered = { ...texts, gameJson };
    return typeof poster === "object"
      ? posterLesson({ frames: POSTER_FRAMES })(answered)
      : answered;
  };
}

/**
 * Removes a field. For a situation or a figure, it also removes the manual's paragraph that links
 * to it.
 */
export function removalLesson(path: Path): Lesson {
  return (texts) => {
    const [field, name] = path;
    const { score, situations, figures } = declaredIn(texts);
    if (field === "answers" && Object.keys({ ...situations, ...figures }).length > 0) {
      throw new InputError("each “Try it” and figure begins after these keys. Remove them first");
    }
    let gameJson = removeField(texts.gameJson, path);
    if (field === "memory" && score?.current === name) gameJson = removeField(gameJson, ["score"]);
    const scheme = { situations: "#try=", figures: "figure:" }[field];
    const paragraph = new RegExp(
      String.raw`(\r?\n){0,2}^!?\[(\\.|[^\]\\])*\]\(${scheme}${name}\)$`,
      "gm",
    );
    return { gameJson, manual: scheme ? texts.manual.replace(paragraph, "") : texts.manual };
  };
}

export function inOrder(...lessons: Lesson[]): Lesson {
  return (texts) => lessons.reduce((taught, lesson) => lesson(taught), texts);
}

function set(path: Path, value: unknown): Lesson {
  return (texts) => ({ ...texts, gameJson: setField(texts.gameJson, path, value) });
}

function append(markdown: string): Lesson {
  return (texts) => ({ ...texts, manual: joined(texts.manual, markdown, "") });
}

/** Appends to the section with that heading, and adds the section if the manual lacks it. */
function appendUnder(heading: string, markdown: string): Lesson {
  return (texts) => {
    const { manual } = texts;
    const start = manual.search(new RegExp(`^## ${heading}[ \t]*$`, "im"));
    if (start < 0) return append(`## ${heading}\n\n${markdown}`)(texts);
    const length = manual.slice(start + 1).search(/[\r\n](?:#{1,6} |```|~~~)/);
    const end = length < 0 ? manual.length : start + length + 2;
    return { ...texts, manual: joined(manual.slice(0, end), markdown, manual.slice(end)) };
  };
}

function joined(before: string, markdown: string, after: string): string {
  const lineEnd = before.match(/\r\n?/)?.[0] ?? "\n";
  const parts = [before.trimEnd(), markdown.replaceAll("\n", lineEnd), after].filter(Boolean);
  return parts.join(lineEnd + lineEnd) + (after ? "" : lineEnd);
}

function nameFor(title: string, fallback: string): string {
  return hyphenated(title)?.match(/^[a-z][a-z\d-]*$/)?.[0] ?? fallback;
}

function freeName(wanted: string, taken: object = {}): string {
  let name = wanted;
  // `in` also skips names such as "constructor", which every object has and game.json refuses.
  for (let count = 2; name in taken || name === "prototype"; count++) name = `${wanted}${count}`;
  return name;
}

/**
 * A game's published editions, in its folder's `editions/`. Links name them, so that a change to
 * the game does not change what a link plays. docs/formats.md gives the format.
 */

import { Buffer } from "node:buffer";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { InputError } from "../../emu/errors.ts";
import type { Media } from "../../emu/machine.ts";
import { reasonOf } from "../../player/notices.ts";
import { placesReadBy } from "../../player/run/formula.ts";
import type { Game } from "../../player/run/game.ts";
import { digest } from "../build/output.ts";
import { writeAtomically } from "../build/write_atomically.ts";
import type { GameFolder } from "./games.ts";
import { aboutFile } from "./read_file.ts";

const EDITION_VERSION = 1;
const FOLDER = "editions";
const FILE_NAME = /^(\d+)-([0-9a-f]+)\.json$/;
const ID_LENGTH = 6;
const REMEDY = "take it from version control, or delete it and lose its links";

export interface Edition {
  /** The edition's position in the order of publication, from 1. */
  number: number;
  id: string;
  game: Game;
  media: Media;
  source?: string;
}

export interface Editions {
  /** Oldest first, with the folder's present game among them. */
  all: Edition[];
  present: Edition;
  /** Whether the present edition already has a file. */
  isRecorded: boolean;
}

type Content = Omit<Edition, "number" | "id">;

export function editionsOf(folder: GameFolder): Editions {
  const recorded = editionFiles(folder.dir).filter(({ path }) => !isEmpty(path))
    .map(({ path, number, id }) => ({ number, id, ...readEdition(path) }));
  const { game, media, source } = folder;
  const identity = identityOf(folder);
  const same = recorded.find((edition) => identityOf(edition) === identity);
  const number = same?.number ?? (recorded.at(-1)?.number ?? 0) + 1;
  const present = { number, id: same?.id ?? identity.slice(0, ID_LENGTH), game, media, source };
  return {
    all: same ? recorded.map((each) => each === same ? present : each) : [...recorded, present],
    present,
    isRecorded: same !== undefined,
  };
}

/** Writes the present edition's file, unless it has one. Call this after publishing the game. */
export function recordEdition(folder: GameFolder, warn?: (message: string) => void): void {
  const { present, isRecorded } = editionsOf(folder);
  const path = join(folder.dir, FOLDER, `${present.number}-${present.id}.json`);
  try {
    if (!isRecorded) {
      mkdirSync(join(folder.dir, FOLDER), { recursive: true });
      writeAtomically(path, textOf(present));
    }
  } catch (error) {
    warn?.(`${path} was not written (${reasonOf(error)}), so links will not outlive this edition`);
  }
  for (const file of editionFiles(folder.dir)) {
    if (isEmpty(file.path)) warn?.(`${file.path} is empty; ${REMEDY}`);
  }
}

function textOf({ game, media: { bytes, ...media }, source }: Content): string {
  const packed = gzipSync(bytes, { level: 9 }).toString("base64");
  return `${JSON.stringify({ version: EDITION_VERSION, game, media, packed, source })}\n`;
}

/**
 * Returns a digest of everything that decides how a link plays, ends and scores. If it changes, the
 * game gets a new edition. Titles, hints and pads are left out, so they can improve within an
 * edition. The source is included, because a link stores an edit as a difference from that exact
 * text.
 */
function identityOf({ game, media: { bytes, ...media }, source }: Content): string {
  const { machine, firmware, answers, situations, score } = game;
  const settings = Object.entries(game.settings)
    .map(([name, { fair: _, ...rest }]) => [name, rest]);
  const ends = game.cues.filter(({ over }) => over).map(({ when, text, picture, won }) => ({
    when,
    text,
    picture,
    won,
  }));
  const names = [...game.keep, score?.current, ...ends.flatMap(({ when }) => Object.keys(when))];
  const places = names.map((
    name,
  ) => [name, ...name && game.memory[name] ? placesReadBy(game, name) : [null]]);
  const course = [score?.seedSetting, score?.daily];
  const facts = [machine, firmware, answers, settings, ends, places, situations, course];
  return digest(JSON.stringify([...facts, media, source]) + digest(bytes));
}

/** The files in a game's `editions/`, oldest first. */
function editionFiles(dir: string): { path: string; number: number; id: string }[] {
  const folder = join(dir, FOLDER);
  const names = existsSync(folder) ? aboutFile(folder, () => readdirSync(folder)).sort() : [];
  return names.flatMap((name) => {
    const [, number, id] = FILE_NAME.exec(name) ?? [];
    return id ? [{ path: join(folder, name), number: Number(number), id }] : [];
  }).sort((a, b) => a.number - b.number);
}

/** Earlier versions of Inlay left an empty file if a build was killed. Such a file is ignored. */
function isEmpty(path: string): boolean {
  return aboutFile(path, () => statSync(path).size) === 0;
}

function readEdition(path: string): Content {
  // No limit on size applies, since Inlay wrote this file from a program that it had accepted.
  const text = aboutFile(path, () => new TextDecoder().decode(readFileSync(path)));
  let reason = `it is damaged; ${REMEDY}`;
  try {
    const { version, game, media, packed, source } = JSON.parse(text);
    if (version > EDITION_VERSION) reason = "it was written by a newer version of Inlay";
    else if (game.settings && game.keep && game.cues) {
      const bytes = new Uint8Array(gunzipSync(Buffer.from(packed, "base64")));
      return { game, media: { ...media, bytes }, source };
    }
  } catch {
    // Any fault in reading it means that the file is damaged.
  }
  throw new InputError(`${path}: ${reason}`);
}

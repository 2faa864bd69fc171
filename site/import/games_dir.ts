/**
 * The folder of games that an import adds to. The games that are already in it are never changed.
 */

import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import * as v from "valibot";
import { areEqual } from "../../emu/bytes.ts";
import type { Program } from "../../emu/files/program.ts";
import { InputError } from "../../emu/errors.ts";
import { type Memo, openGamesMemo } from "../build/memo.ts";
import { digest, Output } from "../build/output.ts";
import { publishGame } from "../build/publish_game.ts";
import { ACCENTS } from "../build/theme.ts";
import { loadGame } from "../folder/games.ts";
import { readJson } from "../folder/json_file.ts";
import { jsonSchemaOf } from "../folder/json_schema.ts";
import { aboutFile, fileIn, readBytes } from "../folder/read_file.ts";
import { gameSchema } from "../../player/declarations/schema.ts";
import { hyphenated } from "../../emu/files/hyphenated.ts";
import { fileKey, slugOf } from "../folder/slugs.ts";
import { digestOf } from "./game_finder.ts";

const LONGEST_NAME = 60;
/** Windows will not make a folder with one of these names. */
const DEVICE = /^(con|prn|aux|nul|(com|lpt)\d)$/;

const SITE_JSON = {
  $schema: "./site.schema.json",
  title: "My games",
  tagline: "Games to read and play",
  colours: {},
};

const identitySchema = v.object(v.pick(gameSchema, ["program", "imported"]).entries);

export class GamesDir {
  /** Game folders, by the `fileKey` of their slugs. */
  readonly #taken = new Map<string, string>();
  /** Folders, by the digest of the game as it was imported. */
  readonly #imported = new Map<string, string>();
  /**
   * Folders, by the digest of the program file that their game.json names. There may be several,
   * since games may share a loader.
   */
  readonly #byFile = new Map<string, string[]>();
  #memo: Memo | undefined;
  readonly #isNew: boolean;

  constructor(readonly path: string) {
    const names = existsSync(path) ? aboutFile(path, () => readdirSync(path)) : [];
    this.#isNew = names.every((name) => name.startsWith("."));
    for (const name of names) {
      const dir = join(path, name);
      this.#taken.set(fileKey(slugOf(name)), dir);
      try {
        const { program, imported } = readJson(fileIn(dir, "game.json"), identitySchema);
        if (imported) this.#imported.set(imported.digest, dir);
        const key = digest(readBytes(fileIn(dir, program)));
        this.#byFile.set(key, [...this.#byFile.get(key) ?? [], dir]);
      } catch (error) {
        // The folder is not a game, or has an error that the build will report.
        if (!(error instanceof InputError)) throw error;
      }
    }
  }

  /** Returns the folder that already holds this game with all of its parts, if there is one. */
  holderOf(program: Program): string | undefined {
    const [main, ...parts] = program.files;
    return this.#imported.get(digestOf(program)) ??
      this.holdersOf(main.bytes).find((dir) =>
        parts.every(({ name, bytes }) => holds(dir, name, bytes))
      );
  }

  holdersOf(programFile: Uint8Array): string[] {
    return this.#byFile.get(digest(programFile)) ?? [];
  }

  /** Reserves the folder name that the user asked for. Throws if it is in use. */
  claim(name: string): string {
    const slug = slugOf(name);
    const twin = this.#taken.get(fileKey(slug));
    if (twin) throw new InputError(`${twin} is already there; choose another --name`);
    this.#taken.set(fileKey(slug), join(this.path, slug));
    return slug;
  }

  /**
   * Reserves a folder name made from the title. If that name is in use, the author or a number is
   * added.
   */
  claimFor(title: string, author?: string): string {
    const nameOf = (words: string): string =>
      slugOf(hyphenated([...words].slice(0, LONGEST_NAME).join("")) ?? "");
    const base = nameOf(title);
    const isFree = (name: string): boolean => !this.#taken.has(fileKey(name)) && !DEVICE.test(name);
    let name = [base, nameOf(`${title} ${author ?? ""}`)].find(isFree);
    for (let count = 2; !name; count++) name = [`${base}-${count}`].find(isFree);
    return this.claim(name);
  }

  /**
   * Writes a game's folder. It first builds the game in a hidden folder, and throws an `InputError`
   * if that build fails. The real folder appears whole or not at all, so an import that is stopped
   * can be run again.
   */
  async write(slug: string, files: Map<string, string | Uint8Array>): Promise<string> {
    const dir = join(this.path, slug);
    const scratch = join(this.path, `.new-${randomUUID()}`);
    try {
      for (const [name, content] of files) {
        aboutFile(name, () => {
          mkdirSync(dirname(join(scratch, name)), { recursive: true });
          writeFileSync(join(scratch, name), content);
        });
      }
      // The real build reuses the pictures that this trial build caches, so the trial costs little
      // overall.
      this.#memo ??= openGamesMemo(this.path);
      await publishGame(await loadGame(scratch), new Output("/"), ACCENTS, this.#memo);
      aboutFile(dir, () => {
        this.#addSharedFiles();
        renameSync(scratch, dir);
      });
      return dir;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(
        `it would not build: ${error.message.replaceAll(join(scratch, "/"), "")}`,
      );
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  }

  #addSharedFiles(): void {
    const shared = {
      "game.schema.json": () => jsonSchemaOf("game"),
      ...this.#isNew && {
        "site.schema.json": () => jsonSchemaOf("site"),
        "site.json": () => `${JSON.stringify(SITE_JSON, null, 2)}\n`,
      },
    };
    for (const [name, text] of Object.entries(shared)) {
      const path = join(this.path, name);
      if (!existsSync(path)) writeFileSync(path, text(), { flag: "wx" });
    }
  }
}

/** Whether a game's folder has a file of that name with those bytes. */
export function holds(dir: string, name: string, bytes: Uint8Array): boolean {
  const path = join(dir, basename(name));
  return existsSync(path) && areEqual(bytes, readBytes(path));
}

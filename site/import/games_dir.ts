/** The folder of games that an import adds to. Nothing that is in it is ever changed. */

import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { InputError } from "../../emu/errors.ts";
import { digest } from "../build/output.ts";
import { readJson } from "../folder/json_file.ts";
import { jsonSchemaOf } from "../folder/json_schema.ts";
import { aboutFile, fileIn, readBytes } from "../folder/read_file.ts";
import { gameSchema } from "../../player/declarations/schema.ts";
import { hyphenated } from "../../emu/files/hyphenated.ts";
import { fileKey, slugOf } from "../folder/slugs.ts";
import type { Find } from "./finds.ts";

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
  /** Folders, by the `fileKey` of their addresses. */
  readonly #taken = new Map<string, string>();
  /** Folders, by the digests of their programs as they are and as they were imported. */
  readonly #known = new Map<string, string>();
  readonly #isNew: boolean;

  constructor(readonly path: string) {
    const names = existsSync(path) ? aboutFile(path, () => readdirSync(path)) : [];
    this.#isNew = names.every((name) => name.startsWith("."));
    for (const name of names) {
      const dir = join(path, name);
      this.#taken.set(fileKey(slugOf(name)), dir);
      try {
        const { program, imported } = readJson(fileIn(dir, "game.json"), identitySchema);
        if (imported) this.#known.set(imported.digest, dir);
        this.#known.set(digest(readBytes(fileIn(dir, program))), dir);
      } catch (error) {
        // It is no game, or one that the build will complain of.
        if (!(error instanceof InputError)) throw error;
      }
    }
  }

  /** The folder that already holds this game. */
  holderOf({ program: { media, files } }: Find): string | undefined {
    return this.#known.get(digest(media.bytes)) ?? this.#known.get(digest(files[0].bytes));
  }

  /** Takes a name that the user has asked for. */
  claim(name: string): string {
    const slug = slugOf(name);
    const twin = this.#taken.get(fileKey(slug));
    if (twin) throw new InputError(`${twin} is already there; choose another --name`);
    this.#taken.set(fileKey(slug), join(this.path, slug));
    return slug;
  }

  /** Takes the title's name, or if that has gone, adds the author's or a number. */
  claimFor(title: string, author?: string): string {
    const nameOf = (words: string): string =>
      slugOf(hyphenated([...words].slice(0, LONGEST_NAME).join("")) ?? "");
    const base = nameOf(title);
    const isFree = (name: string): boolean => !this.#taken.has(fileKey(name)) && !DEVICE.test(name);
    let name = [base, nameOf(`${title} ${author ?? ""}`)].find(isFree);
    for (let count = 2; !name; count++) name = [`${base}-${count}`].find(isFree);
    return this.claim(name);
  }

  /** A folder appears whole or not at all, so an import that is stopped can be run again. */
  write(slug: string, files: Map<string, string | Uint8Array>): string {
    const dir = join(this.path, slug);
    aboutFile(dir, () => {
      this.#addSharedFiles();
      const scratch = mkdtempSync(join(this.path, ".new-"));
      try {
        mkdirSync(join(scratch, slug));
        for (const [name, content] of files) writeFileSync(join(scratch, slug, name), content);
        renameSync(join(scratch, slug), dir);
      } finally {
        rmSync(scratch, { recursive: true });
      }
    });
    return dir;
  }

  #addSharedFiles(): void {
    const shared = {
      "game.schema.json": () => jsonSchemaOf("game"),
      ...this.#isNew && {
        "site.schema.json": () => jsonSchemaOf("site"),
        "site.json": () => `${JSON.stringify(SITE_JSON, null, 2)}\n`,
      },
    };
    mkdirSync(this.path, { recursive: true });
    for (const [name, text] of Object.entries(shared)) {
      const path = join(this.path, name);
      if (!existsSync(path)) writeFileSync(path, text(), { flag: "wx" });
    }
  }
}

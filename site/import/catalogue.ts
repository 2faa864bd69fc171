/** Reads the programs.json and authors.json of an archive that is laid out as chip8Archive is. */

import * as v from "valibot";
import { fileNameOf, folderOf, foldersOf, pathKey, stemOfFile } from "../../emu/files/paths.ts";
import { textOf } from "../../emu/files/text.ts";
import { parseJson } from "../folder/json_file.ts";
import { CATALOGUE_FILE, type Input } from "./inputs.ts";
import { publishable } from "./mail.ts";
import { guessedCodePage, type Report } from "./report.ts";

const AUTHORS_FILE = "authors.json";

/**
 * Makes a field optional, and drops it if it is invalid, so that the rest of its record is kept.
 */
const ifValid = <Schema extends v.GenericSchema>(schema: Schema) =>
  v.fallback(v.optional(schema), undefined);
const words = v.pipe(
  v.string(),
  v.transform((text) => publishable(text).replace(/\s+/g, " ")),
  v.trim(),
  v.nonEmpty(),
);

const entrySchema = v.object({
  title: ifValid(words),
  authors: ifValid(v.array(words)),
  images: ifValid(v.array(words)),
  desc: ifValid(words),
  event: ifValid(words),
  /** Only the year is kept, since a year can be picked out of a date in any format. */
  release: ifValid(
    v.pipe(
      v.unknown(),
      v.transform((date) => Number(String(date).match(/(19|20)\d\d/)?.[0])),
      v.integer(),
    ),
  ),
  platform: ifValid(words),
  options: ifValid(v.record(v.string(), v.unknown())),
});
/** Only web addresses are kept. Email addresses must not be published. */
const authorSchema = v.object({ url: ifValid(v.pipe(v.string(), v.regex(/^https?:\/\/\S+$/))) });

export interface Entry extends v.InferOutput<typeof entrySchema> {
  credits: { name: string; url?: string }[];
  /** The folder that holds `images`. */
  folder: string;
}

export class Catalogues {
  readonly files = new Set<string>();
  readonly #entries = new Map<string, Entry>();

  static async read(inputs: Input[], report: Report): Promise<Catalogues> {
    const catalogues = new Catalogues();
    for (const file of inputs.filter(({ name }) => pathKey(fileNameOf(name)) === CATALOGUE_FILE)) {
      const dir = folderOf(file.name);
      const authorsFile = inputs.find(({ name }) => pathKey(name) === pathKey(dir + AUTHORS_FILE));
      const authors = await catalogues.#records(authorsFile, authorSchema, report);
      for (const [key, entry] of await catalogues.#records(file, entrySchema, report)) {
        const credits = (entry.authors ?? []).map((name) => ({
          name,
          url: authors.get(name)?.url,
        }));
        catalogues.#entries.set(pathKey(dir + key), {
          ...entry,
          credits,
          folder: `${dir}src/${key}`,
        });
      }
    }
    return catalogues;
  }

  entryFor(path: string): Entry | undefined {
    const keys = foldersOf(path).map((dir) => pathKey(dir + stemOfFile(path)));
    return keys.map((key) => this.#entries.get(key)).find(Boolean);
  }

  async #records<Schema extends v.GenericSchema>(
    file: Input | undefined,
    schema: Schema,
    report: Report,
  ): Promise<Map<string, v.InferOutput<Schema>>> {
    const records = new Map<string, v.InferOutput<Schema>>();
    if (!file) return records;
    this.files.add(file.name);
    try {
      const { text, codePage } = await textOf(await file.read());
      if (codePage) report.doubt(file.name, guessedCodePage(codePage));
      for (const [key, record] of Object.entries(parseJson(file.name, text) ?? {})) {
        const { success, output } = v.safeParse(schema, record);
        if (success) records.set(key, output);
      }
    } catch (error) {
      report.fail(file.name, error);
    }
    return records;
  }
}

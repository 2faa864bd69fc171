/** Lists the files that `inlay new` is given, looking inside both folders and zips. */

import { readdirSync, statSync } from "node:fs";
import { posix, resolve } from "node:path";
import { InputError } from "../../emu/errors.ts";
import { isSystemFile, type Member } from "../../emu/files/archive.ts";
import { checkSize, MAX_ARCHIVE_DEPTH } from "../../emu/files/limits.ts";
import { fileNameOf, pathKey } from "../../emu/files/paths.ts";
import { listZip } from "../../emu/files/zip.ts";
import { aboutFile, readBytes } from "../folder/read_file.ts";
import type { Report } from "./report.ts";

const MOST_FILES = 20_000;
const MAX_ZIP_BYTES = 256 * 1024 * 1024;
const MAX_UNZIPPED_BYTES = 4 * MAX_ZIP_BYTES;
/** Zips are recognised by name here, because documents such as .docx have a zip's content too. */
const ZIP_NAME = /\.zip$/i;

export interface Input {
  /** The file's path as the user would give it, in which an archive counts as a folder. */
  name: string;
  /** Reads the file, or rejects with an `InputError`. */
  read(limit?: number): Promise<Uint8Array>;
}

/** Every file that was given, and the files beside them, by the `pathKey` of each name. */
export type Archive = Map<string, Input>;

export const CATALOGUE_FILE = "programs.json";

/** Lists the files under `paths`, leaving out the folders for which `skip` returns true. */
export async function gather(
  paths: string[],
  skip: (dir: string) => boolean,
  report: Report,
): Promise<{ inputs: Input[]; archive: Archive }> {
  const inputs = new Map<string, Input>();
  const around: Input[] = [];
  for (const path of paths) {
    try {
      for (const input of await listInputs(path, skip)) inputs.set(input.name, input);
      around.push(...await filesAround(path));
    } catch (error) {
      report.fail(path, error);
    }
  }
  const archive = new Map(
    [...around, ...inputs.values()].map((file) => [pathKey(file.name), file]),
  );
  return { inputs: [...inputs.values()], archive };
}

/** Reads files, leaving out those that cannot be read. */
export async function readAll(inputs: Input[]): Promise<Member[]> {
  const read = inputs.map(({ name, read }) => read().then((bytes) => [{ name, bytes }], () => []));
  return (await Promise.all(read)).flat();
}

/**
 * Lists files that were not given but may belong with `path`: the files beside a lone file, or the
 * rest of chip8Archive when only its programs were given.
 */
async function filesAround(path: string): Promise<Input[]> {
  const isFolder = statSync(path).isDirectory();
  const dir = isFolder ? path : posix.dirname(path);
  const filesIn = (dir: string): Input[] =>
    aboutFile(dir, () => readdirSync(dir, { withFileTypes: true }))
      .filter((entry) => entry.isFile()).map(({ name }) => fileInput(posix.join(dir, name)));
  const parent = posix.join(dir, "..");
  const isArchive = /[\\/]roms$/i.test(resolve(dir)) &&
    filesIn(parent).some(({ name }) => pathKey(fileNameOf(name)) === CATALOGUE_FILE);
  if (isArchive) return await listInputs(parent, (folder) => /(^|\/)roms$/i.test(folder));
  return isFolder ? [] : filesIn(dir);
}

/**
 * Lists the files under a path. A file that cannot be opened is listed too, and fails when it is
 * read.
 */
async function listInputs(path: string, skip: (dir: string) => boolean): Promise<Input[]> {
  const inputs: Input[] = [];
  for await (const input of onDisc(path, skip)) {
    if (inputs.push(input) <= MOST_FILES) continue;
    throw new InputError(`${path}: holds more than the limit of ${MOST_FILES} files`);
  }
  return inputs;
}

export function fileInput(path: string): Input {
  return { name: path, read: (limit) => Promise.resolve().then(() => readBytes(path, limit)) };
}

async function* onDisc(path: string, skip: (dir: string) => boolean): AsyncGenerator<Input> {
  if (!aboutFile(path, () => statSync(path)).isDirectory()) {
    if (!ZIP_NAME.test(path)) return yield fileInput(path);
    return yield* inZip(path, 1, { bytes: 0 }, () => readBytes(path, MAX_ZIP_BYTES));
  }
  const entries = aboutFile(path, () => readdirSync(path, { withFileTypes: true }));
  for (const entry of entries.sort((a, b) => a.name < b.name ? -1 : 1)) {
    const inner = posix.join(path, entry.name);
    if (isHidden(entry.name) || entry.isDirectory() && skip(inner)) continue;
    try {
      // Symbolic links are refused, since a link in a stranger's archive could publish the user's
      // private files.
      if (!entry.isFile() && !entry.isDirectory()) {
        throw new InputError(`${inner}: links and devices are not followed`);
      }
      yield* onDisc(inner, skip);
    } catch (error) {
      yield unreadable(inner, error);
    }
  }
}

async function* inZip(
  path: string,
  depth: number,
  unpacked: { bytes: number },
  open: () => Uint8Array | Promise<Uint8Array>,
): AsyncGenerator<Input> {
  try {
    if (depth > MAX_ARCHIVE_DEPTH) {
      throw new InputError(`its archives are nested more than ${MAX_ARCHIVE_DEPTH} deep`);
    }
    for await (const entry of listZip(await open(), MOST_FILES)) {
      const inner = posix.join(path, entry.name);
      if (isHidden(entry.name)) continue;
      checkSize(unpacked.bytes += entry.size, MAX_UNZIPPED_BYTES, "unpacks to more than");
      const read = async (limit?: number): Promise<Uint8Array> => {
        checkSize(entry.size, limit);
        return await entry.read();
      };
      if (ZIP_NAME.test(inner)) yield* inZip(inner, depth + 1, unpacked, () => read(MAX_ZIP_BYTES));
      else yield { name: inner, read };
    }
  } catch (error) {
    yield unreadable(path, error);
  }
}

/** Whether to ignore a file. This includes a zip entry whose path would lead out of its folder. */
function isHidden(path: string): boolean {
  return isSystemFile(path) || /(^|\/)(\.(?!\/|octo\.rc$)|node_modules(\/|$))/.test(path);
}

function unreadable(path: string, error: unknown): Input {
  return { name: path, read: () => Promise.reject(error) };
}

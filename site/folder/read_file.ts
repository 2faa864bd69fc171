import { readFileSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { InputError } from "../../emu/errors.ts";
import { decodeText } from "../../emu/files/decode_text.ts";
import { checkSize } from "../../emu/files/limits.ts";

/** The limit on a text file. A long manual is about a tenth of this. */
export const MAX_TEXT_BYTES = 512 * 1024;
/** The limit on a download, which allows for a scanned manual. */
export const MAX_DOWNLOAD_BYTES = 64 * 1024 * 1024;

const REASONS: Record<string, string> = {
  ENOENT: "no such file",
  ENOTDIR: "no such file",
  EISDIR: "is a folder, not a file",
  EACCES: "permission denied",
  EEXIST: "is already there",
  ENAMETOOLONG: "the name is too long",
};

/** Reads a user's file. One that is too large is refused before it is read. */
export function readBytes(path: string, limit?: number): Uint8Array {
  return aboutFile(path, () => {
    checkSize(statSync(path).size, limit);
    return new Uint8Array(readFileSync(path));
  });
}

/**
 * Reads a text file that a game's author wrote, with its line ends changed to LF. It must be
 * Unicode.
 */
export function readText(path: string): string {
  const bytes = readBytes(path);
  if (bytes.length > MAX_TEXT_BYTES) {
    throw new InputError(`${path}: larger than the limit of ${MAX_TEXT_BYTES / 1024} KB for text`);
  }
  const decoded = decodeText(bytes);
  const text = decoded.text.replace(/\r\n?/g, "\n");
  // An old code page can only be guessed, and a wrong guess would be published.
  const unreadable = text.search(decoded.codePage ? /[^\t-~]/ : /[\0\ufffd]/);
  if (unreadable < 0) return text;
  throw new InputError(
    `${path}: row ${rowAt(text, unreadable)}: not UTF-8; save the file as UTF-8`,
  );
}

export function rowAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

/** Whether `path` is `dir` or lies below it. */
export function isWithin(dir: string, path: string): boolean {
  const route = relative(dir, path);
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}

/**
 * Returns the path of a file in a game's folder. A game may come from a stranger, so a symbolic
 * link that leads outside is refused, or the build could publish private files.
 */
export function fileIn(dir: string, name: string): string {
  const path = join(dir, name);
  if (isWithin(realpathSync(dir), aboutFile(path, () => realpathSync(path)))) return path;
  throw new InputError(`${path}: leads out of the game's folder`);
}

/**
 * Runs `work`, and puts the file's name in front of any input error or file error that it throws.
 */
export function aboutFile<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw namingFile(path, error);
  }
}

export function namingFile(path: string, error: unknown): unknown {
  if (error instanceof InputError) return new InputError(`${path}: ${error.message}`);
  const { code, message } = error as NodeJS.ErrnoException;
  return code ? new InputError(`${path}: ${REASONS[code] ?? message}`) : error;
}

import { readFileSync, statSync } from "node:fs";
import { InputError } from "../emu/errors.ts";
import { checkSize } from "../files/limits.ts";

const REASONS: Record<string, string> = {
  ENOENT: "no such file",
  ENOTDIR: "no such file",
  EISDIR: "is a folder, not a file",
  EACCES: "permission denied",
};

/** Reads a user's file. One that is too large is refused before it is read. */
export function readBytes(path: string): Uint8Array {
  return aboutFile(path, () => {
    checkSize(statSync(path).size);
    return new Uint8Array(readFileSync(path));
  });
}

/** UTF-8 text with LF line ends. */
export function readText(path: string): string {
  return new TextDecoder().decode(readBytes(path)).replace(/\r\n?/g, "\n");
}

/** Puts the file's name in front of any fault in the user's input. */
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

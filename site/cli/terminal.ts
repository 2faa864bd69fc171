/** Prints errors, warnings and progress for the commands. */

import process from "node:process";

/** Progress is shown only once a build has run for this long. */
const QUIET_MS = 1500;
const LOGGED_STEPS = 10;
const CLEAR_ROW = "\r\x1b[K";

/**
 * Replaces control characters, so that a user's file name or listing cannot control the terminal.
 */
export function printable(text: string): string {
  return text.replace(/\p{Cc}+/gu, " ");
}

export function printError(message: string): void {
  console.error(`${process.stderr.isTTY ? CLEAR_ROW : ""}inlay: ${printable(message)}`);
}

/** Shows a count of games: updated in place on a terminal, or as a few rows in a log. */
export function showProgress(quietMs = QUIET_MS): (done: number, total: number) => void {
  let startedMs = 0;
  return (done, total) => {
    if (done === 1) startedMs = performance.now();
    if (performance.now() - startedMs < quietMs) return;
    const count = `${done} of ${total} games`;
    if (process.stderr.isTTY) process.stderr.write(CLEAR_ROW + (done < total ? count : ""));
    else if (done < total && done % Math.ceil(total / LOGGED_STEPS) === 0) console.error(count);
  };
}

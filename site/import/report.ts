/** Reports what happened to each file that `inlay new` was given. */

import { InputError } from "../../emu/errors.ts";

const NAMES_SHOWN = 25;

export class Report {
  readonly made: { dir: string; summary: string; notes: string[] }[] = [];
  readonly faults: string[] = [];
  /** The folders of games that an earlier run made. */
  readonly known: string[] = [];
  readonly doubts: string[] = [];
  readonly #skipped = new Map<string, string[]>();

  /** Even a bug in Inlay is reported as a fault of the one file, so that the import goes on. */
  fail(path: string, error: unknown): void {
    this.faults.push(faultIn(path, error));
  }

  doubt(path: string, words: string): void {
    this.doubts.push(`${path} ${words}`);
  }

  skip(path: string, reason: string): void {
    this.#skipped.set(reason, this.#skipped.get(reason) ?? []).get(reason)!.push(path);
  }

  /**
   * Returns the report's rows. The rows that need attention come last, so that they do not scroll
   * away.
   */
  rows(): string[] {
    const skipped = [...this.#skipped];
    const skippedCount = skipped.reduce((count, [, paths]) => count + paths.length, 0);
    const troubled = this.made.filter(({ notes }) => notes.length > 0);
    const sections: [string, number, string[]][] = [
      ["Not a game", skippedCount, skipped.map(([reason, paths]) => `${reason}: ${some(paths)}`)],
      ["Already there, and left alone", this.known.length, [some(this.known)]],
      ["Made", this.made.length, this.made.map(({ dir, summary }) => `${dir}: ${summary}`)],
      ["Needs attention", troubled.length + this.doubts.length + this.faults.length, [
        ...troubled.flatMap(({ dir, notes }) => notes.map((note) => `${dir}: ${note}`)),
        ...this.doubts,
        ...this.faults.map((fault) => `left out ${fault}`),
      ]],
    ];
    const shown = sections.filter(([, count]) => count > 0);
    return [
      ...shown.flatMap(([heading, , rows]) => [heading, ...rows.map((row) => `  ${row}`), ""]),
      shown.map(([heading, count]) => `${heading}: ${count}.`).join(" "),
    ];
  }
}

export function guessedCodePage(codePage: string): string {
  return `is not UTF-8, and was read as ${codePage}: check its accents`;
}

/** Describes a fault in one line that starts with the path. */
export function faultIn(path: string, error: unknown): string {
  const reason = error instanceof InputError ? error.message : `Inlay failed on it (${error})`;
  return reason.startsWith(`${path}: `) ? reason : `${path}: ${reason}`;
}

function some(names: string[]): string {
  const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : "";
  return names.slice(0, NAMES_SHOWN).join(", ") + more;
}

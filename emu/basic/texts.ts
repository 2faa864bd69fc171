/** Lays out text that appears both in a BASIC program, as DATA lines, and in its manual. */

import type { Basic } from "../descriptor.ts";
import { InputError } from "../errors.ts";

const PAGE_BREAK = "---";
const END_MARK = "***";
const HEADING_MARK = "# ";

export interface Paragraph {
  heading: boolean;
  /** The paragraph's rows, wrapped as the machine shows them. */
  rows: string[];
}

export type TextPage = Paragraph[];

export function layOutText(text: string, columns: number): TextPage[] {
  const pages: TextPage[] = [[]];
  for (const block of text.trim().split(/\n\s*\n/)) {
    const words = block.trim();
    if (words === PAGE_BREAK) {
      pages.push([]);
      continue;
    }
    const heading = words.startsWith(HEADING_MARK);
    const rows = wrap(heading ? words.slice(HEADING_MARK.length) : words, columns);
    pages.at(-1)!.push({ heading, rows });
  }
  return pages;
}

/** Returns the listing with a DATA line appended for each row of the text. */
export function withText(
  listing: string,
  pages: TextPage[],
  firstLine: number,
  { unstorable }: Basic,
): string {
  const rowsOf = (page: TextPage): string[] =>
    page.flatMap((
      { heading, rows },
    ) => ["", ...rows.map((row) => heading ? HEADING_MARK + row : row)])
      .slice(1);
  const rows = [...pages.flatMap((page) => [PAGE_BREAK, ...rowsOf(page)]).slice(1), END_MARK];
  const taken = new Set(listing.match(/^[ \t]*\d+/gm)?.map(Number));
  const lines = rows.map((row, index) => {
    const number = firstLine + index;
    const [foreign] = row.match(unstorable) ?? [];
    if (foreign) throw new InputError(`the listing cannot hold the ${foreign} in: ${row}`);
    if (taken.has(number)) throw new InputError(`it needs line ${number}, which is in use`);
    return `${number} DATA "${row.replaceAll('"', '""')}"\n`;
  });
  return `${listing.trimEnd()}\n${lines.join("")}`;
}

function wrap(paragraph: string, columns: number): string[] {
  const row = new RegExp(`\\S.{0,${columns - 1}}(?= |$)|\\S{${columns}}`, "g");
  return paragraph.replace(/\s+/g, " ").match(row) ?? [];
}

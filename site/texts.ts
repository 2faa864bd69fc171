/** Prose that a BASIC program and its manual share. */

const PAGE_BREAK = "---";
const END_MARK = "***";
const HEADING_MARK = "# ";

export interface Paragraph {
  heading: boolean;
  /** As the machine shows them. */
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

/** One DATA line for each row. Only SAM BASIC can hold a quotation mark in a string, doubled. */
export function dataLines(pages: TextPage[], firstLine: number): string {
  const rowsOf = (page: TextPage): string[] =>
    page.flatMap((
      { heading, rows },
    ) => ["", ...rows.map((row) => heading ? HEADING_MARK + row : row)])
      .slice(1);
  const rows = [...pages.flatMap((page) => [PAGE_BREAK, ...rowsOf(page)]).slice(1), END_MARK];
  return rows.map((row, index) => `${firstLine + index} DATA "${row.replaceAll('"', '""')}"\n`)
    .join("");
}

function wrap(paragraph: string, columns: number): string[] {
  const row = new RegExp(`\\S.{0,${columns - 1}}(?= |$)|\\S{${columns}}`, "g");
  return paragraph.replace(/\s+/g, " ").match(row) ?? [];
}

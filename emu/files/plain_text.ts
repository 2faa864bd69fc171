/**
 * Parses a plain-text manual into blocks. Rows that were only wrapped are joined, so that a phone
 * can wrap them again. Tables, lists, drawings and deliberate line breaks are kept.
 */

export type Block =
  | { kind: "heading"; text: string }
  /** Each of `lines` ends in a deliberate line break. */
  | { kind: "paragraph"; lines: string[] }
  | { kind: "item"; number?: number; isNested: boolean; lines: string[] }
  | { kind: "table"; rows: string[][]; hasHead: boolean }
  | { kind: "drawing"; rows: string[] };

const TAB_COLUMNS = 8;
const RULE = /^\s*([-=_~*#])(?:\s?(?:\1|[+|])){2,}\s*$/;
const ITEM = /^(\s*)(?:(\d{1,3})[.)]\s+|[-*+•] {1,3}|-(?=\p{L}))(?=[^\s=])/u;
const WORD_CHARACTER = /[\p{L}\p{N}]/gu;
const LONGEST_HEADING = 50;
/** A row shorter than this was not wrapped, since nobody wraps prose so narrowly. */
const NARROWEST_WRAP = 30;
const WIDEST_WRAP = 100;
/** A row that is indented this far is set out on purpose, like an address, and is not joined. */
const DISPLAY_INDENT = 4;
/**
 * A row counts as wrapped if the next word would pass this fraction of the margin, since people
 * wrap unevenly.
 */
const RAGGED_SHARE = 0.8;

export function readPlainText(text: string): Block[] {
  const rows = text.trimEnd().split("\n").map((row) => expandTabs(row).trimEnd());
  const lengths = rows.filter(Boolean).map(({ length }) => length).sort((a, b) => a - b);
  const margin = Math.max(lengths[Math.floor(lengths.length * 0.9)], NARROWEST_WRAP);
  const blocks: Block[] = [];
  for (let at = 0; at < rows.length;) {
    if (isGap(rows[at])) at++;
    else {
      const [block, length] = drawingAt(rows, at) ?? tableAt(rows, at) ?? headingAt(rows, at) ??
        proseAt(rows, at, margin);
      blocks.push(block);
      at += length;
    }
  }
  return blocks;
}

type Found = [block: Block, rowCount: number];

function expandTabs(row: string): string {
  return row.split("\t").reduce((done, cell) =>
    done + " ".repeat(TAB_COLUMNS - done.length % TAB_COLUMNS) + cell
  );
}

function isGap(row: string | undefined): boolean {
  return !row || RULE.test(row);
}

function indentOf(row: string): number {
  return row.length - row.trimStart().length;
}

function countWhile(rows: string[], at: number, test: (row: string) => boolean): number {
  let end = at;
  while (end < rows.length && test(rows[end])) end++;
  return end - at;
}

/** Whether a row is mostly strokes, or is part of a box. */
function isDrawn(row: string): boolean {
  const marks = row.replaceAll(" ", "").length;
  const isBoxed = /^\s*([|│║].*[|│║]|\* .* \*|# .* #)$/.test(row);
  return isBoxed || marks >= 3 && (row.match(WORD_CHARACTER)?.length ?? 0) < marks / 4;
}

function drawingAt(rows: string[], at: number): Found | undefined {
  if (!isDrawn(rows[at])) return;
  // Words between two drawn rows are part of the drawing.
  const paragraph = rows.slice(at, at + countWhile(rows, at, Boolean));
  const drawn = paragraph.slice(
    0,
    paragraph.findLastIndex((row) => !isGap(row) && isDrawn(row)) + 1,
  );
  if (drawn.length < 2) return;
  const indent = Math.min(...drawn.map(indentOf));
  return [{ kind: "drawing", rows: drawn.map((row) => row.slice(indent)) }, drawn.length];
}

function withoutBars(row: string): string {
  return row.replaceAll(" | ", "   ");
}

/** The columns at which a row's cells start. Two spaces after punctuation do not start a cell. */
function cellStarts(row: string): number[] {
  if (ITEM.test(row)) return [];
  return [...withoutBars(row).matchAll(/(?:^ *| {3,}|(?<![.,;!?)" ]) {2})(?=\S)/g)].map((
    { index, 0: gap },
  ) => index + gap.length);
}

function tableAt(rows: string[], at: number): Found | undefined {
  const first = cellStarts(rows[at]);
  if (first.length < 2) return;
  const hasHead = RULE.test(rows[at + 1] ?? "") && cellStarts(rows[at + 2] ?? "").length > 1;
  const bodyAt = at + (hasHead ? 2 : 1);
  const columns = hasHead ? cellStarts(rows[bodyAt]) : first;
  const isNear = (start: number, column: number): boolean => Math.abs(start - column) <= 1;
  const fits = (row: string): boolean => {
    const starts = isGap(row) ? [] : cellStarts(row);
    return starts.some((start) => columns.slice(1).some((column) => isNear(start, column)));
  };
  const count = countWhile(rows, bodyAt, fits);
  if (count === 0) return;

  const cellsOf = (row: string): string[] => {
    const cells = columns.map(() => "");
    const starts = cellStarts(row);
    starts.forEach((start, index) => {
      const column = Math.max(columns.findLastIndex((each) => each <= start + 2), 0);
      cells[column] = `${cells[column]} ${withoutBars(row).slice(start, starts[index + 1]).trim()}`
        .trim();
    });
    return cells;
  };
  const table = [rows[at], ...rows.slice(bodyAt, bodyAt + count)].map(cellsOf);
  // A column that holds only colons or equals signs is a separator, and is dropped.
  const isUsed = columns.map((_, column) => table.some((cells) => !/^[:=]?$/.test(cells[column])));
  const kept = table.map((cells) => cells.filter((_, column) => isUsed[column]));
  return [{ kind: "table", rows: kept, hasHead }, bodyAt + count - at];
}

function headingAt(rows: string[], at: number): Found | undefined {
  const text = rows[at].trim();
  const [before, next] = [rows[at - 1], rows[at + 1]];
  if (!isGap(before) || text.length > LONGEST_HEADING || !/^\p{L}.*[^.,;]$/u.test(text)) return;
  if (at + 1 + countWhile(rows, at + 1, isGap) === rows.length) return;
  const isUnderlined = RULE.test(next ?? "") && next.trim().length <= text.length + 4;
  const isInCapitals = /\p{Lu}{3}/u.test(text) && text === text.toUpperCase() &&
    !/[:=].|\d/.test(text);
  const isKnown = /^(how to|instructions|controls|hints|description|story|scoring|credits)\b[^.]*$/i
    .test(text);
  const isAlone = !next || /^[\p{Lu}\d\s]/u.test(next) && next !== next.toUpperCase();
  if (!isUnderlined && !((isInCapitals || isKnown) && isAlone)) return;
  return [{ kind: "heading", text: text.replace(/\s+/g, " ").replace(/ ?:$/, "") }, 1];
}

function proseAt(rows: string[], at: number, margin: number): Found {
  const [marker = "", indent, number] = rows[at].match(ITEM) ?? [];
  const lines = [rows[at].slice(marker.length).trim()];
  let end = at + 1;
  for (; !isGap(rows[end]); end++) {
    const [above, row] = [rows[end - 1], rows[end].trim()];
    const wouldOverflow = above.length + 1 + row.split(" ")[0].length > margin * RAGGED_SHARE;
    const isMidSentence = !/[.:!?)"]$/.test(above);
    const isCutShort = isMidSentence && above.length >= NARROWEST_WRAP;
    // A wrapped row can start with a dash or a number by chance.
    const isItem = ITEM.test(row) && (marker !== "" || !isCutShort || indentOf(rows[end]) > 0);
    if (isItem || drawingAt(rows, end) || tableAt(rows, end)) break;
    // Rows far beyond a screen's width are whole paragraphs, from an editor that wraps by itself.
    const isAtMargin = wouldOverflow && (above.length < WIDEST_WRAP || isMidSentence);
    const isSetOut = !marker && indentOf(rows[end]) >= DISPLAY_INDENT || / {3}/.test(above.trim());
    const wasWrapped = isCutShort && /^[\p{Ll}-]/u.test(row) || isAtMargin && !isSetOut;
    lines.push(wasWrapped ? `${lines.pop()} ${row}` : row);
  }
  const block: Block = marker
    ? {
      kind: "item",
      number: number ? Number(number) : undefined,
      isNested: indent.length > 1,
      lines,
    }
    : { kind: "paragraph", lines };
  return [block, end - at];
}

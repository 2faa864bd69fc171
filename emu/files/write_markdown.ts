/** Writes plain text as Markdown, escaped so that none of it is taken for markup. */

import type { Block } from "./plain_text.ts";

/** These are Markdown's inline marks, those that open a block, and what its typographer changes. */
const MARKS =
  /[\\`*_[\]{<&|~]|^[#>+=-]|(?<=^\d+)[.)]|(?<=[-+])-|(?<=([.,!?]))\1|\((?=(?:c|r|tm)\))|#$/gi;
const ADDRESS = /(https?:\/\/[^\s<>|]*[^\s<>|.,;:!?)"'])/;

export function escapeMarkdown(text: string): string {
  return text.replace(/\s+/g, " ").split(ADDRESS)
    .map((piece, index) => index % 2 ? `<${piece}>` : escapeMarks(piece)).join("");
}

export function escapeMarks(text: string): string {
  return text.replace(MARKS, "\\$&");
}

export function tableOf(head: string[], rows: string[][]): string {
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join(
    "\n",
  );
}

/** `inline` writes one line or cell, and is told if the cell is in a table's first column. */
export function writeBlocks(
  blocks: Block[],
  inline: (text: string, isKeyColumn?: boolean) => string,
  headingMark: string,
): string {
  let lastNumber: number | undefined;
  let isInList = false;
  return blocks.map((block) => {
    const followsItem = isInList;
    isInList = block.kind === "item";
    if (block.kind !== "item") lastNumber = undefined;
    switch (block.kind) {
      case "heading":
        return `${headingMark} ${escapeMarkdown(block.text)}`;
      case "paragraph":
        return block.lines.map((line) => inline(line)).join("\\\n");
      case "drawing":
        return writeDrawing(block.rows);
      case "table": {
        const rows = block.rows.map((cells) => cells.map((cell, at) => inline(cell, at === 0)));
        return tableOf(block.hasHead ? rows.shift()! : rows[0].map(() => ""), rows);
      }
      case "item": {
        const { number, isNested, lines } = block;
        const [first, ...rest] = lines.map((line) => inline(line));
        if (number === undefined) {
          const indent = isNested && followsItem && lastNumber !== undefined ? "    " : "";
          return `${indent}- ${[first, ...rest].join("\\\n")}`;
        }
        // Markdown numbers a list by itself, so a number that is out of sequence is written as
        // text.
        isInList = lastNumber === undefined || number === lastNumber + 1;
        lastNumber = isInList ? number : undefined;
        return `${number}${isInList ? "." : "\\."} ${[first, ...rest].join("\\\n")}`;
      }
    }
  }).join("\n\n");
}

export function writeDrawing(rows: string[]): string {
  // A row of tildes would close the block, unless it is indented.
  const safe = rows.map((row) => /^ {0,3}~{4,}\s*$/.test(row) ? `    ${row}` : row);
  return ["~~~~drawing", ...safe, "~~~~"].join("\n");
}

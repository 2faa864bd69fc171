/**
 * Changes one field of a JSON text, and leaves every other character and comment where it is.
 * jsonc-parser's own `modify` is not used, since it reformats the neighbouring rows and can drop
 * their comments.
 */

import { createScanner, findNodeAtLocation, type Node, parseTree } from "jsonc-parser";

export type Path = (string | number)[];

const WIDEST_ROW = 100;
/** White space and comments that stay on one row. */
const REST_OF_ROW = /^(?:[ \t]*\/\*(?:(?!\*\/)[^\r\n])*\*\/)*(?:[ \t]*\/\/[^\r\n]*)?/;

/** Sets a field, and creates any missing objects on its path. */
export function setField(text: string, path: Path, value: unknown): string {
  const node = nodeAt(text, path);
  if (node) {
    const written = format(text, value, indentAt(text, node.offset), path.length === 1);
    return splice(text, node.offset, node.length, written);
  }
  const [parentPath, name] = [path.slice(0, -1), path.at(-1)!];
  const parent = nodeAt(text, parentPath);
  if (!parent) return setField(text, parentPath, { [name]: value });
  return insertChild(
    text,
    parent,
    parent.children!.length,
    (indent) => `${JSON.stringify(name)}: ${format(text, value, indent, path.length === 1)}`,
  );
}

/** Inserts an item in a list, and creates the list if it is missing. */
export function insertItem(text: string, path: Path, index: number, value: unknown): string {
  const list = nodeAt(text, path);
  if (!list?.children?.length && !/\/[/*]/.test(list ? textOf(text, list) : "")) {
    return setField(text, path, [value]);
  }
  return insertChild(text, list!, index, (indent) => format(text, value, indent));
}

export function removeField(text: string, path: Path): string {
  const found = nodeAt(text, path);
  if (!found) return text;
  const node = found.parent!.type === "property" ? found.parent! : found;
  const siblings = node.parent!.children!;
  const previous = siblings[siblings.indexOf(node) - 1];
  const ownComma = commaAfter(text, node);
  let edited = ownComma === undefined ? text : splice(text, ownComma, 1, "");
  const before = edited.slice(0, node.offset).match(/(\r?\n)?[ \t]*$/)![0];
  const isAloneOnRow = /^[ \t]*\r?\n/.test(edited.slice(node.offset + node.length));
  const start = node.offset - (isAloneOnRow || !before.includes("\n") ? before.length : 0);
  edited = edited.slice(0, start) + edited.slice(node.offset + node.length);
  return ownComma === undefined && previous
    ? splice(edited, commaAfter(text, previous)!, 1, "")
    : edited;
}

function insertChild(
  text: string,
  parent: Node,
  index: number,
  write: (indent: string) => string,
): string {
  const siblings = parent.children!;
  const neighbour = siblings[Math.max(index - 1, 0)];
  const isInRows = !neighbour || text.slice(parent.offset, neighbour.offset).includes("\n");
  const outer = indentAt(text, parent.offset);
  const indent = neighbour ? indentAt(text, neighbour.offset) : outer + indentUnit(text);
  const previous: Node | undefined = siblings[index - 1];
  const comma = previous && commaAfter(text, previous);
  const end = previous ? previous.offset + previous.length : parent.offset + 1;
  let at = comma === undefined ? end : comma + 1;
  // A comment at the end of a row stays with that row.
  if (isInRows) at += text.slice(at).match(REST_OF_ROW)![0].length;
  const isLast = previous ? comma === undefined : !neighbour;
  const closesAtOnce = !neighbour && !text.slice(at, parent.offset + parent.length).includes("\n");
  const child = (isInRows ? lineEnd(text) + indent : " ") + write(indent) + (isLast ? "" : ",") +
    (closesAtOnce ? lineEnd(text) + outer : "");
  const edited = splice(text, at, 0, child);
  return previous && isLast ? splice(edited, end, 0, ",") : edited;
}

/**
 * Formats a value, on one row if it fits. With `inRows`, a value that holds objects is always
 * split, with one object on each row.
 */
function format(text: string, value: unknown, indent: string, inRows = false): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const isList = Array.isArray(value);
  const entries = Object.entries(value).filter(([, each]) => each !== undefined);
  const inner = indent + indentUnit(text);
  const parts = entries.map(([name, each]) =>
    (isList ? "" : `${JSON.stringify(name)}: `) + format(text, each, inner)
  );
  const row = isList ? `[${parts.join(", ")}]` : parts.length ? `{ ${parts.join(", ")} }` : "{}";
  const holdsObjects = entries.some(([, each]) => typeof each === "object");
  if (indent.length + row.length <= WIDEST_ROW && !(inRows && holdsObjects)) return row;
  const rows: string[] = [];
  for (const part of parts) {
    const joined = `${rows.at(-1)}, ${part}`;
    const fits = rows.length > 0 && inner.length + joined.length < WIDEST_ROW;
    if (isList && !holdsObjects && fits) rows[rows.length - 1] = joined;
    else rows.push(part);
  }
  const body = rows.map((each) => lineEnd(text) + inner + each).join(",") + lineEnd(text) + indent;
  return isList ? `[${body}]` : `{${body}}`;
}

function nodeAt(text: string, path: Path): Node | undefined {
  return findNodeAtLocation(parseTree(text, [], { allowTrailingComma: true })!, path);
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(node.offset + node.length);
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function indentAt(text: string, offset: number): string {
  return text.slice(text.lastIndexOf("\n", offset) + 1).match(/^[ \t]*/)![0];
}

function indentUnit(text: string): string {
  return text.match(/^[ \t]+(?=")/m)?.[0] ?? "  ";
}

function lineEnd(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

function textOf(text: string, { offset, length }: Node): string {
  return text.slice(offset, offset + length);
}

function splice(text: string, offset: number, length: number, replacement: string): string {
  return text.slice(0, offset) + replacement + text.slice(offset + length);
}

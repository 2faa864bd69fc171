/** PRINT and WRITE. */

import { WINDOWS } from "../../firmware/text.ts";
import type { Basic, Statement } from "../basic.ts";
import * as Cost from "../costs.ts";
import { fail, IMPROPER_ARGUMENT } from "../errors.ts";
import { toNumber, toText } from "../evaluator.ts";
import { numberText } from "../functions.ts";
import { formatField, formatNumber, parseNumberField } from "../number_format.ts";
import { matchAt } from "../number_parser.ts";
import { FILE } from "../output.ts";
import * as Token from "../tokens.ts";
import type { Value } from "../workspace.ts";

const SPC = Token.tokenOf("SPC");
const TAB = Token.tokenOf("TAB");
const USING = Token.tokenOf("USING");
const STRING_FIELD = /[!&]|\\ *\\/y;
/** The control code that prints the next character, whatever it is. */
const LITERALLY = 1;

/** Reads any `#stream,` and selects that stream until the statement ends. */
export function selectStream({ reader, output, clock }: Basic, last = WINDOWS - 1): number {
  const isGiven = reader.accept(Token.HASH);
  const stream = isGiven ? reader.integer(0, FILE) : 0;
  if (isGiven) clock.charge(Cost.STREAM);
  if (isGiven && !reader.hasMore()) reader.expectEnd();
  if (stream > last) fail(IMPROPER_ARGUMENT);
  output.select(stream);
  return stream;
}

/** How many cells a string takes before its first control code. */
function leadingCells(text: string): number {
  let cells = 0;
  for (let i = 0; i < text.length; i++, cells++) {
    const code = text.charCodeAt(i);
    if (code < Token.SPACE && (code !== LITERALLY || ++i === text.length)) break;
  }
  return cells;
}

function writeSpaces({ output, clock }: Basic, count: number): void {
  clock.charge(Cost.PRINT_SPACING);
  output.write(" ".repeat(count & 0xff));
}

/** Reads the parameter of SPC or TAB, which wraps round at the stream's width. */
function readSpacing({ reader, output }: Basic, first: number): number {
  const count = reader.expect(Token.OPEN).integer() - first;
  reader.expect(Token.CLOSE);
  return Math.max(count, 0) % output.width & 0xff;
}

/** Steps over the comma or semicolon after an item; true if another item follows. */
function hasAnotherItem({ reader }: Basic): boolean {
  if (!reader.accept(Token.SEMICOLON)) reader.comma();
  return !reader.atEnd;
}

/**
 * Writes a template from `at` up to a field, then the value in that field, and gives the index
 * after it; or -1 if the template ends first. Without a value it only writes up to the field.
 */
function fillTemplate(basic: Basic, template: string, at: number, value?: Value): number {
  const { output } = basic;
  for (; at < template.length; at++) {
    basic.clock.charge(Cost.TEMPLATE_CHARACTER);
    const stringField = matchAt(STRING_FIELD, template, at)?.[0];
    const numberField = parseNumberField(template, at);
    if ((stringField || numberField) && value === undefined) return at;
    if (stringField) {
      const { length } = stringField === "&" ? toText(value!) : stringField;
      output.write(toText(value!).slice(0, length).padEnd(length));
      return at + stringField.length;
    }
    if (numberField) {
      basic.clock.charge(Cost.NUMBER_FIELD);
      const x = toNumber(value!);
      output.write(numberText(basic, x, formatField(x, numberField)));
      return numberField.end;
    }
    if (template[at] === "_" && at + 1 < template.length) at++;
    output.write(template[at] === "\n" ? "\r\n" : template[at]);
  }
  return -1;
}

function printUsing(basic: Basic): void {
  const { reader, output } = basic;
  const template = reader.string();
  reader.expect(Token.SEMICOLON);
  let at = 0;
  let endsRow: boolean;
  do {
    output.flush();
    const value = reader.value();
    const fromStart = at === 0;
    at = fillTemplate(basic, template, at, value);
    if (at < 0 && !fromStart) at = fillTemplate(basic, template, 0, value);
    if (at < 0) fail(IMPROPER_ARGUMENT);
    endsRow = reader.atEnd;
  } while (!endsRow && hasAnotherItem(basic));
  fillTemplate(basic, template, at);
  if (endsRow) output.writeLine();
}

/** Prints one item. The rest wait until it is on the screen, since they may depend on it. */
export function printItem(basic: Basic): void {
  const { reader, output, zone } = basic;
  if (reader.accept(USING)) printUsing(basic);
  else if (reader.accept(Token.COMMA)) {
    const spaces = zone - (output.column - 1) % zone;
    if (output.fits(spaces + zone & 0xff)) writeSpaces(basic, spaces);
    else output.writeLine();
  } else if (reader.accept(SPC)) writeSpaces(basic, readSpacing(basic, 0));
  else if (reader.accept(TAB)) {
    const indent = readSpacing(basic, 1);
    const spaces = indent + 1 - output.column;
    if (spaces < 0) output.writeLine();
    writeSpaces(basic, spaces < 0 ? indent : spaces);
  } else if (reader.token !== Token.SEMICOLON) {
    const value = reader.value();
    const text = typeof value === "number" ? numberText(basic, value) + " " : value;
    basic.clock.charge(Cost.PRINT_ITEM);
    if (!output.fits(leadingCells(text))) output.writeLine();
    output.write(text);
    if (reader.atEnd) output.writeLine();
  }
  if (reader.accept(Token.SEMICOLON)) basic.clock.charge(Cost.PRINT_SEPARATOR);
  basic.activity = reader.atEnd ? "finish statement" : "print";
}

export const PRINT_STATEMENTS: Record<string, Statement> = {
  PRINT(basic) {
    selectStream(basic, FILE);
    if (basic.reader.atEnd) basic.output.writeLine();
    else printItem(basic);
  },
  WRITE(basic) {
    const { reader, output } = basic;
    selectStream(basic, FILE);
    for (let hasItem = !reader.atEnd; hasItem;) {
      output.flush();
      const value = reader.value();
      const isNumber = typeof value === "number";
      output.write(isNumber ? numberText(basic, value, formatNumber(value)) : `"${value}"`);
      hasItem = !reader.atEnd;
      if (!hasItem) break;
      hasAnotherItem(basic);
      output.write(",");
    }
    output.writeLine();
  },
  ZONE(basic) {
    basic.zone = basic.reader.integer(1, 0xff);
  },
  WIDTH({ reader, output }) {
    output.printerWidth = reader.integer(1, 0xff);
  },
};

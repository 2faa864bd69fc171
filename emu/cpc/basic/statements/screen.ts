/** Windows, inks, symbols and graphics. */

import { GLYPH_ROWS } from "../../../basic/font.ts";
import { COPY_GLYPH, RETURN_TO_BASIC } from "../../firmware/costs.ts";
import type { Graphics } from "../../firmware/graphics.ts";
import { CHARACTERS } from "../../firmware/symbols.ts";
import { WINDOWS } from "../../firmware/text.ts";
import { BORDER } from "../../gate_array.ts";
import type { Basic, Statement } from "../basic.ts";
import { fail, IMPROPER_ARGUMENT, MEMORY_FULL } from "../errors.ts";
import type { Evaluator } from "../evaluator.ts";
import { tokenOf } from "../tokens.ts";
import { selectStream } from "./print.ts";

/** The table of symbols must be clear of the lower ROM. */
const LOWEST_SYMBOL_TABLE = 0x4000;

function readPen(reader: Evaluator): number {
  return reader.integer(0, 15);
}

function readSwitch(reader: Evaluator): boolean {
  return reader.integer(0, 1) === 1;
}

function readPositive(reader: Evaluator): number {
  return reader.integer(1, 0xff);
}

function setColours({ reader, system }: Basic, pen: number): void {
  const first = reader.integer(0, 31);
  system.screen.setInk(pen, first, reader.hasMore() ? reader.integer(0, 31) : first);
}

/** A statement that acts on the window that it names, or else on window 0. */
function inWindow(act: Statement): Statement {
  return (basic) => {
    selectStream(basic);
    return act(basic);
  };
}

function drawing(
  act: (graphics: Graphics, x: number, y: number) => void,
  relative = false,
): Statement {
  return ({ reader, system: { graphics, screen } }) => {
    const x = reader.integer();
    const y = reader.comma().integer();
    if (reader.hasMore() && reader.isGiven) graphics.setPen(readPen(reader));
    if (reader.hasMore()) screen.writeMode = reader.integer(0, 3);
    act(graphics, relative ? graphics.x + x : x, relative ? graphics.y + y : y);
  };
}

const move = (graphics: Graphics, x: number, y: number): void => graphics.move(x, y);
const plot = (graphics: Graphics, x: number, y: number): void => graphics.plot(x, y);
const draw = (graphics: Graphics, x: number, y: number): void => graphics.line(x, y);

/** Gives back the old table of symbols, which must be next to HIMEM, and takes a new one. */
export function symbolAfter({ workspace, clock, system: { symbols } }: Basic, first: number): void {
  if (symbols.first < CHARACTERS) {
    if (symbols.table !== workspace.himem + 1) fail(IMPROPER_ARGUMENT);
    workspace.setHimem(workspace.himem + GLYPH_ROWS * (CHARACTERS - symbols.first));
    symbols.first = CHARACTERS;
  }
  if (first === CHARACTERS) return;
  const himem = workspace.himem - GLYPH_ROWS * (CHARACTERS - first);
  if (himem < LOWEST_SYMBOL_TABLE) fail(MEMORY_FULL);
  workspace.setHimem(himem);
  symbols.setTable(first, himem + 1);
  clock.charge((CHARACTERS - first) * COPY_GLYPH);
}

const AFTER = tokenOf("AFTER");
const INK = tokenOf("INK");
const KEY = tokenOf("KEY");
const PAPER = tokenOf("PAPER");
const PEN = tokenOf("PEN");
const SWAP = tokenOf("SWAP");
const WRITE = tokenOf("WRITE");

export const SCREEN_STATEMENTS: Record<string, Statement> = {
  MODE: ({ reader, system }) => system.setMode(reader.integer(0, 2)),
  BORDER: (basic) => setColours(basic, BORDER),
  INK(basic) {
    const pen = readPen(basic.reader);
    basic.reader.comma();
    setColours(basic, pen);
  },
  SPEED({ reader, system: { screen, keyboard } }) {
    // Files are always recorded at the safe speed.
    if (reader.accept(WRITE)) return void readSwitch(reader);
    const isForKeys = reader.accept(KEY) || !reader.expect(INK);
    const periods = [readPositive(reader), readPositive(reader.comma())];
    if (isForKeys) [keyboard.delayScans, keyboard.repeatScans] = periods;
    else screen.flashFrames.set(periods);
  },
  FRAME({ clock }) {
    clock.waitForFlyback();
    clock.charge(RETURN_TO_BASIC);
  },

  CLS: inWindow(({ system }) => system.text.clear()),
  LOCATE: inWindow(({ reader, system }) => {
    system.text.locate(readPositive(reader), readPositive(reader.comma()));
  }),
  PAPER: inWindow(({ reader, system }) => system.text.setPaper(readPen(reader))),
  PEN: inWindow(({ reader, system: { text } }) => {
    if (reader.isGiven) text.setPen(readPen(reader));
    if (reader.hasMore()) text.window.isTransparent = readSwitch(reader);
  }),
  CURSOR: inWindow(({ reader, system: { text } }) => {
    if (reader.isGiven) text.window.cursorOn = readSwitch(reader);
    if (reader.hasMore()) text.window.cursorEnabled = readSwitch(reader);
  }),
  TAG: inWindow(({ system }) => void (system.text.window.atGraphicsCursor = true)),
  TAGOFF: inWindow(({ system }) => void (system.text.window.atGraphicsCursor = false)),
  WINDOW(basic) {
    const { reader, system: { text } } = basic;
    if (reader.accept(SWAP)) {
      const first = reader.integer(0, WINDOWS - 1);
      return text.swapWindows(first, reader.hasMore() ? reader.integer(0, WINDOWS - 1) : 0);
    }
    selectStream(basic);
    const nextEdge = (): number => readPositive(reader.comma()) - 1;
    text.setWindow(readPositive(reader) - 1, nextEdge(), nextEdge(), nextEdge());
  },
  SYMBOL(basic) {
    const { reader } = basic;
    if (reader.accept(AFTER)) return symbolAfter(basic, reader.integer(0, CHARACTERS));
    const code = reader.byte();
    const rows = new Uint8Array(GLYPH_ROWS);
    rows[0] = reader.comma().byte();
    for (let row = 1; row < GLYPH_ROWS && reader.hasMore(); row++) rows[row] = reader.byte();
    if (!basic.system.symbols.define(code, rows)) fail(IMPROPER_ARGUMENT);
  },

  MOVE: drawing(move),
  MOVER: drawing(move, true),
  PLOT: drawing(plot),
  PLOTR: drawing(plot, true),
  DRAW: drawing(draw),
  DRAWR: drawing(draw, true),
  FILL: ({ reader, system }) => system.graphics.fill(readPen(reader)),
  CLG({ reader, system: { graphics } }) {
    if (!reader.atEnd) graphics.setPaper(readPen(reader));
    graphics.clear();
  },
  GRAPHICS({ reader, system: { graphics } }) {
    if (reader.accept(PAPER)) return graphics.setPaper(readPen(reader));
    if (reader.expect(PEN).isGiven) graphics.setPen(readPen(reader));
    if (reader.hasMore()) graphics.isTransparent = readSwitch(reader);
  },
  MASK({ reader, system: { graphics } }) {
    if (reader.isGiven) graphics.mask = reader.byte();
    if (reader.hasMore()) graphics.drawsFirstPoint = readSwitch(reader);
  },
  ORIGIN({ reader, system: { graphics } }) {
    const next = (): number => reader.comma().integer();
    const [x, y] = [reader.integer(), next()];
    if (!reader.isGiven) {
      const [left, right] = [next(), next()];
      graphics.setHeight(next(), next());
      graphics.setWidth(left, right);
    }
    graphics.setOrigin(x, y);
  },
};

/** The firmware's entries by address, with the names and registers that its manual gives them. */

import { GLYPH_ROWS } from "../../basic/font.ts";
import { ascii, wordAt } from "../../bytes.ts";
import type { Z80 } from "../../chips/z80.ts";
import { addBlock, removeBlock, TIMER_EVENT } from "./kernel.ts";
import { CAPS_LOCK, KEY_TABLES, KEYS, NO_CHARACTER, SHIFT_LOCK } from "./keyboard.ts";
import {
  BORDER,
  byteBeside,
  lineAbove,
  lineBelow,
  LOWER_ROM_OFF,
  ROMS_OFF,
  ROWS,
  UPPER_ROM_OFF,
  WRITE_FORCE,
} from "./screen.ts";
import { ENVELOPE_BYTES, TONE_ENVELOPES, VOLUME_ENVELOPES } from "./sound.ts";
import { CHARACTERS } from "./symbols.ts";
import type { System } from "./system.ts";
import { toSigned16 } from "./words.ts";

/** What an entry returns to be called again after the next interrupt. */
export const WAIT = Symbol();
export type Entry = (cpu: Z80, system: System) => unknown;

export const TXT_OUTPUT = 0xbb5a;
/** The first and last entries of the kernel's jumpblock, the main one and the indirections. */
export const JUMPBLOCK_RANGES = [[0xb900, 0xb91e], [0xbb00, 0xbdf4]];

const CARRY = 0x01;
const ZERO = 0x40;

export function setFlags(cpu: Z80, carry: boolean, zero = false): void {
  cpu.f = (carry ? CARRY : 0) | (zero ? ZERO : 0);
}

export function bytesAt({ board }: System, address: number, length: number): Uint8Array {
  return new Uint8Array(length).map((_, i) => board.peek(address + i));
}

/** Gives a character with carry set, or clears carry. */
function giveCharacter(cpu: Z80, code: number): boolean {
  if (code !== NO_CHARACTER) cpu.a = code;
  setFlags(cpu, code !== NO_CHARACTER);
  return code !== NO_CHARACTER;
}

function setTranslation(table: number): Entry {
  return ({ a, b }, { board }) => a < KEYS && (board.ram[KEY_TABLES + table * KEYS + a] = b);
}

function getTranslation(table: number): Entry {
  return (cpu, { board }) => cpu.a = board.ram[KEY_TABLES + table * KEYS + cpu.a];
}

/** A pair of graphics entries: one for a point in DE and HL, and the next for an offset. */
function atPoint(
  address: number,
  act: (cpu: Z80, system: System, x: number, y: number) => unknown,
): Record<number, Entry> {
  return {
    [address]: (cpu, system) => act(cpu, system, cpu.de, cpu.hl),
    [address + 3]: (cpu, system) => {
      return act(cpu, system, cpu.de + system.graphics.x, cpu.hl + system.graphics.y);
    },
  };
}

function setPair(cpu: Z80, de: number, hl: number): void {
  cpu.de = de & 0xffff;
  cpu.hl = hl & 0xffff;
}

function getColours(cpu: Z80, { screen }: System, pen: number): void {
  [cpu.b, cpu.c] = screen.inks.subarray(2 * pen);
}

function setEnvelope(table: number): Entry {
  return (cpu, system) => {
    const isValid = cpu.a > 0 && cpu.a < 16;
    const envelope = bytesAt(system, cpu.hl, ENVELOPE_BYTES);
    if (isValid) system.board.ram.set(envelope, table + ENVELOPE_BYTES * cpu.a);
    setFlags(cpu, isValid);
  };
}

function findEnvelope(table: number): Entry {
  return (cpu) => {
    cpu.hl = table + ENVELOPE_BYTES * cpu.a;
    cpu.bc = ENVELOPE_BYTES;
    setFlags(cpu, cpu.a > 0 && cpu.a < 16);
  };
}

/** The entries that make, add and delete one kind of timer. */
function timerEntries(
  address: number,
  list: "frameFlybacks" | "fastTickers",
): Record<number, Entry> {
  return {
    [address]: ({ hl, b, de }, { kernel }) => {
      kernel.initialiseEvent(hl + TIMER_EVENT, b, de);
      addBlock(kernel[list], hl);
    },
    [address + 3]: ({ hl }, { kernel }) => addBlock(kernel[list], hl),
    [address + 6]: ({ hl }, { kernel }) => removeBlock(kernel[list], hl),
  };
}

/** Pages ROMs in or out, and gives the state from before. */
function pageRoms(mask: number, bits?: number): Entry {
  return (cpu, { screen }) => {
    const before = screen.modeAndRoms;
    screen.setModeAndRoms(mask, bits ?? cpu.a);
    cpu.a = 0x80 | before;
  };
}

function copyRam(step: number): Entry {
  return (cpu, { board, clock }) => {
    const count = cpu.bc || 0x10000;
    for (let i = 0; i < count; i++) board.poke(cpu.de + i * step, board.peek(cpu.hl + i * step));
    setPair(cpu, cpu.de + count * step, cpu.hl + count * step);
    cpu.bc = 0;
    clock.charge(6 * count);
  };
}

/** Draws a straight line of pixels in the encoded ink that is in A. */
function drawRun(
  { a }: Z80,
  { screen, clock }: System,
  x: number,
  y: number,
  across: number,
  up: number,
): void {
  for (let i = 0; i <= Math.min(across + up, 640); i++) {
    const column = across ? x + i : x;
    screen.writePixels(screen.pixelAddress(column, up ? y + i : y), screen.pixelMask(column), a);
    clock.charge(up ? 60 : 25);
  }
}

/** For entries about a tape or a printer, neither of which is connected. */
const unconnected: Entry = (cpu) => setFlags(cpu, true);

const KEYBOARD: Record<number, Entry> = {
  /* KM INITIALISE */ 0xbb00: (_, { keyboard }) => keyboard.initialise(),
  /* KM RESET */ 0xbb03: (_, { keyboard }) => keyboard.reset(),
  /* KM WAIT CHAR */ 0xbb06: (cpu, { keyboard }) =>
    giveCharacter(cpu, keyboard.readCharacter()) || WAIT,
  /* KM READ CHAR */ 0xbb09: (cpu, { keyboard }) => giveCharacter(cpu, keyboard.readCharacter()),
  /* KM CHAR RETURN */ 0xbb0c: ({ a }, { keyboard }) =>
    keyboard.returned = a === 0xff ? NO_CHARACTER : a,
  /* KM SET EXPAND */ 0xbb0f: (cpu, system) => {
    setFlags(cpu, system.keyboard.setExpansion(cpu.b, ascii(bytesAt(system, cpu.hl, cpu.c))));
  },
  /* KM GET EXPAND */ 0xbb12: (cpu, { keyboard }) => {
    giveCharacter(cpu, keyboard.expansions[cpu.a & 0x7f]?.codePointAt(cpu.l) ?? NO_CHARACTER);
  },
  /* KM EXP BUFFER */ 0xbb15: (cpu, { keyboard }) => {
    if (cpu.hl > 48) keyboard.resetExpansions(cpu.hl);
    setFlags(cpu, cpu.hl > 48);
  },
  /* KM WAIT KEY */ 0xbb18: (cpu, { keyboard }) => giveCharacter(cpu, keyboard.readKey()) || WAIT,
  /* KM READ KEY */ 0xbb1b: (cpu, { keyboard }) => giveCharacter(cpu, keyboard.readKey()),
  /* KM TEST KEY */ 0xbb1e: (cpu, { keyboard }) => {
    const isHeld = keyboard.isHeld(cpu.a);
    cpu.a = isHeld ? 1 << cpu.a % 8 : 0;
    cpu.c = keyboard.modifiers;
    setFlags(cpu, false, !isHeld);
  },
  /* KM GET STATE */ 0xbb21: (cpu, { board }) => cpu.hl = wordAt(board.ram, SHIFT_LOCK),
  /* KM GET JOYSTICK */ 0xbb24: (cpu, { keyboard }) => {
    cpu.a = cpu.h = keyboard.joystick(0);
    cpu.l = keyboard.joystick(1);
    setFlags(cpu, false, cpu.a === 0);
  },
  /* KM SET TRANSLATE */ 0xbb27: setTranslation(0),
  /* KM GET TRANSLATE */ 0xbb2a: getTranslation(0),
  /* KM SET SHIFT */ 0xbb2d: setTranslation(1),
  /* KM GET SHIFT */ 0xbb30: getTranslation(1),
  /* KM SET CONTROL */ 0xbb33: setTranslation(2),
  /* KM GET CONTROL */ 0xbb36: getTranslation(2),
  /* KM SET REPEAT */ 0xbb39: ({ a, b }, { keyboard }) =>
    a < KEYS && keyboard.setRepeat(a, b !== 0),
  /* KM GET REPEAT */ 0xbb3c: (cpu, { keyboard }) => setFlags(cpu, false, !keyboard.repeats(cpu.a)),
  /* KM SET DELAY */ 0xbb3f: ({ h, l }, { keyboard }) => {
    [keyboard.delayScans, keyboard.repeatScans] = [h, l];
  },
  /* KM GET DELAY */ 0xbb42: (cpu, { keyboard }) =>
    cpu.hl = keyboard.delayScans << 8 | keyboard.repeatScans,
  /* KM DISARM BREAK */ 0xbb48: (_, { keyboard }) => keyboard.disarmBreak(),
  /* KM BREAK EVENT */ 0xbb4b: (_, { keyboard }) => keyboard.causeBreak(),
  /* KM SET LOCKS */ 0xbd3a: ({ h, l }, { board: { ram } }) =>
    [ram[CAPS_LOCK], ram[SHIFT_LOCK]] = [h, l],
  /* KM FLUSH */ 0xbd3d: (_, { keyboard }) => keyboard.flush(),
};

const invertCursor: Entry = (_, { text }) =>
  text.invertCell(text.validate().column, text.window.row);

const TEXT: Record<number, Entry> = {
  /* TXT INITIALISE */ 0xbb4e: (_, system) => system.initialiseText(),
  /* TXT RESET */ 0xbb51: (_, system) => system.control = [],
  /* TXT VDU ENABLE */ 0xbb54: (_, system) => system.enableVdu(true),
  /* TXT VDU DISABLE */ 0xbb57: (_, system) => system.enableVdu(false),
  [TXT_OUTPUT]: ({ a }, system) => system.output(a),
  /* TXT WR CHAR */ 0xbb5d: ({ a }, { text }) => text.write(a),
  /* TXT RD CHAR */ 0xbb60: (cpu, { text }) => giveCharacter(cpu, text.read()) || (cpu.af = ZERO),
  /* TXT SET GRAPHIC */ 0xbb63: ({ a }, { text }) => text.window.atGraphicsCursor = a !== 0,
  /* TXT WIN ENABLE */ 0xbb66: ({ h, d, l, e }, { text }) => text.setWindow(h, d, l, e),
  /* TXT GET WINDOW */ 0xbb69: (cpu, { text }) => {
    const { left, right, top, bottom } = text.window;
    setPair(cpu, right << 8 | bottom, left << 8 | top);
    setFlags(cpu, !text.fillsScreen);
  },
  /* TXT CLEAR WINDOW */ 0xbb6c: (_, { text }) => text.clear(),
  /* TXT SET COLUMN */ 0xbb6f: ({ a }, { text: { window } }) => window.column = window.left + a - 1,
  /* TXT SET ROW */ 0xbb72: ({ a }, { text: { window } }) => window.row = window.top + a - 1,
  /* TXT SET CURSOR */ 0xbb75: ({ h, l }, { text }) => text.locate(h, l),
  /* TXT GET CURSOR */ 0xbb78: (cpu, { text: { window } }) => {
    cpu.h = window.column - window.left + 1;
    cpu.l = window.row - window.top + 1;
    cpu.a = window.rolls;
  },
  /* TXT CUR ENABLE */ 0xbb7b: (_, { text }) => text.window.cursorEnabled = true,
  /* TXT CUR DISABLE */ 0xbb7e: (_, { text }) => text.window.cursorEnabled = false,
  /* TXT CUR ON */ 0xbb81: (_, { text }) => text.window.cursorOn = true,
  /* TXT CUR OFF */ 0xbb84: (_, { text }) => text.window.cursorOn = false,
  /* TXT VALIDATE */ 0xbb87: (cpu, { text }) => {
    const { left, top } = text.window;
    const { column, row, rolls } = text.legalPosition(left + cpu.h - 1, top + cpu.l - 1);
    cpu.h = column - left + 1;
    cpu.l = row - top + 1;
    if (rolls !== 0) cpu.b = rolls < 0 ? 0xff : 0;
    setFlags(cpu, rolls === 0);
  },
  /* TXT PLACE CURSOR */ 0xbb8a: invertCursor,
  /* TXT REMOVE CURSOR */ 0xbb8d: invertCursor,
  /* TXT SET PEN */ 0xbb90: ({ a }, { text }) => text.setPen(a),
  /* TXT GET PEN */ 0xbb93: (cpu, { text }) => cpu.a = text.window.pen,
  /* TXT SET PAPER */ 0xbb96: ({ a }, { text }) => text.setPaper(a),
  /* TXT GET PAPER */ 0xbb99: (cpu, { text }) => cpu.a = text.window.paper,
  /* TXT INVERSE */ 0xbb9c: (_, { text }) => text.invert(),
  /* TXT SET BACK */ 0xbb9f: ({ a }, { text }) => text.window.isTransparent = a !== 0,
  /* TXT GET BACK */ 0xbba2: (cpu, { text }) => cpu.a = +text.window.isTransparent,
  /* TXT GET MATRIX */ 0xbba5: (cpu, { symbols }) => {
    cpu.hl = symbols.addressOf(cpu.a);
    setFlags(cpu, symbols.isInRam(cpu.a));
  },
  /* TXT SET MATRIX */ 0xbba8: (cpu, system) => {
    setFlags(cpu, system.symbols.define(cpu.a, bytesAt(system, cpu.hl, GLYPH_ROWS)));
  },
  /* TXT SET M TABLE */ 0xbbab: (cpu, system) => {
    const { de, hl } = cpu;
    TEXT[0xbbae](cpu, system);
    system.symbols.setTable(de, hl);
  },
  /* TXT GET M TABLE */ 0xbbae: (cpu, { symbols }) => {
    cpu.a = symbols.first;
    cpu.hl = symbols.table;
    setFlags(cpu, symbols.first < CHARACTERS);
  },
  /* TXT STR SELECT */ 0xbbb4: (cpu, { text }) =>
    [cpu.a, text.selected] = [text.selected, cpu.a & 7],
  /* TXT SWAP STREAMS */ 0xbbb7: ({ b, c }, { text }) => text.swapWindows(b & 7, c & 7),
  /* TXT ASK STATE */ 0xbd40: (cpu, { text: { window } }) => {
    cpu.a = +!window.cursorEnabled | +!window.cursorOn << 1 | +!window.isEnabled << 7;
  },
};

const GRAPHICS: Record<number, Entry> = {
  /* GRA INITIALISE */ 0xbbba: (_, system) => system.initialiseGraphics(),
  /* GRA RESET */ 0xbbbd: (_, { graphics }) => graphics.resetStyle(),
  /* GRA MOVE */ ...atPoint(0xbbc0, (_, { graphics }, x, y) => graphics.move(x, y)),
  /* GRA ASK CURSOR */ 0xbbc6: (cpu, { graphics }) => setPair(cpu, graphics.x, graphics.y),
  /* GRA SET ORIGIN */ 0xbbc9: ({ de, hl }, { graphics }) => graphics.setOrigin(de, hl),
  /* GRA GET ORIGIN */ 0xbbcc: (cpu, { graphics }) =>
    setPair(cpu, graphics.originX, graphics.originY),
  /* GRA WIN WIDTH */ 0xbbcf: ({ de, hl }, { graphics }) =>
    graphics.setWidth(toSigned16(de), toSigned16(hl)),
  /* GRA WIN HEIGHT */ 0xbbd2: ({ de, hl }, { graphics }) =>
    graphics.setHeight(toSigned16(de), toSigned16(hl)),
  /* GRA GET W WIDTH */ 0xbbd5: (cpu, { graphics: { left, right, xShift } }) => {
    setPair(cpu, left << xShift, (right + 1 << xShift) - 1);
  },
  /* GRA GET W HEIGHT */ 0xbbd8: (cpu, { graphics }) =>
    setPair(cpu, 2 * graphics.top, 2 * graphics.bottom + 1),
  /* GRA CLEAR WINDOW */ 0xbbdb: (_, { graphics }) => graphics.clear(),
  /* GRA SET PEN */ 0xbbde: ({ a }, { graphics }) => graphics.setPen(a),
  /* GRA GET PEN */ 0xbbe1: (cpu, { graphics }) => cpu.a = graphics.pen,
  /* GRA SET PAPER */ 0xbbe4: ({ a }, { graphics }) => graphics.setPaper(a),
  /* GRA GET PAPER */ 0xbbe7: (cpu, { graphics }) => cpu.a = graphics.paper,
  /* GRA PLOT */ ...atPoint(0xbbea, (_, { graphics }, x, y) => graphics.plot(x, y)),
  /* GRA TEST */ ...atPoint(0xbbf0, (cpu, { graphics }, x, y) => cpu.a = graphics.test(x, y)),
  /* GRA LINE */ ...atPoint(0xbbf6, (_, { graphics }, x, y) => graphics.line(x, y)),
  /* GRA WR CHAR */ 0xbbfc: ({ a }, { graphics }) => graphics.write(a),
  /* GRA DEFAULT */ 0xbd43: (_, { graphics }) => graphics.resetAllModes(),
  /* GRA SET BACK */ 0xbd46: ({ a }, { graphics }) => graphics.isTransparent = a !== 0,
  /* GRA SET FIRST */ 0xbd49: ({ a }, { graphics }) => graphics.drawsFirstPoint = a !== 0,
  /* GRA SET LINE MASK */ 0xbd4c: ({ a }, { graphics }) => graphics.mask = a,
  /* GRA FROM USER */ 0xbd4f: (cpu, { graphics }) => {
    setPair(cpu, graphics.pixelX(toSigned16(cpu.de)), graphics.pixelY(toSigned16(cpu.hl)));
  },
  /* GRA FILL */ 0xbd52: (cpu, { graphics }) => {
    graphics.fill(cpu.a);
    setFlags(cpu, true);
  },
};

const SCREEN: Record<number, Entry> = {
  /* SCR INITIALISE */ 0xbbff: (_, system) => system.initialiseScreen(),
  /* SCR RESET */ 0xbc02: (_, { screen }) => screen.reset(),
  /* SCR SET OFFSET */ 0xbc05: ({ hl }, { screen }) => screen.moveTo(screen.base, hl),
  /* SCR SET BASE */ 0xbc08: ({ a }, { screen }) => screen.moveTo(a << 8, screen.offset),
  /* SCR GET LOCATION */ 0xbc0b: (cpu, { screen }) =>
    [cpu.a, cpu.hl] = [screen.base >> 8, screen.offset],
  /* SCR SET MODE */ 0xbc0e: ({ a }, system) => system.setMode(a & 3),
  /* SCR GET MODE */ 0xbc11: (cpu, { screen: { mode } }) =>
    setFlags(cpu, (cpu.a = mode) === 0, mode === 1),
  /* SCR CLEAR */ 0xbc14: (_, { screen }) => screen.clear(),
  /* SCR CHAR LIMITS */ 0xbc17: (cpu, { screen }) => cpu.bc = screen.columns - 1 << 8 | ROWS - 1,
  /* SCR CHAR POSITION */ 0xbc1a: (cpu, { screen }) => {
    cpu.hl = screen.address(cpu.h * screen.cellBytes, 8 * cpu.l);
    cpu.b = screen.cellBytes;
  },
  /* SCR DOT POSITION */ 0xbc1d: (cpu, { screen }) => {
    cpu.hl = screen.pixelAddress(cpu.de, cpu.hl);
    cpu.c = screen.pixelMask(cpu.de);
    cpu.b = (2 << screen.mode) - 1;
  },
  /* SCR NEXT BYTE */ 0xbc20: (cpu) => cpu.hl = byteBeside(cpu.hl),
  /* SCR PREV BYTE */ 0xbc23: (cpu) => cpu.hl = byteBeside(cpu.hl, -1),
  /* SCR NEXT LINE */ 0xbc26: (cpu) => cpu.hl = lineBelow(cpu.hl),
  /* SCR PREV LINE */ 0xbc29: (cpu) => cpu.hl = lineAbove(cpu.hl),
  /* SCR INK ENCODE */ 0xbc2c: (cpu, { screen }) => cpu.a = screen.encode(cpu.a),
  /* SCR INK DECODE */ 0xbc2f: (cpu, { screen }) => cpu.a = screen.decode(cpu.a),
  /* SCR SET INK */ 0xbc32: ({ a, b, c }, { screen }) => screen.setInk(a & 15, b, c),
  /* SCR GET INK */ 0xbc35: (cpu, system) => getColours(cpu, system, cpu.a & 15),
  /* SCR SET BORDER */ 0xbc38: ({ b, c }, { screen }) => screen.setInk(BORDER, b, c),
  /* SCR GET BORDER */ 0xbc3b: (cpu, system) => getColours(cpu, system, BORDER),
  /* SCR SET FLASHING */ 0xbc3e: ({ h, l }, { screen }) => screen.flashFrames.set([h, l]),
  /* SCR GET FLASHING */ 0xbc41: (cpu, { screen }) => [cpu.h, cpu.l] = screen.flashFrames,
  /* SCR FILL BOX */ 0xbc44: ({ a, h, d, l, e }, { screen }) => screen.fillCells(h, d, l, e, a),
  /* SCR FLOOD BOX */ 0xbc47: ({ c, hl, d, e }, { screen }) =>
    screen.flood(hl, d || 256, e || 256, c),
  /* SCR CHAR INVERT */ 0xbc4a: ({ b, c, h, l }, { screen }) => screen.invertCell(h, l, b ^ c),
  /* SCR HW ROLL */ 0xbc4d: ({ a, b }, { screen }) => screen.rollScreen(b ? 1 : -1, a),
  /* SCR SW ROLL */ 0xbc50: ({ a, b, h, d, l, e }, { screen }) => {
    screen.rollCells({ left: h, right: d, top: l, bottom: e }, b ? 1 : -1, a);
  },
  /* SCR UNPACK */ 0xbc53: (cpu, { screen, board }) => {
    const { cellBytes } = screen;
    for (let i = 0; i < GLYPH_ROWS * cellBytes; i++) {
      board.poke(cpu.de + i, screen.spread(cpu.peek(cpu.hl + i / cellBytes | 0), i % cellBytes));
    }
  },
  /* SCR REPACK */ 0xbc56: ({ a, h, l, de }, { screen, board }) => {
    for (let i = 0; i < GLYPH_ROWS; i++) board.poke(de + i, screen.gather(h, 8 * l + i, a));
  },
  /* SCR ACCESS */ 0xbc59: ({ a }, { screen }) => screen.writeMode = a & 3,
  /* SCR PIXELS */ 0xbc5c: ({ hl, b, c }, { screen }) => screen.writePixels(hl, c, b, WRITE_FORCE),
  /* SCR HORIZONTAL */ 0xbc5f: (cpu, system) =>
    drawRun(cpu, system, cpu.de, cpu.hl, cpu.bc - cpu.de, 0),
  /* SCR VERTICAL */ 0xbc62: (cpu, system) =>
    drawRun(cpu, system, cpu.de, cpu.hl, 0, cpu.bc - cpu.hl),
  /* SCR SET POSITION */ 0xbd55: ({ a, hl }, { screen }) => screen.drawAt(a << 8, hl),
};

const SOUND: Record<number, Entry> = {
  /* SOUND RESET */ 0xbca7: (_, { sound }) => sound.flush(),
  /* SOUND QUEUE */ 0xbcaa: (cpu, system) => {
    const block = bytesAt(system, cpu.hl, 9);
    const [target, volumeEnvelope, toneEnvelope, , , noise, volume] = block;
    const [period, duration] = [wordAt(block, 3), toSigned16(wordAt(block, 7))];
    const note = { period, duration, volume, volumeEnvelope, toneEnvelope, noise };
    setFlags(cpu, system.sound.enqueue(target, note));
  },
  /* SOUND CHECK */ 0xbcad: (cpu, { sound }) => {
    if (cpu.a & 7) cpu.a = sound.check(cpu.a & 1 ? 0 : cpu.a & 2 ? 1 : 2);
  },
  /* SOUND RELEASE */ 0xbcb3: ({ a }, { sound }) => sound.release(a),
  /* SOUND HOLD */ 0xbcb6: (cpu, { sound }) => setFlags(cpu, sound.hold()),
  /* SOUND CONTINUE */ 0xbcb9: (_, { sound }) => sound.resume(),
  /* SOUND AMPL ENVELOPE */ 0xbcbc: setEnvelope(VOLUME_ENVELOPES),
  /* SOUND TONE ENVELOPE */ 0xbcbf: setEnvelope(TONE_ENVELOPES),
  /* SOUND A ADDRESS */ 0xbcc2: findEnvelope(VOLUME_ENVELOPES),
  /* SOUND T ADDRESS */ 0xbcc5: findEnvelope(TONE_ENVELOPES),
};

const KERNEL: Record<number, Entry> = {
  /* KL U ROM DISABLE */ 0xb903: pageRoms(UPPER_ROM_OFF, ROMS_OFF),
  /* KL L ROM ENABLE */ 0xb906: pageRoms(LOWER_ROM_OFF, 0),
  /* KL L ROM DISABLE */ 0xb909: pageRoms(LOWER_ROM_OFF, ROMS_OFF),
  /* KL ROM RESTORE */ 0xb90c: pageRoms(ROMS_OFF),
  /* KL LDIR */ 0xb91b: copyRam(1),
  /* KL LDDR */ 0xb91e: copyRam(-1),
  /* KL LOG EXT */ 0xbcd1: ({ bc }, { kernel }) => addBlock(kernel.commandTables, bc),
  /* KL FIND COMMAND */ 0xbcd4: (cpu, { kernel }) =>
    setFlags(cpu, (cpu.hl = kernel.findCommand(cpu.hl)) > 0),
  /* KL NEW, ADD and DEL FRAME FLY */ ...timerEntries(0xbcd7, "frameFlybacks"),
  /* KL NEW, ADD and DEL FAST TICKER */ ...timerEntries(0xbce0, "fastTickers"),
  /* KL ADD TICKER */ 0xbce9: ({ hl, de, bc }, { kernel }) => kernel.addTicker(hl, de, bc),
  /* KL DEL TICKER */ 0xbcec: (cpu, { kernel }) => {
    cpu.de = kernel.ticksLeft(cpu.hl);
    setFlags(cpu, removeBlock(kernel.tickers, cpu.hl));
  },
  /* KL INIT EVENT */ 0xbcef: (cpu, { kernel }) => {
    kernel.initialiseEvent(cpu.hl, cpu.b, cpu.de);
    cpu.hl += 7;
  },
  /* KL EVENT */ 0xbcf2: ({ hl }, { kernel }) => kernel.kick(hl),
  /* KL DEL SYNCHRONOUS */ 0xbcf8: ({ hl }, { kernel }) => kernel.disarm(hl),
  /* KL DISARM EVENT */ 0xbd0a: ({ hl }, { kernel }) => kernel.disarm(hl),
  /* KL TIME PLEASE */ 0xbd0d: (cpu, { clock }) => setPair(cpu, clock.ticks >> 16, clock.ticks),
  /* KL TIME SET */ 0xbd10: ({ de, hl }, { clock }) => clock.ticks = de * 0x10000 + hl,
  /* KL BANK SWITCH */ 0xbd5b: (cpu, { board }) => {
    const before = board.memory.configuration;
    board.out(0x7f00, 0xc0 | cpu.a);
    cpu.a = before;
  },

  /* MC WAIT FLYBACK */ 0xbd19: (_, { clock }) => clock.waitForFlyback(),
  /* MC SET MODE */ 0xbd1c: ({ a }, { screen }) => a < 3 && screen.setModeAndRoms(3, a),
  /* MC SCREEN OFFSET */ 0xbd1f: ({ a, hl }, { screen }) => screen.show(a << 8, hl),
  /* MC CLEAR INKS */ 0xbd22: (cpu, system) => sendInks(cpu, system, 0),
  /* MC SET INKS */ 0xbd25: (cpu, system) => sendInks(cpu, system, 1),
  /* MC RESET PRINTER */ 0xbd28: unconnected,
  /* MC PRINT CHAR */ 0xbd2b: unconnected,
  /* MC BUSY PRINTER */ 0xbd2e: (cpu) => setFlags(cpu, false),
  /* MC SEND PRINTER */ 0xbd31: unconnected,
  /* MC SOUND REGISTER */ 0xbd34: ({ a, c }, { board }) => board.setAy(a & 15, c),

  /* CAS SET SPEED */ 0xbc68: unconnected,
  /* CAS NOISY */ 0xbc6b: unconnected,
  /* CAS START MOTOR */ 0xbc6e: unconnected,
  /* CAS STOP MOTOR */ 0xbc71: unconnected,
  /* CAS RESTORE MOTOR */ 0xbc74: unconnected,
};

/** DE points at the border's colour and then the pens', or with no `step`, one for them all. */
function sendInks({ de }: Z80, { screen, board }: System, step: number): void {
  screen.setHardwareColour(BORDER, board.peek(de));
  for (let pen = 0; pen < BORDER; pen++) {
    screen.setHardwareColour(pen, board.peek(de + 1 + pen * step));
  }
}

export const JUMPBLOCK: Record<number, Entry> = {
  ...KEYBOARD,
  ...TEXT,
  ...GRAPHICS,
  ...SCREEN,
  ...SOUND,
  ...KERNEL,
};

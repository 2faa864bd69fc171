/** BASIC's functions. Each starts with the cursor after its keyword. */

import { toSigned16 } from "../../bytes.ts";
import { BREAK_MARKER, ESCAPE, KEYS, NO_CHARACTER } from "../firmware/keyboard.ts";
import { WINDOWS } from "../firmware/text.ts";
import { roundHalfAway, scaleByTen } from "./arithmetic.ts";
import type { Basic, BasicFunction } from "./basic.ts";
import * as Cost from "./costs.ts";
import { fail, IMPROPER_ARGUMENT, OVERFLOW, TYPE_MISMATCH } from "./errors.ts";
import { type Evaluator, inRange } from "./evaluator.ts";
import { TIMERS } from "./events.ts";
import * as Maths from "./maths.ts";
import { formatField, formatSigned, parseNumberField } from "./number_format.ts";
import { parseSigned } from "./number_parser.ts";
import { FILE } from "./output.ts";
import { lastRandom, nextRandom, randomize } from "./random.ts";
import { peek } from "./system_variables.ts";
import { byToken, CLOSE, HASH, OPEN } from "./tokens.ts";
import type { Value } from "./workspace.ts";

/** Reals as large as this have no fraction. */
const WHOLE_REALS = 0x1_0000_0000;

/** A function whose parameters are in brackets, which `read` need not mind. */
function bracketed(read: (reader: Evaluator, basic: Basic) => Value): BasicFunction {
  return (basic) => {
    const value = read(basic.reader.expect(OPEN), basic);
    basic.reader.expect(CLOSE);
    if (typeof value === "string") basic.clock.charge(value.length * Cost.COPY_BYTE);
    return value;
  };
}

function elementary(
  name: keyof typeof Cost.SERIES,
  calculate: (x: number, basic: Basic) => number,
): BasicFunction {
  return bracketed((reader, basic) => {
    const x = reader.real();
    const result = calculate(x, basic);
    if (x !== 0 && result !== 0) basic.clock.chargeFirmware(Cost.SERIES[name]);
    return reader.checked(result);
  });
}

function logarithm(scale: number): BasicFunction {
  return elementary("LOG", (x, basic) => {
    if (x > 0) return Maths.log(x, scale);
    basic.warn(OVERFLOW);
    return x;
  });
}

function toWhole(round: (x: number) => number): BasicFunction {
  return bracketed((reader, { clock }) => {
    const x = reader.number();
    if (!reader.isInteger) clock.charge(Cost.toInteger(x) + Cost.DROP_FRACTION);
    return round(x) + 0;
  });
}

function extreme(choose: (a: number, b: number) => number): BasicFunction {
  return bracketed((reader, { clock }) => {
    let best = reader.number();
    for (; reader.hasMore(); clock.charge(Cost.COMPARE_REALS)) best = choose(best, reader.number());
    return best;
  });
}

function inBase(base: number): BasicFunction {
  return bracketed((reader, { clock }) => {
    const digits = reader.address().toString(base).toUpperCase();
    const padded = digits.padStart(reader.hasMore() ? reader.integer(0, 16) : 0, "0");
    clock.charge(padded.length * Cost.BASED_DIGIT);
    return padded;
  });
}

function changeCase(letters: RegExp, change: (run: string) => string): BasicFunction {
  return bracketed((reader, { clock }) => {
    const text = reader.string();
    clock.charge(text.length * Cost.CHANGE_CASE);
    return text.replace(letters, change);
  });
}

/** A function of a stream, such as `POS(#0)`. */
function ofStream(last: number, read: (basic: Basic) => Value): BasicFunction {
  return bracketed((reader, basic) => {
    const before = basic.output.select(reader.expect(HASH).integer(0, last));
    const value = read(basic);
    basic.output.select(before);
    return value;
  });
}

function testPixel(isRelative: boolean): BasicFunction {
  return bracketed((reader, { system: { graphics } }) => {
    const x = reader.integer();
    const y = reader.comma().integer();
    return isRelative ? graphics.test(graphics.x + x, graphics.y + y) : graphics.test(x, y);
  });
}

function firstCode(text: string): number {
  return text ? text.charCodeAt(0) : fail(IMPROPER_ARGUMENT);
}

function characterOrNothing(code: number): string {
  return code === NO_CHARACTER ? "" : String.fromCharCode(code);
}

/** Reads 1, 2 or 4 and gives the channel's number from 0. */
export function readChannel(reader: Evaluator): number {
  return inRange([1, 2, 4].indexOf(reader.integer()), 0, 2);
}

/** Reads a number as VAL, READ and INPUT do; nothing if the text only starts like one. */
export function numberFrom(basic: Basic, text: string): { value: number; end: number } | undefined {
  const number = parseSigned(text);
  if (!number) return undefined;
  const { value, end, base, isInteger } = number;
  basic.clock.charge(Cost.parseNumber(end, base, isInteger));
  if (base !== 10 && value > 0xffff) return void basic.warn(OVERFLOW);
  return { value: base === 10 ? basic.reader.checked(value) : toSigned16(value), end };
}

export function numberText({ reader, clock }: Basic, x: number, text = formatSigned(x)): string {
  clock.charge(Cost.formatNumber(x, reader.isInteger));
  return text;
}

export const FUNCTIONS: (BasicFunction | undefined)[] = byToken<BasicFunction>({
  ABS: bracketed((reader) => Math.abs(reader.number())),
  ATN: elementary("ATN", (x, { inDegrees }) => Maths.atan(x, inDegrees)),
  CINT: bracketed((reader) => reader.integer()),
  COS: elementary("COS", (x, { inDegrees }) => Maths.cos(x, inDegrees)),
  CREAL: bracketed((reader) => reader.real()),
  EXP: elementary("EXP", Maths.exp),
  FIX: toWhole(Math.trunc),
  INT: toWhole(Math.floor),
  LOG: logarithm(Math.LN2),
  LOG10: logarithm(Math.LN2 * Math.LOG10E),
  MAX: extreme(Math.max),
  MIN: extreme(Math.min),
  PI: () => Maths.PI,
  RND({ reader, ram }) {
    if (reader.accept(OPEN)) {
      const x = reader.real();
      reader.expect(CLOSE);
      if (x === 0) return lastRandom(ram);
      if (x < 0) randomize(ram, x);
    }
    return nextRandom(ram);
  },
  ROUND: bracketed((reader, { clock }) => {
    const x = reader.number();
    const { isInteger } = reader;
    const places = reader.hasMore() ? reader.integer(-39, 39) : 0;
    if (isInteger && places >= 0) return x;
    clock.charge(Cost.toInteger(x) + (places ? Cost.ROUND_TO_PLACES : Cost.DROP_FRACTION));
    const scaled = scaleByTen(x, places);
    const rounded = Math.abs(scaled) < WHOLE_REALS ? scaleByTen(roundHalfAway(scaled), -places) : x;
    return isInteger ? reader.toInteger(rounded) : reader.checked(rounded);
  }),
  SGN: bracketed((reader) => Math.sign(reader.number())),
  SIN: elementary("SIN", (x, { inDegrees }) => Maths.sin(x, inDegrees)),
  SQR: elementary("SQR", (x) => Maths.power(x, 0.5)),
  TAN: elementary("TAN", (x, { inDegrees, reader }) => {
    return reader.divide(Maths.sin(x, inDegrees), Maths.cos(x, inDegrees));
  }),
  UNT: bracketed((reader) => toSigned16(reader.address())),

  ASC: bracketed((reader) => firstCode(reader.string())),
  BIN$: inBase(2),
  CHR$: bracketed((reader) => String.fromCharCode(reader.byte())),
  DEC$: bracketed((reader, basic) => {
    const x = reader.number();
    const template = reader.comma().string();
    const field = parseNumberField(template, 0);
    if (field?.end !== template.length) fail(IMPROPER_ARGUMENT);
    return numberText(basic, x, formatField(x, field));
  }),
  HEX$: inBase(16),
  INSTR: bracketed((reader, { clock, system }) => {
    const first = reader.value();
    const start = typeof first === "number" ? inRange(reader.toInteger(first), 1, 0xff) : 1;
    const text = typeof first === "number" ? reader.comma().string() : first;
    const sought = reader.comma().string();
    const found = start > text.length ? 0 : text.indexOf(sought, start - 1) + 1;
    clock.charge(Math.max(0, (found || text.length) - start) * Cost.SEARCH_CHARACTER);
    system.board.cpu.path?.decide(found);
    return found;
  }),
  LEFT$: bracketed((reader) => reader.string().slice(0, reader.comma().byte())),
  LEN: bracketed((reader) => reader.string().length),
  LOWER$: changeCase(/[A-Z]+/g, (run) => run.toLowerCase()),
  MID$: bracketed((reader) => {
    const rest = reader.string().slice(reader.comma().integer(1, 0xff) - 1);
    return reader.hasMore() ? rest.slice(0, reader.byte()) : rest;
  }),
  RIGHT$: bracketed((reader) => {
    const text = reader.string();
    return text.slice(Math.max(0, text.length - reader.comma().byte()));
  }),
  SPACE$: bracketed((reader) => " ".repeat(reader.byte())),
  STR$: bracketed((reader, basic) => numberText(basic, reader.number())),
  STRING$: bracketed((reader) => {
    const count = reader.byte();
    const unit = reader.comma().value();
    const code = typeof unit === "number"
      ? inRange(reader.toInteger(unit), 0, 0xff)
      : firstCode(unit);
    return String.fromCharCode(code).repeat(count);
  }),
  UPPER$: changeCase(/[a-z]+/g, (run) => run.toUpperCase()),
  VAL: bracketed((reader, basic) => {
    return (numberFrom(basic, reader.string()) ?? fail(TYPE_MISMATCH)).value;
  }),

  COPYCHR$: ofStream(WINDOWS - 1, ({ system }) => characterOrNothing(system.text.read())),
  POS: ofStream(FILE, ({ output }) => output.column),
  VPOS: ofStream(
    WINDOWS - 1,
    ({ system: { text } }) => text.legalPosition().row - text.window.top + 1,
  ),
  TEST: testPixel(false),
  TESTR: testPixel(true),
  XPOS: ({ system }) => system.graphics.x,
  YPOS: ({ system }) => system.graphics.y,

  INKEY: bracketed((reader, { system: { keyboard } }) => {
    return keyboard.isHeld(reader.integer(0, KEYS - 1)) ? keyboard.modifiers : -1;
  }),
  INKEY$({ system }) {
    const code = system.keyboard.readCharacter();
    return code === ESCAPE || code === BREAK_MARKER ? "" : characterOrNothing(code);
  },
  JOY: bracketed((reader, { system }) => system.keyboard.joystick(reader.integer(0, 1))),
  SQ: bracketed((reader, { system }) => system.sound.check(readChannel(reader))),

  DERR: ({ error }) => error.discCode,
  EOF: ({ drive }) => !drive || drive.isAtEndOfFile() ? -1 : 0,
  ERL: ({ error, program }) => error.line && program.numberOf(error.line),
  ERR: ({ error }) => error.code,
  FRE: bracketed((reader, { workspace }) => {
    if (typeof reader.value() === "string") workspace.collectStrings();
    return workspace.freeBytes;
  }),
  HIMEM: ({ workspace }) => workspace.himem,
  INP: bracketed((reader, { system }) => system.board.in(reader.integer() & 0xffff)),
  PEEK: bracketed((reader, basic) => peek(basic, reader.address())),
  REMAIN: bracketed((reader, { events }) => {
    const timer = events.all[reader.integer(0, TIMERS - 1)];
    const { countdown } = timer;
    timer.countdown = 0;
    return countdown;
  }),
  TIME: ({ clock }) => clock.ticks,
});

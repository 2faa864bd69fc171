/** The built-in functions and FN. */

import { hex, setWord, wordAt } from "../../bytes.ts";
import { readPointer } from "../../media/sam_pointer.ts";
import { add, divide, formatNumber, isSmall, multiply } from "../firmware/calculator.ts";
import { screenX, screenY } from "../firmware/coordinates.ts";
import { point } from "../firmware/drawing.ts";
import { heldKey, readKey } from "../firmware/keyboard.ts";
import { attributeLineOffset, Mode } from "../screen_layout.ts";
import { Code, fail, toAddress, toByte, toWord, within } from "../firmware/reports.ts";
import { characterAt, glyphAddress } from "../firmware/screen_text.ts";
import {
  BIN0DIG,
  BIN1DIG,
  BUTSTAT,
  CSIZE,
  INSTHASH,
  MXCRD,
  MYCRD,
  RAM_ADDRESS,
  RAMTOP,
  SEED,
  SVAR_ADDRESS,
  UWBOT,
  UWRHS,
} from "../firmware/system_variables.ts";
import { DOS_VARIABLES, Port } from "../hardware.ts";
import * as COST from "./costs.ts";
import type { Basic } from "./interpreter.ts";
import type { Expression, Line, View } from "./line.ts";
import {
  arcsine,
  arctangent,
  cosine,
  exponential,
  logarithm,
  PI,
  sine,
  squareRoot,
} from "./maths.ts";
import { NOT_PRIORITY, PIECE_LENGTH } from "./operators.ts";
import type { Parser } from "./parser.ts";
import {
  asNumber,
  asString,
  type Evaluate,
  requireBlock,
  requireNumber,
  type Value,
} from "./references.ts";
import type { Name } from "./state.ts";
import { FN_CALL, FUNCTION_PREFIX } from "./tokens.ts";
import { contentLength, freeBytes, HEADER_BYTES, Type } from "./variables.ts";

/** Reads what follows a function's keyword. An operand with no brackets has this priority. */
type FunctionParser = (parser: Parser, priority: number) => Expression;

const numeric = (get: Evaluate<number>): Expression => ({ isString: false, get });
const textual = (get: Evaluate<string>): Expression => ({ isString: true, get });
const FIRST_DOS_FUNCTION = 0x30;
const DOS_FUNCTIONS = ["TIME$", "DATE$", "INP$", "DIR$", "FSTAT", "DSTAT", "FPAGES"];

function ofNumber(compute: (x: number, basic: Basic) => number): FunctionParser {
  return (parser, priority) => {
    const operand = parser.number(priority);
    return numeric((basic) => compute(operand(basic), basic));
  };
}

function textOfNumber(compute: (x: number, basic: Basic) => string): FunctionParser {
  return (parser, priority) => {
    const operand = parser.number(priority);
    return textual((basic) => compute(operand(basic), basic));
  };
}

/** For a function whose value machine code could change; see `BasicState.results`. */
function changeable(compute: (x: number, basic: Basic) => number): FunctionParser {
  return ofNumber((x, basic) => asNumber(basic.recall() ?? basic.remember(compute(x, basic))));
}

function ofNothing(get: Evaluate<number>): FunctionParser {
  return () => numeric(get);
}

function ofPair(compute: (basic: Basic, a: number, b: number) => number): FunctionParser {
  return (parser) => {
    const operands = parser.bracketed(() => parser.numbers(2));
    return numeric((basic) => {
      const [a, b] = operands(basic);
      return compute(basic, a, b);
    });
  };
}

function ofText(compute: (text: View, basic: Basic) => number): FunctionParser {
  return (parser, priority) => {
    const operand = parser.view(priority);
    return numeric((basic) => compute(operand(basic), basic));
  };
}

/** Several functions copy their operand to a buffer of 255 bytes. */
function shortText(text: string, least = 1): string {
  return text.length >= least && text.length <= 0xff ? text : fail(Code.InvalidArgument);
}

function keyText(code: number): string {
  return code < 0 ? "" : String.fromCharCode(code);
}

function random(basic: Basic): number {
  const seed = 254 * (wordAt(basic.sv, SEED) + 1) % 65537 - 1;
  setWord(basic.sv, SEED, seed);
  return seed / 65536;
}

/** Printing a number takes longer the more bits it has, and longer still if it must be scaled. */
export function timedFormat(x: number, basic: Basic): string {
  const text = formatNumber(x);
  basic.charge(
    isSmall(x)
      ? COST.FORMAT_INTEGER + COST.FORMAT_DIGIT * text.length
      : Math.abs(x) < 1 || Math.abs(x) > 5e8
      ? COST.FORMAT_SCALED
      : COST.FORMAT_REAL,
  );
  return text;
}

/** LENGTH 0 is a variable's address; 1 and 2 are the sizes of its first two dimensions. */
function measure(basic: Basic, which: number, name: Name): number {
  const { ram } = basic;
  if (name.kind === "number") {
    return requireNumber(basic, name.name) + RAM_ADDRESS + within(which, 0, 0);
  }
  const variable = requireBlock(basic, name);
  const contents = variable + HEADER_BYTES;
  const dimensions = ram[variable] & (Type.StringArray | Type.NumberArray) ? ram[contents] : 0;
  return [
    contents + RAM_ADDRESS + (dimensions && 1 + 2 * Math.min(dimensions, 2)),
    dimensions ? wordAt(ram, contents + 1) : contentLength(ram, variable),
    dimensions > 1 ? wordAt(ram, contents + 3) : 1,
  ][within(which, 0, 2)];
}

/** After its first character, the target may hold wild cards. */
function search(basic: Basic, from: number, text: View, target: string): number {
  const wild = String.fromCharCode(basic.sv[INSTHASH]);
  const first = (toWord(from) || fail(Code.SubscriptWrong)) - 1;
  for (let start = first; target && start < text.length; start += PIECE_LENGTH) {
    const piece = text.slice(start, start + PIECE_LENGTH + target.length - 1);
    for (let at = 0; at + target.length <= piece.length; at++) {
      let same = +(piece[at] === target[0]);
      while (
        same && same < target.length && (target[same] === wild || target[same] === piece[at + same])
      ) same++;
      basic.charge(COST.SEARCH_BYTE + COST.MATCH_BYTE * same);
      if (same === target.length) return start + at + 1;
    }
  }
  return 0;
}

function parseFn(parser: Parser): Expression {
  const name = parser.name(/\w*\$?/y);
  const link = parser.hidden(`${FN_CALL.repeat(3)}\0\0`);
  const operands = parser.peek() !== "("
    ? undefined
    : parser.bracketed(() => parser.peek() === ")" ? [] : parser.list(() => parser.expression()));
  const call = (basic: Basic): Value => {
    const { parameters, values, body } = linkedLine(basic, link, Code.FnWithoutDefFn).functions
      .find((each) => each.name === name) ?? fail(Code.FnWithoutDefFn);
    if (parameters?.length !== operands?.length) fail(Code.ParameterError);
    operands?.forEach(({ isString, get }, i) => {
      const parameter = parameters?.[i] ?? "";
      values[parameter] = get(basic);
      if (isString !== parameter.endsWith("$")) fail(Code.ParameterError);
    });
    return basic.nested(body, values);
  };
  return name.endsWith("$")
    ? textual((basic) => asString(call(basic)))
    : numeric((basic) => asNumber(call(basic)));
}

/** The line that a call's hidden bytes point to. Bit 5 of the page means that there is none. */
export function linkedLine(basic: Basic, link: Uint8Array, otherwise: Code): Line {
  return link[2] & 0x20 ? fail(otherwise) : basic.lineAt(readPointer(link, 2));
}

function parseVal(parser: Parser, priority: number): Evaluate<Value> {
  const text = parser.string(priority);
  return (basic) => basic.evaluate(text(basic).slice(0, 0xff));
}

/** Those that machine code can use too, through the calculator. */
export const NUMBER_FUNCTIONS: Record<string, (x: number, basic: Basic) => number> = {
  SIN: sine,
  COS: cosine,
  TAN: (x) => divide(sine(x), cosine(x)),
  ASN: arcsine,
  ACS: (x) => add(PI / 2, -arcsine(x)),
  ATN: arctangent,
  LN: logarithm,
  EXP: exponential,
  SQR: squareRoot,
  ABS: Math.abs,
  SGN: Math.sign,
  INT(x, basic) {
    if (!isSmall(x)) basic.charge(x < 0 ? COST.FLOOR_NEGATIVE : COST.FLOOR);
    return Math.floor(x);
  },
  BUTTON: (x, { sv }) => +Boolean(sv[BUTSTAT] & [0xff, 1, 2, 4][within(x, 0, 3)]),
  SVAR: (x) => add(x, SVAR_ADDRESS),
  DVAR: (x, { dos }) => dos ? add(x, DOS_VARIABLES) : fail(Code.NoDos),
};

/** MasterDOS adds functions whose codes come before the ROM's. */
function parseDosFunction(parser: Parser): Expression {
  const index = parser.line.charCodeAt(parser.at - 1) - FIRST_DOS_FUNCTION;
  const name = DOS_FUNCTIONS[index] ?? fail(Code.NotUnderstood);
  const operands = parser.peek() !== "("
    ? []
    : parser.bracketed(() =>
      parser.list((): Evaluate<Value> => {
        parser.accept("#");
        // A star stands for the present drive.
        return parser.accept("*") ? () => 1 : parser.expression().get;
      })
    );
  const ask = (basic: Basic): Value =>
    (basic.dos ?? fail(Code.NoDos)).answer(name, operands.map((get) => get(basic)));
  return name.endsWith("$")
    ? textual((basic) => asString(ask(basic)))
    : numeric((basic) => asNumber(ask(basic)));
}

export const FUNCTION_PARSERS: Record<string, FunctionParser | undefined> = {
  PI: ofNothing(() => PI),
  ...Object.fromEntries(
    Object.entries(NUMBER_FUNCTIONS).map(([name, compute]) => [name, ofNumber(compute)]),
  ),
  NOT: (parser) => ofNumber((x) => +!x)(parser, NOT_PRIORITY),
  RND(parser) {
    const most = parser.peek() === "(" && parser.bracketed(() => parser.number());
    if (most) parser.cost += COST.RND_RANGE;
    return numeric((basic) => {
      const fraction = asNumber(basic.recall() ?? basic.remember(random(basic)));
      return most ? Math.trunc(multiply(fraction, add(most(basic), 1))) + 0 : fraction;
    });
  },
  FN: parseFn,
  [FUNCTION_PREFIX]: parseDosFunction,

  LEN: ofText(({ length }) => length),
  CODE: ofText((text) => text.slice(0, 1).charCodeAt(0) | 0),
  CHR$: textOfNumber((x) => String.fromCharCode(toByte(x))),
  STR$: textOfNumber(timedFormat),
  HEX$: textOfNumber((x) => {
    const digits = hex(toAddress(x), 1);
    return digits.length % 2 ? `0${digits}` : digits;
  }),
  BIN$: textOfNumber((x, { sv }) =>
    toWord(x).toString(2).padStart(toWord(x) > 0xff ? 16 : 8, "0")
      .replace(/./g, (bit) => String.fromCharCode(sv[+bit ? BIN1DIG : BIN0DIG]))
  ),
  VAL(parser, priority) {
    const value = parseVal(parser, priority);
    return numeric((basic) => asNumber(value(basic)));
  },
  VAL$(parser, priority) {
    const value = parseVal(parser, priority);
    return textual((basic) => asString(value(basic)));
  },
  TRUNC$(parser, priority) {
    const operand = parser.string(priority);
    return textual((basic) => {
      const text = shortText(operand(basic));
      let length = text.length;
      while (text[length - 1] === " ") length--;
      basic.charge(COST.TRUNC_BYTE * text.length);
      return text.slice(0, length);
    });
  },
  STRING$: (parser) =>
    parser.bracketed(() => {
      const count = parser.number();
      parser.expect(",");
      const piece = parser.string();
      return textual((basic) => {
        const [times, text] = [count(basic), piece(basic)];
        const length = toWord(times * text.length);
        if (length >= 512) fail(Code.StringTooLong);
        basic.charge(length && COST.REPEAT_BYTE * (times + length));
        return length ? shortText(text).repeat(toByte(times) + 1).slice(0, length) : "";
      });
    }),
  INSTR: (parser) =>
    parser.bracketed(() => {
      const first = parser.expression();
      if (!first.isString) parser.expect(",");
      const [from, text] = first.isString
        ? [() => 1, first.view ?? first.get]
        : [first.get, parser.view()];
      parser.expect(",");
      const target = parser.string();
      return numeric((basic) => {
        const found = search(basic, from(basic), text(basic), shortText(target(basic), 0));
        basic.board.cpu.path?.decide(found);
        return found;
      });
    }),
  LENGTH: (parser) =>
    parser.bracketed(() => {
      const which = parser.number();
      parser.expect(",");
      const name = parser.wholeVariable();
      return numeric((basic) => measure(basic, which(basic), name));
    }),
  ITEM: ofNothing((basic) => {
    const { line, offset, inList } = basic.run.data;
    const text = inList && basic.lineAt(line).items.find((item) => item.offset >= offset)?.text;
    return !text ? 0 : /^( *"|[a-z\d ]*\$)/i.test(text) ? 1 : 2;
  }),

  POINT: ofPair((basic, x, y) => point(basic, screenX(basic, x), screenY(basic, y))),
  ATTR: ofPair((basic, down, across) => {
    const { ram, screen, mode, sv } = basic;
    const column = within(toByte(across), 0, 31, Code.OffScreen);
    const row = within(toByte(down), 0, 23, Code.OffScreen);
    if (mode >= Mode.Three) fail(Code.InvalidMode);
    return ram[screen + attributeLineOffset(mode, row * sv[CSIZE] & 0xff) + column];
  }),
  SCREEN$(parser) {
    const cell = parser.bracketed(() => parser.numbers(2));
    return textual((basic) => {
      const [down, across] = cell(basic).map(toByte);
      if (across > basic.sv[UWRHS] || down > basic.sv[UWBOT] + 2) fail(Code.OffScreen);
      return keyText(characterAt(basic, down, across) || -1);
    });
  },
  UDG: ofText((text, { sv }) => {
    const code = text.length === 1 ? text.slice().charCodeAt(0) : 0;
    return code < 32 ? fail(Code.InvalidArgument) : glyphAddress(sv, code);
  }),

  INKEY$(parser, priority) {
    const stream = parser.accept("#") && parser.number(priority);
    return textual((basic) => {
      if (stream && within(stream(basic), 0, 16) > 2) fail(Code.InvalidDevice);
      return asString(
        basic.recall() ?? basic.remember(keyText((stream ? readKey : heldKey)(basic))),
      );
    });
  },
  XMOUSE: ofNothing(({ sv }) => wordAt(sv, MXCRD)),
  YMOUSE: ofNothing(({ sv }) => sv[MYCRD]),
  XPEN: ofNothing(({ board }) => board.input(Port.PEN) >> 2),
  YPEN: ofNothing(({ board }) => board.input(Port.PEN | 0x100)),
  IN: changeable((port, { board }) => board.input(toWord(port))),

  PEEK: changeable((address, basic) => basic.peek(toAddress(address))),
  DPEEK: changeable((x, basic) => basic.peek(toAddress(x)) | basic.peek(toAddress(x) + 1) << 8),
  MEM$: (parser) =>
    parser.bracketed(() => {
      const from = parser.number();
      parser.expect("TO");
      const to = parser.number();
      return textual((basic) => {
        const first = toAddress(from(basic));
        const length = toWord(Math.max(0, to(basic) - first + 1));
        const text = basic.text(Math.max(0, first - RAM_ADDRESS), length).padEnd(length, "\0");
        basic.charge(COST.MEM_BYTE * length);
        return asString(basic.recall() ?? basic.remember(text));
      });
    }),
  FREE: ofNothing(freeBytes),
  RAMTOP: ofNothing((basic) => basic.pointer(RAMTOP) + RAM_ADDRESS),
  USR: ofNumber((address, basic) => asNumber(basic.recall() ?? basic.usr(address, "number"))),
  USR$: textOfNumber((address, basic) => asString(basic.recall() ?? basic.usr(address, "string"))),

  // SAMDOS has no open files and no folders, so these three need a later DOS.
  EOF: ofNumber(() => fail(Code.NoDos)),
  PTR: ofNumber(() => fail(Code.NoDos)),
  PATH$: () => textual(() => fail(Code.NoDos)),
};

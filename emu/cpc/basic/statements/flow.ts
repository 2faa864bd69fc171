/** Branches, loops, subroutines, error traps and events. */

import type { Frame } from "../../firmware/state.ts";
import { DISABLED, TIMERS } from "../events.ts";
import { add } from "../arithmetic.ts";
import {
  type Basic,
  BREAK_PRIORITY,
  GOSUB_FRAME,
  INTEGER_FOR_FRAME,
  NO_EVENT,
  REAL_FOR_FRAME,
  type Statement,
  WHILE_FRAME,
} from "../basic.ts";
import * as Cost from "../costs.ts";
import * as Fault from "../errors.ts";
import { fail } from "../errors.ts";
import { isInteger16 } from "../evaluator.ts";
import { readChannel } from "../functions.ts";
import * as Token from "../tokens.ts";
import { tokenOf } from "../tokens.ts";
import { INTEGER, REAL, STRING } from "../workspace.ts";

const CONT = tokenOf("CONT");
const ERROR = tokenOf("ERROR");
const FOR = tokenOf("FOR");
const IF = tokenOf("IF");
const STEP = tokenOf("STEP");
const STOP = tokenOf("STOP");
const TO = tokenOf("TO");
const WEND = tokenOf("WEND");
const WHILE = tokenOf("WHILE");

/** Moves to the next statement in the text, run or not, and gives the line that it is in. */
function nextInText({ reader, program, clock }: Basic, line: number, missing: number): number {
  clock.charge(Cost.SKIP_STATEMENT);
  while (reader.token !== Token.END_OF_LINE) {
    const token = reader.skip();
    if (token === Token.COLON || token === Token.THEN || token === Token.ELSE) return line;
  }
  const next = reader.at + 1;
  if (!program.isLine(next)) fail(missing);
  reader.moveTo(next + Token.LINE_HEADER_BYTES);
  return next;
}

/** Moves to the variable, or the empty place, that closes a FOR, and gives its line. */
function findNext(basic: Basic): number {
  const { reader } = basic;
  for (let depth = 1, line = basic.line;;) {
    line = nextInText(basic, line, Fault.NEXT_MISSING);
    if (reader.token === FOR) depth++;
    if (!reader.accept(Token.NEXT)) continue;
    do {
      if (--depth === 0) return line;
      if (!reader.atEnd) reader.variable();
    } while (reader.hasMore());
  }
}

/** Moves to after the WEND that closes a WHILE, and gives its line. */
function findWend(basic: Basic): number {
  const { reader } = basic;
  for (let depth = 1, line = basic.line;;) {
    line = nextInText(basic, line, Fault.WEND_MISSING);
    if (reader.token === WHILE) depth++;
    if (reader.accept(WEND) && --depth === 0) return line;
  }
}

/** The index of the open loop that closes at `closer`, or -1. Subroutines hide the loops outside. */
function openLoop({ stack }: Basic, closer: number): number {
  let index = stack.length - 1;
  while (index >= 0 && stack[index].closer !== closer) {
    if (stack[index--].bytes === GOSUB_FRAME) return -1;
  }
  return index;
}

/** A loop that is entered again replaces itself, and all that was opened within it. */
function pushLoop(basic: Basic, bytes: number, closer: number): Frame {
  const index = openLoop(basic, closer);
  if (index >= 0) basic.unwind(index);
  return basic.push(bytes, closer);
}

/** The loop that closes at the cursor. Those left open inside it are dropped. */
function closingLoop(basic: Basic, unexpected: number): Frame {
  const index = openLoop(basic, basic.reader.at);
  if (index < 0) fail(unexpected);
  basic.unwind(index + 1);
  return basic.stack[index];
}

function returnTo(basic: Basic, { at, line }: Frame): void {
  basic.reader.at = at;
  basic.line = line;
}

/** FOR makes its first test by coming here, without stepping. */
function closeFor(basic: Basic, steps: boolean): void {
  const { reader, workspace, clock } = basic;
  do {
    const loop = closingLoop(basic, Fault.UNEXPECTED_NEXT);
    const type = loop.bytes === INTEGER_FOR_FRAME ? INTEGER : REAL;
    let value = workspace.read(loop.variable, type) as number;
    clock.charge(type === INTEGER ? Cost.NEXT_INTEGER : Cost.NEXT_REAL);
    if (steps) {
      if (type === REAL) clock.chargeFirmware(Cost.add(value, loop.step));
      value = reader.checked(add(value, loop.step));
      if (type === INTEGER && !isInteger16(value)) fail(Fault.OVERFLOW);
      workspace.writeNumber(loop.variable, type, value);
    }
    if (Math.sign(value - loop.limit) !== Math.sign(loop.step)) return returnTo(basic, loop);
    basic.unwind(basic.stack.length - 1);
    if (Token.isVariable(reader.token)) reader.name();
  } while (reader.hasMore());
}

/** Tests the condition of the WHILE on top of the stack, whose WEND is in `wendLine`. */
function testWhile(basic: Basic, loop: Frame, wendLine: number): void {
  returnTo(basic, loop);
  if (basic.reader.number() !== 0) return;
  basic.unwind(basic.stack.length - 1);
  basic.reader.at = loop.closer;
  basic.line = wendLine;
}

/** Moves to after the ELSE that belongs to a false IF; false if there is none. */
function findElse({ reader }: Basic): boolean {
  for (let depth = 1; reader.token !== Token.END_OF_LINE;) {
    const token = reader.skip();
    if (token === IF) depth++;
    if (token === Token.ELSE && --depth === 0) return true;
  }
  return false;
}

/** Reads a line number that ends a statement, and gives that line. */
function finalTarget(basic: Basic): number {
  const line = basic.target();
  basic.reader.expectEnd();
  return line;
}

function startTimer(repeats: boolean): Statement {
  return (basic) => {
    const { reader, events } = basic;
    const countdown = reader.integer(0);
    const timer = events.all[reader.hasMore() ? reader.integer(0, TIMERS - 1) : 0];
    reader.expect(Token.GOSUB);
    Object.assign(timer, { line: basic.target(), countdown, period: repeats ? countdown : 0 });
  };
}

export const FLOW: Record<string, Statement> = {
  IF(basic) {
    const { reader } = basic;
    const holds = reader.number() !== 0;
    const isTrue = basic.system.board.cpu.path?.branch(~basic.statement, holds) ?? holds;
    if (reader.token !== Token.GOTO) reader.expect(Token.THEN);
    if (!isTrue && !findElse(basic)) return;
    if (!reader.atLineNumber) return true;
    basic.clock.charge(Cost.STATEMENTS[Token.GOTO]!);
    basic.goTo(finalTarget(basic));
  },
  ELSE: ({ reader }) => reader.skipLine(),
  GOTO: (basic) => basic.goTo(finalTarget(basic)),
  GOSUB: (basic) => basic.goSub(finalTarget(basic)),
  RETURN(basic) {
    basic.reader.expectEnd();
    const index = basic.stack.findLastIndex((frame) => frame.bytes === GOSUB_FRAME);
    const frame = basic.stack[index] ?? fail(Fault.UNEXPECTED_RETURN);
    basic.unwind(index);
    returnTo(basic, frame);
    if (frame.priority === NO_EVENT) return;
    if (basic.events.priority & BREAK_PRIORITY) basic.system.keyboard.breakIsArmed = true;
    basic.events.priority = frame.priority;
    basic.resumeAt({ statement: frame.at, line: frame.line });
  },
  ON(basic) {
    const { reader } = basic;
    if (reader.accept(ERROR)) {
      basic.errorHandler = basic.program.find(reader.expect(Token.GOTO).lineNumber());
      return;
    }
    let choice = reader.byte();
    const isCall = !reader.accept(Token.GOTO) && reader.expect(Token.GOSUB);
    while (--choice !== 0) {
      reader.lineNumber();
      basic.clock.charge(Cost.SKIP_CHOICE);
      if (!reader.hasMore()) return;
    }
    const line = basic.target();
    reader.skipStatement();
    if (isCall) basic.goSub(line);
    else basic.goTo(line);
  },

  FOR(basic) {
    const { reader, variables, line } = basic;
    const name = reader.name();
    const variable = variables.find(name, true);
    const type = variables.typeOf(name);
    const { at } = reader;
    const closerLine = findNext(basic);
    const closer = reader.at;
    basic.line = closerLine;
    if (!reader.atEnd && reader.variable() !== variable) fail(Fault.UNEXPECTED_NEXT);
    basic.line = line;
    reader.at = at;
    if (type === STRING) fail(Fault.TYPE_MISMATCH);

    const start = reader.convert(reader.expect(Token.EQUALS).value(), type) as number;
    const limit = reader.convert(reader.expect(TO).value(), type) as number;
    const step = reader.accept(STEP) ? reader.convert(reader.value(), type) as number : 1;
    reader.expectEnd();
    const loop = pushLoop(basic, type === INTEGER ? INTEGER_FOR_FRAME : REAL_FOR_FRAME, closer);
    loop.variable = variable;
    loop.limit = limit;
    loop.step = step;
    basic.workspace.writeNumber(variable, type, start);
    reader.at = closer;
    basic.line = closerLine;
    closeFor(basic, false);
  },
  NEXT: (basic) => closeFor(basic, true),
  WHILE(basic) {
    const { reader } = basic;
    const { at } = reader;
    const wendLine = findWend(basic);
    const closer = reader.at;
    reader.at = at;
    testWhile(basic, pushLoop(basic, WHILE_FRAME, closer), wendLine);
  },
  WEND(basic) {
    basic.reader.expectEnd();
    testWhile(basic, closingLoop(basic, Fault.UNEXPECTED_WEND), basic.line);
  },

  ERROR({ reader }) {
    const code = reader.integer(1, 0xff);
    reader.expectEnd();
    fail(code);
  },
  "ON ERROR GOTO 0"(basic) {
    basic.errorHandler = 0;
    if (!basic.isHandlingError) return;
    basic.resumeAt(basic.error);
    fail(basic.error.code);
  },
  RESUME(basic) {
    const { reader, error } = basic;
    const skips = reader.accept(Token.NEXT);
    const line = reader.atEnd || skips ? 0 : basic.target();
    reader.expectEnd();
    if (!basic.isHandlingError) fail(Fault.UNEXPECTED_RESUME);
    basic.isHandlingError = false;
    error.code = 0;
    basic.resumeAt(error);
    if (line) basic.goTo(line);
    if (!skips) return;
    reader.skipStatement();
    basic.activity = "finish statement";
  },

  AFTER: startTimer(false),
  EVERY: startTimer(true),
  DI({ events }) {
    events.priority |= DISABLED;
  },
  EI({ events }) {
    events.priority &= ~DISABLED;
  },
  "ON SQ"(basic) {
    const channel = readChannel(basic.reader.expect(Token.OPEN));
    basic.reader.expect(Token.CLOSE).expect(Token.GOSUB);
    basic.events.all[TIMERS + channel].line = basic.target();
    basic.system.sound.arm(channel);
  },
  "ON BREAK"(basic) {
    const { reader, system: { keyboard } } = basic;
    keyboard.disarmBreak();
    if (reader.accept(CONT)) return;
    basic.breakHandler = reader.accept(STOP) ? 0 : reader.expect(Token.GOSUB) && basic.target();
    keyboard.breakIsArmed = true;
  },
};

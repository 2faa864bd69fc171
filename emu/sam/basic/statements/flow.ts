/** Jumps, decisions and loops. */

import { wordAt } from "../../../bytes.ts";
import { readPointer, writePointer } from "../../../media/sam_pointer.ts";
import { add, isSmall, NUMBER_BYTES, readNumber, writeNumber } from "../../firmware/calculator.ts";
import { Code, fail, toByte, within } from "../../firmware/reports.ts";
import { OLDPPC, OSPPC, PPC } from "../../firmware/system_variables.ts";
import * as COST from "../costs.ts";
import type { Basic } from "../interpreter.ts";
import { firstStep, type StatementParser, type StatementParsers } from "../line.ts";
import type { Parser } from "../parser.ts";
import { LOOP_PLACE } from "../program.ts";
import type { Evaluate } from "../references.ts";
import { DIRECT_LINE, type Place } from "../state.ts";
import { END_OF_LINE, LAST_LINE_NUMBER, SHORT_ELSE, SHORT_IF } from "../tokens.ts";
import { createNumber, findNumber, MISSING, Type, valueOffset } from "../variables.ts";
import { command } from "./common.ts";

export function toLineNumber(value: number): number {
  return within(value, 0, LAST_LINE_NUMBER);
}

/** Coming back from a subroutine or procedure arms ON ERROR again. */
export function returnTo(basic: Basic, place: Place): void {
  if (basic.run.onError) basic.run.onError.armed = true;
  basic.jump(place);
}

/** Skips to `close`, or to `alternative`, passing over whatever `open` and `close` enclose. */
function skipBlock(basic: Basic, open: string, close: string, alternative?: string): boolean {
  let depth = 0;
  return basic.skipPast((mark) => {
    if (mark === open) depth++;
    return mark === close ? depth-- === 0 : mark === alternative && depth === 0;
  }, open === "THEN");
}

function leaveLoop(basic: Basic): void {
  if (!skipBlock(basic, "DO", "LOOP")) fail(Code.MissingLoop);
}

function popLoop(basic: Basic): Place {
  return basic.pop("DO", Code.LoopWithoutDo);
}

function parseLoopCondition(parser: Parser): Evaluate<boolean> {
  const isWhile = parser.accept("WHILE");
  if (!isWhile && !parser.accept("UNTIL")) return () => true;
  const condition = parser.number();
  return (basic) => (condition(basic) !== 0) === isWhile;
}

/** Changes the token just read, at `at`, to its other form. */
function retoken(parser: Parser, at: number, token: string): void {
  parser.line = parser.line.slice(0, at) + token + parser.line.slice(at + 1);
}

function longIf(condition: Evaluate<number>): Evaluate<void> {
  return (basic) => {
    if (!condition(basic) && !skipBlock(basic, "IF", "END IF", "ELSE")) fail(Code.MissingEndIf);
  };
}

/** Reports an IF's way to whoever is watching the program's path. */
function watched(condition: (basic: Basic) => number): (basic: Basic) => number {
  return (basic) => {
    const holds = condition(basic) !== 0;
    return +(basic.board.cpu.path?.branch(~(basic.line.address + basic.step), holds) ?? holds);
  };
}

/** `GO TO 10`, or `GO TO ON n;10,20`. */
function jumping(isCall: boolean): StatementParser {
  return (parser) => {
    const choice = parser.numberAfter("ON");
    if (choice) parser.expect(";");
    const targets = choice ? parser.list(() => parser.number()) : [parser.number()];
    parser.emit((basic) => {
      const target = targets[choice ? Math.abs(Math.round(choice(basic))) - 1 : 0];
      if (!target) return;
      const number = toLineNumber(target(basic));
      if (isCall) basic.push("GO SUB", basic.nextPlace());
      basic.goTo(number);
    });
  };
}

function loopName(parser: Parser): string {
  const { name, kind } = parser.variableName();
  return kind === "number" ? name : fail(Code.NotUnderstood);
}

/** An ordinary variable has no room for a loop, so it is given up. */
function findLoopVariable(basic: Basic, name: string): number {
  let variable = findNumber(basic, name);
  while (variable !== MISSING && !(basic.ram[variable] & Type.Loop)) {
    basic.ram[variable] |= Type.Unused;
    variable = findNumber(basic, name, variable);
  }
  return variable;
}

function isFinished(value: number, limit: number, step: number): boolean {
  return step > 0 ? add(value, -limit) > 0 : add(limit, -value) > 0;
}

/** An ordinary variable is gone before the range is worked out, so `FOR x=x TO 9` can fail. */
function startLoop(basic: Basic, name: string, range: Evaluate<number>[]): void {
  const { ram } = basic;
  const found = findLoopVariable(basic, name);
  const [value, limit, step] = range.map((get) => get(basic));
  const at = valueOffset(ram, found === MISSING ? createNumber(basic, name, true) : found);
  [value, limit, step].forEach((number, i) => writeNumber(ram, at + i * NUMBER_BYTES, number));
  const { line, statement } = basic.nextPlace();
  writePointer(ram, at + LOOP_PLACE, line);
  ram[at + LOOP_PLACE + 3] = statement;
  if (isFinished(value, limit, step) && !basic.skipPast((mark) => mark === `NEXT ${name}`)) {
    fail(Code.ForWithoutNext);
  }
}

function nextPass(basic: Basic, name: string): void {
  const { ram } = basic;
  const variable = findLoopVariable(basic, name);
  if (variable === MISSING) fail(Code.NextWithoutFor);
  const at = valueOffset(ram, variable);
  const limit = readNumber(ram, at + NUMBER_BYTES);
  const step = readNumber(ram, at + 2 * NUMBER_BYTES);
  const value = add(readNumber(ram, at), step);
  writeNumber(ram, at, value);
  const isWhole = isSmall(value) && isSmall(limit) && isSmall(step);
  if (!isWhole) basic.charge(COST.NEXT_REAL);
  // A step of 0 counts as upward when all three are whole numbers, and as downward otherwise.
  if (isFinished(value, limit, step || +isWhole)) return;
  basic.jump({ line: readPointer(ram, at + LOOP_PLACE), statement: ram[at + LOOP_PLACE + 3] });
}

export const FLOW: StatementParsers = {
  "GO TO": jumping(false),
  "GO SUB": jumping(true),
  RETURN: command(0, (basic) => returnTo(basic, basic.pop("GO SUB", Code.ReturnWithoutGosub))),
  STOP: command(0, () => fail(Code.Stop)),
  CONTINUE: command(0, (basic) => basic.goTo(wordAt(basic.sv, OLDPPC), basic.sv[OSPPC])),
  LABEL: (parser) => void loopName(parser),
  REM(parser) {
    parser.at = parser.line.length - +parser.line.endsWith(END_OF_LINE);
  },

  ON: command(1, (basic, choice) => {
    const { run, line } = basic;
    const statement = run.current.statement + toByte(choice);
    basic.enter(line, choice < 0.5 ? line.steps.length : firstStep(line, statement));
    run.current.statement = statement;
    run.chosen = true;
  }),
  "ON ERROR"(parser) {
    if (parser.accept("STOP")) return parser.emit(({ run }) => run.onError = null);
    const { statement } = parser;
    parser.emit((basic) => {
      const armed = { number: wordAt(basic.sv, PPC), statement, armed: true };
      basic.run.onError = basic.run.current.line === DIRECT_LINE ? null : armed;
      basic.step = firstStep(basic.line, statement + 1);
    }, "ON ERROR");
    parser.continues = true;
  },

  IF(parser) {
    const token = parser.at - 1;
    const condition = watched(parser.number());
    parser.afterShortIf = parser.peek() === "THEN";
    if (!parser.afterShortIf) return parser.emit(longIf(condition), "IF");
    retoken(parser, token, SHORT_IF);
    parser.emit((basic) => {
      if (!condition(basic) && !skipBlock(basic, "THEN", "SHORT ELSE")) basic.nextLine();
    }, "THEN");
  },
  ELSE(parser) {
    parser.continues = true;
    if (parser.afterShortIf) {
      retoken(parser, parser.at - 1, SHORT_ELSE);
      return parser.emit((basic) => basic.nextLine(), "SHORT ELSE");
    }
    parser.emit((basic) => skipBlock(basic, "IF", "END IF") || fail(Code.Ok), "ELSE");
    if (!parser.accept("IF")) return;
    // ELSE IF shares its END IF with the first IF, so it must not count as opening a block.
    retoken(parser, parser.at - 1, SHORT_IF);
    parser.emit(longIf(parser.number()));
    parser.continues = false;
  },
  "END IF": (parser) => parser.emit(() => {}, "END IF"),

  DO(parser) {
    const condition = parseLoopCondition(parser);
    parser.emit((basic) => {
      if (condition(basic)) basic.push("DO", basic.run.current);
      else leaveLoop(basic);
    }, "DO");
  },
  LOOP(parser) {
    const condition = parseLoopCondition(parser);
    parser.emit((basic) => {
      const again = condition(basic);
      const start = popLoop(basic);
      if (again) basic.jump(start);
    }, "LOOP");
  },
  "LOOP IF": command(1, (basic, condition) => condition && basic.jump(popLoop(basic))),
  "EXIT IF": command(1, (basic, condition) => condition && popLoop(basic) && leaveLoop(basic)),

  FOR(parser) {
    const name = loopName(parser);
    parser.expect("=");
    const first = parser.number();
    parser.expect("TO");
    const limit = parser.number();
    const range = [first, limit, parser.numberAfter("STEP") ?? (() => 1)];
    parser.emit((basic) => startLoop(basic, name, range));
  },
  NEXT(parser) {
    const name = loopName(parser);
    parser.emit((basic) => nextPass(basic, name), `NEXT ${name}`);
  },
};

import { ascii, asciiBytes, setWord, wordAt } from "../../bytes.ts";
import { isBreakPressed } from "../firmware/keyboard.ts";
import { callCode, returnedString } from "../firmware/machine_code.ts";
import { Code, fail, toAddress } from "../firmware/reports.ts";
import { System } from "../firmware/system.ts";
import { EPPC, HEAPEND, NVARS, PPC, STACK_TOP, SUBPPC } from "../firmware/system_variables.ts";
import { checkExpression, checkLine, parseStoredLine } from "./compile.ts";
import * as COST from "./costs.ts";
import type { Dos } from "./dos.ts";
import { type Expression, firstStep, type Line, positionOf, type Step, stepAt } from "./line.ts";
import {
  findLine,
  isLine,
  LINE_HEADER_BYTES,
  lineEnd,
  lineNumber,
  link,
  mergeLines,
  readProgram,
  writeProgram,
} from "./program.ts";
import { requireBlock, type Value } from "./references.ts";
import {
  type BasicState,
  DIRECT_LINE,
  type Frame,
  idleBasicState,
  type Place,
  type Position,
} from "./state.ts";
import { appendToString } from "./variables.ts";

/** The number that PPC holds while a line without one runs. */
export const NO_LINE_NUMBER = 0xffff;
/** Thrown to abandon a step while USR runs. */
export const SUSPENDED = Symbol();
/** A function that calls itself has to stop within one step. */
const DEEPEST_CALL = 30;
const MOST_LINES_KEPT = 20_000;

/** Runs the program a step at a time. */
export class Basic extends System {
  readonly run: BasicState = idleBasicState();
  /** Goes up whenever the program may have changed. */
  #revision = 0;
  /** Where the next step comes from, and its index there. */
  line: Line = this.#parse(DIRECT_LINE, new Uint8Array(0));
  step = 0;
  /** The arguments of the function being worked out. */
  parameters: Record<string, Value> | undefined;
  /** What the ROM would be holding for this step, and would move whenever a string does. */
  workspaceBytes = 0;
  /** Set if there is a disc. */
  dos: Dos | undefined;
  readonly #lines = new Map<number, Line>();
  #recalled = 0;
  #callDepth = 0;

  #parse(address: number, bytes: Uint8Array): Line {
    const isDirect = address === DIRECT_LINE;
    const text = ascii(isDirect ? bytes : bytes.subarray(LINE_HEADER_BYTES));
    const { steps, items, functions, procedure } = parseStoredLine(text);
    const number = isDirect ? NO_LINE_NUMBER : lineNumber(bytes, 0);
    const end = address + bytes.length;
    const revision = this.#revision;
    return { address, end, number, bytes, revision, steps, items, functions, procedure };
  }

  /** Programs POKE their own lines, so a parsed line is used only while RAM still matches it. */
  lineAt(address: number): Line {
    const { ram } = this;
    const isDirect = address === DIRECT_LINE;
    const known = this.#lines.get(address);
    if (known && this.#isCurrent(known)) return known;
    if (this.#lines.size > MOST_LINES_KEPT) this.#lines.clear();
    const bytes = isDirect
      ? asciiBytes(this.run.direct)
      : ram.slice(address, lineEnd(ram, address));
    const line = this.#parse(address, bytes);
    this.#lines.set(address, line);
    return line;
  }

  #isCurrent(line: Line): boolean {
    if (line.address === DIRECT_LINE) return ascii(line.bytes) === this.run.direct;
    if (line.revision !== this.#revision && !holds(this.ram, line)) return false;
    line.revision = this.#revision;
    return true;
  }

  /**
   * Has each line compared with RAM when it is next used. That happens in every frame too, so the
   * revision need not be saved.
   */
  recheckLines(): void {
    this.#revision++;
  }

  override setText(start: number, text: string): void {
    super.setText(start, text);
    if (start < this.pointer(NVARS)) this.recheckLines();
  }

  get position(): Position {
    return positionOf(this.line, this.step);
  }

  set position(position: Position) {
    this.line = this.lineAt(position.line);
    this.step = stepAt(this.line, position);
  }

  /** Takes in any change to the line that is running. */
  refreshLine(): void {
    this.recheckLines();
    if (this.line !== this.lineAt(this.line.address)) this.position = { ...this.position };
  }

  /** The line after one, if there is one. */
  lineAfter({ address, end }: Line): Line | undefined {
    return address !== DIRECT_LINE && isLine(this.ram, end) ? this.lineAt(end) : undefined;
  }

  runStep(): void {
    const { run, sv } = this;
    const step: Step | undefined = this.line.steps[this.step];
    if (!step || step.isFirst && run.chosen && step.statement > run.current.statement) {
      return this.nextLine();
    }
    if (step.isFirst && !run.repeating) {
      if (isBreakPressed(this)) fail(Code.BreakIntoProgram);
      sv[SUBPPC] = run.chosen ? run.current.statement : ++run.current.statement;
    }
    if (!run.repeating) this.charge(step.cost);
    // Negative places are BASIC's, and so are never taken for machine code's.
    this.board.cpu.path?.visit(~(this.line.address + this.step));
    this.step++;
    this.#recalled = this.workspaceBytes = 0;
    run.repeating = false;
    step.run(this);
    if (!run.repeating && run.results.length) run.results.length = 0;
  }

  /** Has the current step run again, once whatever it is waiting for has had its turn. */
  repeat(): void {
    this.step--;
    this.run.repeating = true;
  }

  /** Goes on from a step of a line. */
  enter(line: Line, step: number): void {
    const { run } = this;
    const { statement = line.steps.length + 1, isFirst = true } = line.steps[step] ?? {};
    this.line = line;
    this.step = step;
    run.chosen = run.repeating = false;
    if (line.address !== DIRECT_LINE) run.stop = null;
    run.current.line = line.address;
    run.current.statement = statement - +isFirst;
    if (!isFirst) this.sv[SUBPPC] = statement;
    setWord(this.sv, PPC, line.number);
  }

  /** Goes to a statement. Past the end of its line means the next line. */
  jump({ line: address, statement }: Place): void {
    if (address !== DIRECT_LINE && !isLine(this.ram, address)) fail(Code.Ok);
    const line = this.lineAt(address);
    const step = firstStep(line, statement);
    if (step < line.steps.length) this.charge(COST.SKIP_BYTE * line.steps[step].offset);
    this.enter(line, step);
  }

  nextLine(): void {
    const { line } = this.run.current;
    if (line === DIRECT_LINE) fail(Code.Ok);
    this.charge(COST.LINE);
    this.jump({ line: lineEnd(this.ram, line), statement: 1 });
  }

  /** A search forward starts from the current line. */
  goTo(number: number, statement = 1): void {
    const { line } = this.run.current;
    const isAhead = line !== DIRECT_LINE && lineNumber(this.ram, line) <= number;
    this.jump({ line: findLine(this, number, isAhead ? line : undefined), statement });
  }

  /** Where a subroutine called from here returns to. */
  nextPlace(): Place {
    const { current: { line, statement }, chosen } = this.run;
    return { line, statement: chosen ? 0xff : statement + 1 };
  }

  /** Goes on from after the next step whose mark is wanted. False if there is none. */
  skipPast(isWanted: (mark: string) => boolean, sameLine = false): boolean {
    let line: Line | undefined = this.line;
    let passed = line.steps[this.step]?.offset ?? line.bytes.length;
    for (let from = this.step; line; from = passed = 0) {
      for (let index = from; index < line.steps.length; index++) {
        const { mark, offset, statement } = line.steps[index];
        if (!mark || !isWanted(mark)) continue;
        this.charge(COST.SKIP_BYTE * (offset - passed) + COST.FIND_KEYWORD);
        this.enter(line, index + 1);
        this.sv[SUBPPC] = statement;
        return true;
      }
      this.charge(COST.SKIP_BYTE * (line.bytes.length - passed) / (sameLine ? 2 : 1));
      line = sameLine ? undefined : this.lineAfter(line);
    }
    return false;
  }

  push(kind: Frame["kind"], place: Place): Frame {
    const { stack } = this.run;
    const frame = { kind, ...place, locals: [], depth: stack.at(-1)?.depth ?? 0 };
    this.deepen(frame, 4);
    stack.push(frame);
    return frame;
  }

  deepen(frame: Frame, bytes: number): void {
    if ((frame.depth += bytes) >= STACK_TOP - wordAt(this.sv, HEAPEND)) {
      fail(Code.StackFull);
    }
  }

  /** Takes the top of the stack, which must be of this kind. */
  pop(kind: Frame["kind"], otherwise: Code): Frame {
    const { stack } = this.run;
    return stack.at(-1)?.kind === kind && stack.pop() || fail(otherwise);
  }

  /** What the next changeable function gave, if this step has run that far before. */
  recall(): Value | undefined {
    const { results } = this.run;
    return this.#recalled < results.length ? results[this.#recalled++] : undefined;
  }

  remember(result: Value): Value {
    this.#recalled = this.run.results.push(result);
    return result;
  }

  usr(address: number, result: "number" | "string"): never {
    callCode(this, toAddress(address));
    this.run.awaiting = result;
    this.repeat();
    throw SUSPENDED;
  }

  override returnFromCode(): void {
    const { run } = this;
    if (run.awaiting) {
      run.results.push(run.awaiting === "number" ? this.board.cpu.bc : returnedString(this));
    }
    run.awaiting = "";
  }

  override record(text: string): void {
    appendToString(this, requireBlock(this, { name: this.run.recordName, kind: "string" }), text);
  }

  /** Works out a function's body, or the text of VAL or INPUT. */
  nested({ get }: Expression, parameters = this.parameters): Value {
    const outer = this.parameters;
    if (this.#callDepth > DEEPEST_CALL || this.isOverdue()) fail(Code.OutOfMemory);
    this.parameters = parameters;
    this.#callDepth++;
    try {
      return get(this);
    } finally {
      this.parameters = outer;
      this.#callDepth--;
    }
  }

  evaluate(text: string): Value {
    this.charge(COST.ofReading(text));
    return this.nested(checkExpression(text));
  }

  /** Stores a line that has a number, and says so; makes one that has none the direct line. */
  accept(typed: string): boolean {
    const line = checkLine(typed);
    this.charge(COST.ofReading(typed));
    if (line.number) {
      setWord(this.sv, EPPC, line.number);
      writeProgram(this, mergeLines([...readProgram(this), line]));
      return true;
    }
    this.run.direct = line.text;
    link(this);
    return false;
  }
}

function holds(ram: Uint8Array, { address, bytes }: Line): boolean {
  for (let i = 0; i < bytes.length; i++) if (ram[address + i] !== bytes[i]) return false;
  return true;
}

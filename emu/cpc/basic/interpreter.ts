/** Runs BASIC a small step at a time, so that it can be saved between any two. */

import { BREAK_MARKER, ESCAPE, NO_CHARACTER } from "../firmware/keyboard.ts";
import { type Basic, BREAK_PRIORITY, DIRECT, type Statement } from "./basic.ts";
import * as Cost from "./costs.ts";
import * as Fault from "./errors.ts";
import { BasicError, errorMessage, fail } from "./errors.ts";
import { TIMERS } from "./events.ts";
import { LAST_LINE_NUMBER } from "./program.ts";
import { randomize } from "./random.ts";
import {
  awaitCommand,
  COMMANDS,
  edit,
  end,
  lineText,
  listNextLine,
} from "./statements/commands.ts";
import { assign, barCommand, DATA_STATEMENTS } from "./statements/data.ts";
import { FLOW } from "./statements/flow.ts";
import { acceptReply, INPUT_STATEMENTS } from "./statements/input.ts";
import { PRINT_STATEMENTS, printItem } from "./statements/print.ts";
import { SCREEN_STATEMENTS, symbolAfter } from "./statements/screen.ts";
import { SOUND_STATEMENTS } from "./statements/sound.ts";
import { tokeniseLine, tokeniseStatements } from "./tokeniser.ts";
import * as Token from "./tokens.ts";

const DIRECT_COMMAND = 0x40;
export const DEFAULT_FIRST_SYMBOL = 240;
/** As many rows as the genuine one, so that programs find the cursor where they would there. */
const BANNER = `
 Inlay's built-in firmware

 An independent implementation of the
 CPC 6128's firmware and its BASIC

 BASIC 1.1

`.replaceAll("\n", "\r\n");

export class Interpreter {
  readonly #basic: Basic;
  #statements: (Statement | undefined)[] = [];

  constructor(basic: Basic) {
    this.#basic = basic;
    this.addStatements({
      ...COMMANDS,
      ...DATA_STATEMENTS,
      ...FLOW,
      ...INPUT_STATEMENTS,
      ...PRINT_STATEMENTS,
      ...SCREEN_STATEMENTS,
      ...SOUND_STATEMENTS,
    });
  }

  addStatements(statements: Record<string, Statement>): void {
    this.#statements = Token.byToken(statements).map((added, i) => added ?? this.#statements[i]);
  }

  /** As at power-on, once the firmware is ready. */
  start(): void {
    const basic = this.#basic;
    const { workspace } = basic;
    workspace.himem = workspace.top;
    basic.fileBuffer.address = basic.error.code = basic.error.discCode = 0;
    basic.line = basic.error.line = DIRECT;
    basic.erase();
    basic.clear();
    randomize(basic.ram, 0);
    symbolAfter(basic, DEFAULT_FIRST_SYMBOL);
    basic.output.select(0);
    basic.output.write(BANNER);
    basic.activity = "announce ready";
  }

  /** False if BASIC is only waiting for a key. */
  get hasWork(): boolean {
    const { activity, output, system: { keyboard, text } } = this.#basic;
    const waits = activity === "pause" || activity.startsWith("edit");
    return !waits || output.isBusy || !keyboard.isEmpty || !text.window.cursorOn;
  }

  step(): void {
    this.#basic.reader.reset();
    try {
      this.#step();
    } catch (error) {
      if (!(error instanceof BasicError)) throw error;
      this.raise(error.code);
    }
  }

  #step(): void {
    const basic = this.#basic;
    if (basic.output.isBusy) return basic.code.output(basic.output.takePending());
    switch (basic.activity) {
      case "finish statement":
        return this.#finishStatement();
      case "start statement":
        return this.#startStatement();
      case "print":
        return printItem(basic);
      case "list":
        if (basic.system.keyboard.breakIsPending) return this.#pause();
        return listNextLine(basic);
      case "announce ready":
        return this.#announceReady();
      case "pause":
        return this.#waitInPause();
      default:
        return this.#edit();
    }
  }

  #finishStatement(): void {
    const basic = this.#basic;
    const { reader, program } = basic;
    reader.expectEnd();
    if (reader.token === Token.COLON) reader.next();
    else if (program.isLine(reader.at + 1)) {
      if (basic.line === DIRECT) basic.report.message = "";
      basic.line = reader.at + 1;
      reader.moveTo(basic.line + Token.LINE_HEADER_BYTES);
      basic.clock.charge(Cost.LINE);
      if (basic.isTracing) {
        basic.output.select(0);
        basic.output.write(`[${basic.lineNumber}]`);
        return basic.resumeAt({ statement: reader.at, line: basic.line });
      }
    } else if (basic.line === DIRECT) {
      basic.activity = "announce ready";
      return;
    } else {
      basic.stopped.statement = 0;
      return basic.isHandlingError ? fail(Fault.RESUME_MISSING) : end(basic);
    }
    this.#startStatement();
  }

  #startStatement(): void {
    const basic = this.#basic;
    const { reader, clock, system } = basic;
    basic.statement = reader.at;
    // Negative places are BASIC's, and so are never taken for machine code's.
    system.board.cpu.path?.visit(~reader.at);
    basic.activity = "finish statement";
    if (basic.output.stream !== 0) basic.output.select(0);
    clock.charge(Cost.STATEMENT);
    if (system.keyboard.breakIsPending) return this.#pause();
    if ((basic.events.due.length || system.sound.events) && this.#startEvent()) return;
    if (system.kernel.synchronous.length > 0 && basic.code.startEvent(system.kernel.synchronous)) {
      return basic.resumeAt(basic);
    }
    for (let token = reader.token; token > Token.COLON; token = reader.token) {
      if (token < 0x80) {
        clock.charge(Cost.ASSIGNMENT);
        return token === Token.BAR ? barCommand(basic) : assign(basic);
      }
      reader.next();
      clock.charge(Cost.STATEMENTS[token] ?? 0);
      if (!(this.#statements[token] ?? fail(Fault.SYNTAX_ERROR))(basic)) return;
    }
  }

  #startEvent(): boolean {
    const basic = this.#basic;
    const { events, system: { sound } } = basic;
    for (let channel = 0; sound.events; channel++, sound.events >>= 1) {
      if (sound.events & 1) events.kick(TIMERS + channel);
    }
    const { priority } = events;
    const line = basic.line !== DIRECT && events.take();
    if (!line) return false;
    basic.clock.charge(Cost.EVENT);
    basic.goSub(line, priority);
    return true;
  }

  /** The first ESC pauses; a second breaks, and any other key goes on. */
  #pause(): void {
    const basic = this.#basic;
    const { keyboard, sound, text } = basic.system;
    keyboard.breakIsPending = false;
    keyboard.flush(BREAK_MARKER);
    sound.hold();
    Object.assign(basic.paused, {
      isListing: basic.activity === "list",
      cursorOn: text.window.cursorOn,
    });
    text.window.cursorOn = true;
    basic.activity = "pause";
  }

  #waitInPause(): void {
    const basic = this.#basic;
    const { events, paused, system: { keyboard, sound, text } } = basic;
    const code = keyboard.readCharacter();
    if (code === NO_CHARACTER || code === BREAK_MARKER) return;
    text.window.cursorOn = paused.cursorOn;
    const isTrapped = basic.breakHandler !== 0 && basic.line !== DIRECT;
    if (code === ESCAPE && !isTrapped) {
      basic.markStopped(basic.statement);
      return basic.halt("Break");
    }
    sound.resume();
    basic.activity = paused.isListing ? "list" : "start statement";
    if (code === ESCAPE) {
      basic.goSub(basic.breakHandler, events.priority);
      events.priority = BREAK_PRIORITY;
      return;
    }
    if (code !== Token.SPACE) keyboard.returned = code;
    keyboard.breakIsArmed = true;
  }

  /** Passes an error to the program's handler, or else stops. */
  raise(code: number): void {
    const basic = this.#basic;
    const { error, statement, line } = basic;
    basic.clock.charge(Cost.ERROR);
    Object.assign(error, { code, statement, line });
    basic.markStopped(statement);
    const isTrapped = basic.errorHandler !== 0 && line !== DIRECT && !basic.isHandlingError;
    basic.isHandlingError = isTrapped;
    if (isTrapped) return basic.goTo(basic.errorHandler);
    // The disc system has already said what is wrong.
    const isFromDisc = code === Fault.BROKEN_IN && error.discCode >= 0x80;
    basic.halt(isFromDisc ? error.discMessage : errorMessage(code), "error", !isFromDisc);
  }

  #announceReady(): void {
    const basic = this.#basic;
    const { error, output, system } = basic;
    if (basic.line !== DIRECT) system.sound.hold();
    system.keyboard.disarmBreak();
    output.startMessage();
    if (basic.isProtected) basic.erase();
    basic.auto.number = 0;
    const opensLine = error.code === Fault.SYNTAX_ERROR && error.line !== DIRECT;
    if (error.code === Fault.SYNTAX_ERROR) error.code = 0;
    basic.line = DIRECT;
    if (opensLine && basic.program.isLine(error.line)) {
      return edit(basic, lineText(basic, error.line));
    }
    output.writeLine("Ready");
    edit(basic);
  }

  #edit(): void {
    const basic = this.#basic;
    const { activity, editor, auto } = basic;
    const outcome = editor.edit();
    if (outcome === "editing") return;
    if (activity !== "edit command") {
      if (outcome === "escaped") return basic.resumeAt(basic);
      basic.activity = "finish statement";
      return acceptReply(basic, activity, editor.line);
    }
    if (outcome === "escaped") {
      if (auto.number) basic.activity = "announce ready";
      else awaitCommand(basic);
      return;
    }
    basic.output.writeLine();
    basic.line = DIRECT;
    this.enter(editor.line);
  }

  /** Stores a numbered line, or starts a direct command. */
  enter(text: string): void {
    const basic = this.#basic;
    const { auto, program } = basic;
    basic.clock.charge(text.length * Cost.TOKENISE_CHARACTER);
    if (!basic.hasLastingReport) basic.report.message = "";
    const line = tokeniseLine(text);
    if (line) {
      // AUTO's empty lines are passed over.
      if (line.bytes.length > 0 || !auto.number || program.lookUp(line.number)) {
        program.prepareToChange();
        program.store(line);
        basic.resetControl();
      }
      if (auto.number) auto.number += auto.step;
      if (auto.number > LAST_LINE_NUMBER) auto.number = 0;
    }
    if (line || text.trim() === "") return awaitCommand(basic);
    basic.ram.set([...tokeniseStatements(text.trimStart()), 0, 0, 0], DIRECT_COMMAND);
    basic.system.keyboard.breakIsArmed = true;
    basic.resumeAt({ statement: DIRECT_COMMAND, line: DIRECT });
  }
}

import { fields, flag, list, nullable, type StateOf, text, whole } from "../../state.ts";
import { readPointer, writePointer } from "../../media/sam_pointer.ts";
import type { Board } from "../board.ts";
import { CLOCK_HZ, FRAME_T_STATES, PAGE_SIZE } from "../hardware.ts";
import { Mode, screenBase } from "../screen_layout.ts";
import {
  CUSCRNP,
  FLAGS,
  LASTK,
  MODE,
  RAM_ADDRESS,
  SVAR_ADDRESS,
  systemVariables,
} from "./system_variables.ts";

const LONGEST_WORK_SECONDS = 30;

/** What the firmware is in the middle of. The rest of its state is in RAM. */
export const SYSTEM_STATE = fields({
  /** Characters on their way to the current channel, and how many of them have gone. */
  output: text,
  printed: whole,
  /** A control code, and the operands that it has had so far. */
  control: list(whole),
  /** While "scroll?" is showing, the temporary colours to go back to; otherwise empty. */
  scrollPrompt: list(whole),
  /** Frames left in a PAUSE; -1 waits for a key alone. */
  pause: whole,
  /** The tones still to sound. */
  tones: list(fields({ halfPeriodTStates: whole, halfCycles: whole })),
  /** Whether the tones have begun. Interrupts are off until they end. */
  sounding: flag,
  /** Frame interrupts to miss, because the ROM would have had them disabled. */
  maskedFrames: whole,
  /** The key matrix at the last scan, and the position of the key that was pressed last. */
  heldKeys: list(whole, 9),
  latestKey: whole,
  /** The key seen by the last frame interrupt, or 0. */
  repeatingKey: whole,
  keyQueue: list(whole),
  /** Whether the Z80 is running the program's machine code. */
  inCode: flag,
  /** What to go back to, while a FRAMIV routine runs. */
  interrupted: nullable(fields({
    registers: fields({ af: whole, bc: whole, de: whole, hl: whole, sp: whole, pc: whole }),
    lmpr: whole,
    inCode: flag,
    interruptsOn: flag,
  })),
});
export type SystemState = StateOf<typeof SYSTEM_STATE>;

export function idleSystemState(): SystemState {
  return {
    output: "",
    printed: 0,
    control: [],
    scrollPrompt: [],
    pause: 0,
    tones: [],
    sounding: false,
    maskedFrames: 0,
    heldKeys: Array(9).fill(0),
    latestKey: 0,
    repeatingKey: 0,
    keyQueue: [],
    inCode: false,
    interrupted: null,
  };
}

/** What every part of the firmware works on: the board, its memory and its clock. */
export abstract class System {
  readonly ram: Uint8Array;
  /** The system variables: `sv[n]` is `PEEK SVAR n`. */
  readonly sv: Uint8Array;
  readonly state: SystemState = idleSystemState();
  /** Entries of the jump table that a device supplies, by name. */
  readonly routines: Record<string, (() => void) | undefined> = {};
  /** Further code, by address. It moves the Z80 on itself, or gives false to decline. */
  readonly romCode: Record<number, (() => boolean) | undefined> = {};

  constructor(readonly board: Board) {
    this.ram = board.ram;
    this.sv = systemVariables(board.ram);
  }

  /** Appends to the string named in RECORD TO. */
  abstract record(text: string): void;

  /** Takes the value of a USR call, or nothing after CALL, from the Z80's registers. */
  abstract returnFromCode(): void;

  get mode(): Mode {
    return this.sv[MODE] & 3;
  }

  /** The offset in RAM of the screen being drawn on, which need not be the one on display. */
  get screen(): number {
    return screenBase(this.sv[CUSCRNP] & 0x1f | this.mode << 5);
  }

  /** Charges the time that the ROM takes over a job. MODE 1 adds wait states to slow it down. */
  charge(microseconds: number): void {
    this.board.cpu.time += Math.max(0, microseconds) * (this.board.video.vmpr & 0x60 ? 6 : 6.25) |
      0;
  }

  /** Whether one piece of work has taken so long that it cannot be going to end. */
  isOverdue(): boolean {
    return this.board.cpu.time > LONGEST_WORK_SECONDS * CLOCK_HZ;
  }

  /** Waits for the next frame interrupt. */
  idle(): void {
    const { cpu } = this.board;
    cpu.time = Math.max(cpu.time, FRAME_T_STATES);
  }

  peek(address: number): number {
    // Programs take keys straight from these.
    const variable = address - SVAR_ADDRESS;
    if (variable === LASTK || variable === FLAGS) this.board.keys.noteRead();
    return address < RAM_ADDRESS ? this.board.rom[address] : this.ram[address - RAM_ADDRESS] | 0;
  }

  /** A pointer among the system variables, as an offset into RAM. */
  pointer(variable: number): number {
    return readPointer(this.sv, variable);
  }

  setPointer(variable: number, offset: number): void {
    writePointer(this.sv, variable, offset);
  }

  text(start: number, length: number): string {
    return textOf(this.ram, start, length);
  }

  setText(start: number, text: string): void {
    for (let i = 0; i < text.length; i++) this.ram[start + i] = text.charCodeAt(i);
  }
}

/** Bytes as a string, by whichever way is quicker for their number. */
export function textOf(bytes: Uint8Array, start: number, length: number): string {
  let text = "";
  if (length < 16) {
    for (let i = 0; i < length; i++) text += String.fromCharCode(bytes[start + i]);
    return text;
  }
  for (let done = 0; done < length; done += PAGE_SIZE) {
    const piece = bytes.subarray(start + done, start + Math.min(length, done + PAGE_SIZE));
    text += Reflect.apply(String.fromCharCode, null, piece);
  }
  return text;
}

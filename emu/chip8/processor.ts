/** CHIP-8 with the instructions of SUPER-CHIP and XO-CHIP, under any quirks. */

import { hex } from "../bytes.ts";
import { calculate, decimalDigits } from "../chip8_language/arithmetic.ts";
import { DIGIT_HEIGHT } from "../chip8_language/digits.ts";
import { Keypad } from "../chip8_language/keypad.ts";
import { PROGRAM_START } from "../chip8_language/program.ts";
import type { Stop } from "../machine.ts";
import {
  between,
  bytes,
  fields,
  flag,
  listOfAtMost,
  nullable,
  type Part,
  type StateOf,
  text,
  whole,
} from "../state.ts";
import { Buzzer, PATTERN_BYTES } from "./buzzer.ts";
import { Display } from "./display.ts";
import { LARGE_DIGIT_HEIGHT, loadDigits } from "./font.ts";
import {
  ADDRESS_LIMIT,
  FLAGS,
  HEIGHT,
  LARGE_DIGITS,
  RAM_SIZE,
  SMALL_DIGITS,
  VARIABLES,
} from "./layout.ts";
import { byQuirk, type Chip8Options, type Quirks, TOP_SPEED } from "./options.ts";

const LAST = RAM_SIZE - 1;
const VF = 15;
/** Old games jump out of routines and never come back, so the oldest calls are forgotten. */
const STACK_DEPTH = 64;
/** Drawing is the costly work. Octo's highest speed cannot reach this much in a frame. */
const MOST_DRAWINGS = 10_000;

const STATE = fields({
  memory: bytes(ADDRESS_LIMIT),
  pc: between(0, LAST),
  i: between(0, LAST),
  stack: listOfAtMost(between(0, LAST), STACK_DEPTH),
  delay: between(0, 0xff),
  random: whole,
  /** The key that FX0A has seen go down. */
  pressed: nullable(between(0, 15)),
  fault: nullable(text),
  quirks: fields(byQuirk(() => flag)),
  speed: between(1, TOP_SPEED),
});
type ProcessorState = StateOf<typeof STATE>;

export class Processor implements Part<ProcessorState> {
  readonly schema = STATE;
  /** RAM, the flags and the variables. */
  readonly memory = new Uint8Array(ADDRESS_LIMIT);
  readonly variables = this.memory.subarray(VARIABLES);
  readonly display: Display;
  readonly buzzer = new Buzzer();
  readonly keys = new Keypad();
  pc = PROGRAM_START;
  i = 0;
  delay = 0;
  quirks: Quirks;
  speed: number;
  stop: Stop | undefined;

  #stack: number[] = [];
  #random: number;
  #pressed: number | null = null;
  #drawings = 0;

  constructor(program: ArrayLike<number>, { quirks, speed, rotation }: Chip8Options, seed = 0) {
    this.display = new Display(rotation);
    this.quirks = byQuirk((quirk) => quirks[quirk]);
    this.speed = speed;
    this.#random = seed | 0;
    loadDigits(this.memory);
    this.memory.set(program, PROGRAM_START);
  }

  endFrame(soundWanted: boolean): void {
    if (this.delay > 0) this.delay--;
    this.#drawings = 0;
    this.buzzer.endFrame(soundWanted);
  }

  /** Runs up to `count` instructions. Returns false if the rest of the frame is a wait. */
  run(count: number): boolean {
    if (this.stop) return false;
    const { memory, variables, quirks } = this;
    let { pc } = this;
    let goesOn = true;
    for (; goesOn && count > 0; count--) {
      const high = memory[pc];
      const low = memory[pc + 1 & LAST];
      const x = high & 15;
      const address = x << 8 | low;
      const at = pc;
      pc = pc + 2 & LAST;
      let skips = false;
      switch (high >> 4) {
        case 0x1:
          goesOn = address !== at;
          pc = address;
          break;
        case 0x2:
          if (this.#stack.push(pc) > STACK_DEPTH) this.#stack.shift();
          pc = address;
          break;
        case 0x3:
          skips = variables[x] === low;
          break;
        case 0x4:
          skips = variables[x] !== low;
          break;
        case 0x5:
          if ((low & 15) === 0) skips = variables[x] === variables[low >> 4];
          else goesOn = this.#moveRange(x, low >> 4, low & 15) || this.#reject(at);
          break;
        case 0x6:
          variables[x] = low;
          break;
        case 0x7:
          variables[x] += low;
          break;
        case 0x8: {
          const operation = low & 15;
          if (operation === 0) {
            variables[x] = variables[low >> 4];
            break;
          }
          const y = (operation & 7) === 6 && quirks.shift ? x : low >> 4;
          const result = calculate(operation, variables[x], variables[y]);
          if (result < 0) goesOn = this.#reject(at);
          else {
            variables[x] = result;
            const setsFlag = operation > 3 ? x !== VF || !quirks.flagFirst : !quirks.keepVF;
            if (setsFlag) variables[VF] = result >> 8;
          }
          break;
        }
        case 0x9:
          skips = variables[x] !== variables[low >> 4];
          break;
        case 0xa:
          this.i = address;
          break;
        case 0xb:
          pc = address + variables[quirks.jump ? x : 0];
          break;
        case 0xc:
          variables[x] = this.#randomByte() & low;
          break;
        case 0xd:
          goesOn = this.#draw(variables[x], variables[low >> 4], low & 15);
          break;
        case 0xe:
          if (low !== 0x9e && low !== 0xa1) goesOn = this.#reject(at);
          else skips = this.keys.read(variables[x] & 15) === (low === 0x9e);
          break;
        default:
          this.pc = pc;
          goesOn = high < 0x10 ? this.#executeGroup0(address, at) : this.#executeGroupF(x, low, at);
          pc = this.pc;
      }
      if (skips) pc = pc + (memory[pc] === 0xf0 && memory[pc + 1 & LAST] === 0 ? 4 : 2) & LAST;
    }
    this.pc = pc;
    return goesOn;
  }

  #executeGroup0(opcode: number, at: number): boolean {
    if (opcode === 0x0ee) {
      if (this.#stack.length === 0) return this.#fail("returns from no call", at);
      this.pc = this.#stack.pop()!;
      return true;
    }
    const { display, quirks } = this;
    const scale = display.high || quirks.hp48 ? 1 : 2;
    if (opcode === 0x0e0) display.clear();
    else if (opcode >> 4 === 0xc) display.scrollDown((opcode & 15) * scale);
    else if (opcode >> 4 === 0xd) display.scrollDown(-(opcode & 15) * scale | 0);
    else if (opcode === 0x0fb) display.scrollRight(4 * scale);
    else if (opcode === 0x0fc) display.scrollRight(-4 * scale);
    else if (opcode === 0x0fe || opcode === 0x0ff) {
      display.high = opcode === 0x0ff;
      if (!quirks.hp48) display.clear(3);
    } else if (opcode === 0x0fd) {
      // There is nothing to exit to, so the last picture stays.
      this.pc = at;
      return false;
    } else return this.#fail(opcode ? "calls a VIP's machine code" : "ran into empty memory", at);
    return ++this.#drawings < MOST_DRAWINGS;
  }

  #executeGroupF(x: number, operation: number, at: number): boolean {
    const { memory, variables, i } = this;
    switch (operation) {
      case 0x00:
        if (x > 0) return this.#reject(at);
        this.i = memory[this.pc] << 8 | memory[this.pc + 1 & LAST];
        this.pc = this.pc + 2 & LAST;
        break;
      case 0x01:
        this.display.planes = x & 3;
        break;
      case 0x02:
        for (let byte = 0; byte < PATTERN_BYTES; byte++) {
          this.buzzer.pattern[byte] = memory[i + byte & LAST];
        }
        break;
      case 0x07:
        variables[x] = this.delay;
        break;
      case 0x0a:
        if (this.#takeKey(x)) break;
        this.pc = at;
        return false;
      case 0x15:
        this.delay = variables[x];
        break;
      case 0x18:
        this.buzzer.setTimer(variables[x]);
        break;
      case 0x1e:
        this.i = i + variables[x] & LAST;
        break;
      case 0x29:
        this.i = SMALL_DIGITS + (variables[x] & 15) * DIGIT_HEIGHT;
        break;
      case 0x30:
        this.i = LARGE_DIGITS + (variables[x] & 15) * LARGE_DIGIT_HEIGHT;
        break;
      case 0x33:
        decimalDigits(variables[x]).forEach((digit, place) => memory[i + place & LAST] = digit);
        break;
      case 0x3a:
        this.buzzer.pitch = variables[x];
        break;
      case 0x55:
      case 0x65:
        if (operation === 0x55) {
          for (let n = 0; n <= x; n++) {
            memory[i + n & LAST] = variables[n];
          }
        } else for (let n = 0; n <= x; n++) variables[n] = memory[i + n & LAST];
        if (!this.quirks.keepI) this.i = i + x + (this.quirks.shortI ? 0 : 1) & LAST;
        break;
      case 0x75:
        memory.copyWithin(FLAGS, VARIABLES, VARIABLES + x + 1);
        break;
      case 0x85:
        memory.copyWithin(VARIABLES, FLAGS, FLAGS + x + 1);
        break;
      default:
        return this.#reject(at);
    }
    return true;
  }

  /** 5XY2 and 5XY3, which run either way and leave I. False for another operation. */
  #moveRange(x: number, y: number, operation: number): boolean {
    if (operation !== 2 && operation !== 3) return false;
    const { memory, variables, i } = this;
    const step = x < y ? 1 : -1;
    for (let n = 0; n <= Math.abs(y - x); n++) {
      if (operation === 2) memory[i + n & LAST] = variables[x + n * step];
      else variables[x + n * step] = memory[i + n & LAST];
    }
    return true;
  }

  /** The HP 48 is quick, counts rows and has wide sprites only in high resolution. */
  #draw(x: number, y: number, height: number): boolean {
    const { display, quirks: { wrap, hp48, noWait } } = this;
    const rows = height || 16;
    const isWide = height === 0 && (display.high || !hp48);
    const hits = display.draw(this.memory, this.i, x, y, rows, isWide ? 2 : 1, wrap);
    const isExtended = hp48 && display.high;
    const lost = wrap ? 0 : Math.max(y % HEIGHT + rows - HEIGHT, 0);
    this.variables[VF] = isExtended ? hits + lost : Math.min(hits, 1);
    return (noWait || isExtended) && ++this.#drawings < MOST_DRAWINGS;
  }

  /** FX0A ends when a key that was down comes up. */
  #takeKey(x: number): boolean {
    const { keys } = this;
    keys.noteRead();
    const down = keys.down(0) | keys.down(1) << 8;
    if (this.#pressed === null) {
      if (down) this.#pressed = 31 - Math.clz32(down);
      return false;
    }
    if (down >> this.#pressed & 1) return false;
    this.variables[x] = this.#pressed;
    this.#pressed = null;
    return true;
  }

  /** A counter, hashed. */
  #randomByte(): number {
    let bits = this.#random = this.#random + 0x9e3779b9 | 0;
    bits = Math.imul(bits ^ bits >>> 16, 0x85ebca6b);
    return Math.imul(bits ^ bits >>> 13, 0xc2b2ae35) >>> 24;
  }

  #reject(at: number): false {
    return this.#fail("reached something that is not an instruction", at);
  }

  #fail(what: string, at: number): false {
    const opcode = this.memory[at] << 8 | this.memory[at + 1 & LAST];
    this.stop = { kind: "error", message: `The program ${what} (${hex(opcode)} at ${hex(at)})` };
    return false;
  }

  save(): ProcessorState {
    const { pc, i, delay, speed } = this;
    return {
      memory: this.memory.slice(),
      pc,
      i,
      stack: [...this.#stack],
      delay,
      random: this.#random,
      pressed: this.#pressed,
      fault: this.stop?.message ?? null,
      quirks: { ...this.quirks },
      speed,
    };
  }

  restore(state: ProcessorState): void {
    this.memory.set(state.memory);
    this.pc = state.pc;
    this.i = state.i;
    this.#stack = [...state.stack];
    this.delay = state.delay;
    this.#random = state.random | 0;
    this.#pressed = state.pressed;
    this.stop = state.fault === null ? undefined : { kind: "error", message: state.fault };
    this.quirks = { ...state.quirks };
    this.speed = state.speed;
  }
}

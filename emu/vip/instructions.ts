/**
 * What CHIP-8 instructions do on a VIP, to its registers and RAM, and how many machine cycles
 * each takes after it has been fetched and decoded.
 */

import { calculate, decimalDigits } from "../chip8_language/arithmetic.ts";
import { BYTES_PER_LINE, PICTURE_WIDTH } from "../chips/cdp1861.ts";
import { type Board, KEYPAD_FLAG, Port } from "./board.ts";
import { digitAddress } from "./digits.ts";
import { DISPLAY_SIZE, R, VARIABLES } from "./layout.ts";
import { displaySize } from "./patches.ts";

/** The random numbers are stirred with the bytes of this page of the interpreter. */
export const NOISE_PAGE = 0x100;

const V0 = VARIABLES & 0xff;
const VF = V0 + 15;

/** Points R6 and R7 at the variables that an instruction names. */
export function selectVariables({ cpu: { r } }: Board, opcode: number): void {
  const first = r[R.VxPointer] & 0xff00 | V0;
  r[R.VxPointer] = first + (opcode >> 8 & 15);
  r[R.VyPointer] = first + (opcode >> 4 & 15);
}

export function usesMemoryAtI(opcode: number): boolean {
  if (opcode >> 12 === 0xd) return (opcode & 15) > 0;
  const form = opcode & 0xf0ff;
  return form === 0xf033 || form === 0xf055 || form === 0xf065;
}

/** Runs an instruction that never waits. Returns its cycles, or nothing if it is not one. */
export function execute(board: Board, opcode: number): number | undefined {
  const { r } = board.cpu;
  const vx = board.read(r[R.VxPointer]);
  const vy = board.read(r[R.VyPointer]);
  const byte = opcode & 0xff;
  const address = opcode & 0xfff;
  switch (opcode >> 12) {
    case 0x1:
      r[R.Pc] = address;
      return 12;
    case 0x2:
      board.write(--r[R.Stack], r[R.Pc] & 0xff);
      board.write(--r[R.Stack], r[R.Pc] >> 8);
      r[R.Pc] = address;
      return 26;
    case 0x3:
      return 10 + skipIf(r, vx === byte);
    case 0x4:
      return 10 + skipIf(r, vx !== byte);
    case 0x5:
      return 14 + skipIf(r, vx === vy);
    case 0x6:
      setVx(board, byte);
      return 6;
    case 0x7:
      setVx(board, vx + byte);
      return 10;
    case 0x8:
      return executeGroup8(board, opcode & 15, vx, vy);
    case 0x9:
      return 14 + skipIf(r, vx !== vy);
    case 0xa:
      r[R.I] = address;
      return 12;
    case 0xb:
      r[R.Pc] = address + board.read(r[R.VxPointer] & 0xff00 | V0);
      return r[R.Pc] >> 8 === address >> 8 ? 22 : 24;
    case 0xc:
      setVx(board, random(board) & byte);
      return 36;
    case 0xe:
      if (byte !== 0x9e && byte !== 0xa1) return;
      return 14 + skipIf(r, isKeyDown(board, vx) === (byte === 0x9e));
    case 0xf:
      return executeGroupF(board, byte, vx);
  }
}

function executeGroupF(board: Board, operation: number, vx: number): number | undefined {
  const { r } = board.cpu;
  const i = r[R.I];
  switch (operation) {
    case 0x07:
      setVx(board, r[R.Timers] >> 8);
      return 10;
    case 0x15:
      r[R.Timers] = vx << 8 | r[R.Timers] & 0xff;
      return 10;
    case 0x18:
      setSoundTimer(board, vx);
      return 10;
    case 0x1e:
      r[R.I] += vx;
      return r[R.I] >> 8 === i >> 8 ? 16 : 22;
    case 0x29:
      r[R.I] = digitAddress(board, vx);
      return 20;
    case 0x33: {
      // Each digit is found by repeated subtraction.
      board.path?.convert?.(vx);
      const digits = decimalDigits(vx);
      digits.forEach((digit, place) => board.write(i + place & 0xffff, digit));
      return 84 + 16 * (digits[0] + digits[1] + digits[2]);
    }
    case 0x55:
    case 0x65: {
      const count = (r[R.VxPointer] & 15) + 1;
      r[R.VyPointer] = r[R.VxPointer] & 0xff00 | V0;
      for (let done = 0; done < count; done++) {
        if (operation === 0x55) board.write(r[R.I]++, board.read(r[R.VyPointer]++));
        else board.write(r[R.VyPointer]++, board.read(r[R.I]++));
      }
      return 18 + 14 * count;
    }
  }
}

/** 8XYN. The flag is written after the result, and the logical operations clear it. */
function executeGroup8(
  board: Board,
  operation: number,
  vx: number,
  vy: number,
): number | undefined {
  if (operation === 0x0) {
    setVx(board, vy);
    return 12;
  }
  const result = calculate(operation, vx, vy);
  if (result < 0) return;
  setVx(board, result);
  setFlag(board, result >> 8);
  return 44;
}

/** Stirs R9, which every interrupt also advances, so the numbers depend on timing. */
function random(board: Board): number {
  const { r } = board.cpu;
  const counter = ++r[R.Random] & 0xff;
  const sum = (r[R.Random] >> 8) + board.read(NOISE_PAGE | counter);
  const value = sum + (sum >> 1) & 0xff;
  r[R.Random] = value << 8 | counter;
  return value;
}

/** The part of DXYN before it waits for the interrupt: it shifts each row a bit at a time. */
export function spriteShiftCycles(board: Board, height: number): number {
  const detour = displaySize(board) > DISPLAY_SIZE ? 6 : 0;
  return 66 + detour + height * (46 + 20 * (board.read(board.cpu.r[R.VxPointer]) & 7));
}

/** The rest of DXYN. The position wraps, and the sprite is clipped at the right and the bottom. */
export function drawSprite(board: Board, height: number): number {
  const { r } = board.cpu;
  const x = board.read(r[R.VxPointer]) % PICTURE_WIDTH;
  const page = r[R.DisplayPage] & 0xff00;
  const bytesPerRow = x < PICTURE_WIDTH - 8 ? 2 : 1;
  const size = displaySize(board);
  // The two-page patch makes a detour to carry into the address's high byte.
  const carries = size > DISPLAY_SIZE ? 1 : 0;
  let offset = (board.read(r[R.VyPointer]) * BYTES_PER_LINE + (x >> 3)) % size;
  let collided = 0;
  let cycles = 0;
  for (let row = 0; row < height && offset < size; row++, offset += BYTES_PER_LINE) {
    const shifted = board.read(r[R.I] + row & 0xffff) << 8 - (x & 7);
    for (let column = 0; column < bytesPerRow; column++) {
      const bits = (column ? shifted : shifted >> 8) & 0xff;
      const before = board.read(page + offset + column);
      board.write(page + offset + column, before ^ bits);
      if (before & bits) {
        collided = 1;
        cycles += 4;
      }
    }
    cycles += 18 + 16 * bytesPerRow + 12 * carries;
  }
  setFlag(board, collided);
  return cycles + (offset < size ? 26 : 22 + 2 * carries);
}

export function isKeyDown(board: Board, key: number): boolean {
  board.output(Port.KeyLatch, key);
  return board.flag(KEYPAD_FLAG);
}

export function setVx(board: Board, value: number): void {
  board.write(board.cpu.r[R.VxPointer], value & 0xff);
}

export function setSoundTimer({ cpu: { r } }: Board, frames: number): void {
  r[R.Timers] = r[R.Timers] & 0xff00 | frames;
}

/** Leaves R6 pointing at VF. */
function setFlag(board: Board, value: number): void {
  board.cpu.r[R.VxPointer] |= VF;
  setVx(board, value);
}

function skipIf(r: Uint16Array, condition: boolean): number {
  if (!condition) return 0;
  r[R.Pc] += 2;
  return 4;
}

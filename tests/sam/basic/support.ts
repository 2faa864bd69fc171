import { crc32 } from "../../../emu/crc32.ts";
import { runFrames, screenRows, typeText } from "../../../emu/headless.ts";
import type { Machine } from "../../../emu/machine.ts";
import { tokenise } from "../../../emu/sam/basic/tokenise.ts";
import { start } from "../../../emu/sam/index.ts";

export const FONT_ADDRESS = 20880;
const MODE_ADDRESS = 23104;

/** Numbers the rows 10, 20 and so on. ` ~ ` parts them. */
export function numbered(rows: string): string {
  return rows.split(" ~ ").map((row, index) => `${10 * (index + 1)} ${row}\n`).join("");
}

export function startProgram(rows: string, roms: Uint8Array[] = []): Machine {
  return start({ media: { kind: "program", bytes: tokenise(numbered(rows)) }, roms });
}

/** The rows that have anything on them. */
export function shown(machine: Machine): string[] {
  return screenRows(machine).filter(Boolean);
}

export function peekBytes(machine: Machine, address: number, length: number): Uint8Array {
  return Uint8Array.from({ length }, (_, i) => machine.peek(address + i));
}

/** The pixels and attributes that the current mode uses. */
export function visibleMemory(machine: Machine): Uint8Array {
  const screen = machine.screenMemory();
  const mode = machine.peek(MODE_ADDRESS);
  if (mode === 1) screen.fill(0, 0x1800, 0x2000);
  return screen.subarray(0, [0x1b00, 0x3800][mode]);
}

export interface Expectation {
  program: string;
  outcome: string;
}

/** A file is pairs of rows: a program, and under it what `outcomeOf` gave on ROM 3.0. */
export function readExpectations(): Map<string, Expectation[]> {
  const folder = new URL("expected/", import.meta.url);
  return new Map([...Deno.readDirSync(folder)].map(({ name }) => [
    name,
    [...Deno.readTextFileSync(new URL(name, folder)).matchAll(/^(\S.*)\n {2}(.*)/gm)]
      .map(([, program, outcome]) => ({ program, outcome })),
  ]));
}

/** The screen's text and a checksum of its memory, in a plain font that either firmware can use. */
export function outcomeOf(program: string, roms: Uint8Array[] = []): string {
  const machine = startProgram(program, roms);
  for (let code = 33; code <= 130; code++) {
    const rows = [0x06, code >> 4 << 1, (code & 15) << 1, 0x7e, 0x42, 0x24, 0x18, code & 0x3c];
    rows.forEach((bits, row) => machine.poke(FONT_ADDRESS + 8 * (code - 32) + row, bits));
  }
  runFrames(machine, 700);
  const text = shown(machine).join("|").replace(/[^ -~]+/g, "?").replace(/[ ?]{5,}/g, " ... ");
  const checksum = crc32(visibleMemory(machine)).toString(16).padStart(8, "0");
  return `${checksum} ${text.length > 160 ? `${text.slice(0, 100)} ... ${text.slice(-55)}` : text}`
    .trimEnd();
}

/** Types each line, and gives it time to take effect. */
export function enter(machine: Machine, ...lines: string[]): void {
  for (const line of lines) {
    runFrames(machine, 15);
    typeText(machine, `${line}\n`);
    runFrames(machine, 30);
  }
}

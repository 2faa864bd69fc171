import assert from "node:assert/strict";
import { Ay38912 } from "../../emu/chips/ay38912.ts";
import { boardWith, outs, runBoard } from "./support.ts";

/** Channel A's level in the middle of each of `count` spans of `us`. */
function levelsOf(registers: Record<number, number>, us: number, count: number): number[] {
  let level = 0;
  const ay = new Ay38912((channel, _, to) => level = channel === 0 ? to : level);
  for (const [register, byte] of Object.entries(registers)) ay.write(Number(register), byte, 0);
  return Array.from({ length: count }, (_, span) => (ay.runTo((span + 0.5) * us), level));
}

Deno.test("a tone written through the PPI has the right pitch and side", () => {
  const write = (register: number, byte: number) =>
    outs(0xf400, register) + outs(0xf600, 0xc0, 0) + outs(0xf400, byte) + outs(0xf600, 0x80, 0);
  const board = boardWith(write(0, 142) + write(7, 0x3e) + write(8, 15) + " halt");
  runBoard(board, 10);
  const left: number[] = [];
  let rightPeak = 0;
  for (let frame = 0; frame < 50; frame++) {
    runBoard(board);
    board.sound.samples.subarray(0, board.sound.length).forEach((sample, at) => {
      if (at % 2 === 0) left.push(sample);
      else rightPeak = Math.max(rightPeak, sample);
    });
  }
  const cycles = left.filter((sample, at) => sample > 0 && left[at - 1] <= 0).length;
  assert.ok(Math.abs(cycles * 48_000 / left.length - 440) < 2, `${cycles} cycles`);
  assert.ok(Math.max(...left) > 2 * rightPeak && rightPeak > 0);
});

Deno.test("a silent chip gives no samples", () => {
  const board = boardWith();
  runBoard(board, 2);
  assert.equal(board.sound.length, 0);
});

Deno.test("the sixteen envelope shapes", () => {
  const sketch = (shape: number) => {
    const levels = levelsOf({ 7: 0x3f, 8: 0x10, 11: 2, 13: shape }, 32, 64);
    return [0, 16, 32, 48].map((at) => {
      const [from, to] = [levels[at], levels[at + 15]];
      return from === to ? (from ? "-" : "_") : from < to ? "/" : "\\";
    }).join("");
  };
  assert.deepEqual(Array.from({ length: 16 }, (_, shape) => sketch(shape)), [
    ...Array(4).fill("\\___"),
    ...Array(4).fill("/___"),
    ...["\\\\\\\\", "\\___", "\\/\\/", "\\---", "////", "/---", "/\\/\\", "/___"],
  ]);
});

Deno.test("writing the same envelope shape again sounds the note again", () => {
  let level = 0;
  const ay = new Ay38912((channel, _, to) => level = channel === 0 ? to : level);
  for (const [register, byte] of [[7, 0x3f], [8, 0x10], [11, 2]]) ay.write(register, byte, 0);
  for (const start of [0, 1000]) {
    ay.write(13, 0, start);
    assert.equal(level, 1);
    ay.runTo(start + 600);
    assert.equal(level, 0);
  }
});

Deno.test("noise repeats after 131,071 steps and is high for half of them", () => {
  const levels = levelsOf({ 6: 1, 7: 0x37, 8: 15 }, 16, 131_071 + 64);
  assert.deepEqual(levels.slice(131_071), levels.slice(0, 64));
  assert.equal(levels.slice(0, 131_071).filter(Boolean).length, 65_536);
});

Deno.test("with tone and noise off, the volume alone plays samples", () => {
  const levels = [0, 13, 15].map((volume) => levelsOf({ 7: 0x3f, 8: volume }, 8, 1)[0]);
  assert.deepEqual(levels.map((level) => level.toFixed(2)), ["0.00", "0.64", "1.00"]);
});

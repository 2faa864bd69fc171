import assert from "node:assert/strict";
import { NO_OUTPUTS } from "../../emu/headless.ts";
import { PAGE_SIZE, Port } from "../../emu/sam/hardware.ts";
import { spec } from "../../emu/sam/spec.ts";
import { benchWith } from "./support.ts";

const PAGE = 4;

/** CLUT entry n holds colour 100 + n. */
function screenIn(mode: number, rom?: string) {
  const bench = benchWith(rom);
  for (let entry = 0; entry < 16; entry++) bench.board.output(entry << 8 | Port.CLUT, 100 + entry);
  bench.board.output(Port.VMPR, mode - 1 << 5 | PAGE);
  const entries = (y: number, ...xs: number[]) => xs.map((x) => bench.pixel(x, y) - 100);
  return { ...bench, entries, screen: bench.board.ram.subarray(PAGE * PAGE_SIZE) };
}

Deno.test("the palette has black, white, and each gun's two bits", () => {
  const colours = [0, 127, 34, 68, 17, 8, 2].map((colour) => spec.picture.palette[colour]);
  assert.deepEqual(colours, [0, 0xffffff, 0xdb0000, 0x00db00, 0x0000db, 0x242424, 0x490000]);
});

Deno.test("MODE 4 has two wide pixels a byte, and ignores the page's low bit", () => {
  const { board, screen, run, entries } = screenIn(4);
  board.output(Port.VMPR, 0x60 | PAGE + 1);
  screen[191 * 128 + 127] = 0x9c;
  run();
  assert.deepEqual(entries(191, 507, 508, 509, 510, 511), [0, 9, 9, 12, 12]);
});

Deno.test("MODE 3 has four pixels a byte, with crossed bits and a bank from HMPR", () => {
  const { board, screen, run, entries } = screenIn(3);
  screen[0] = 0b00_01_10_11;
  run();
  assert.deepEqual(entries(0, 0, 1, 2, 3), [0, 2, 1, 3]);
  board.output(Port.HMPR, 0x40);
  run();
  assert.deepEqual(entries(0, 0, 1, 2, 3), [8, 10, 9, 11]);
});

Deno.test("MODE 2 has an attribute for each line of a cell", () => {
  const { screen, run, entries } = screenIn(2);
  screen[9 * 32 + 1] = 0x80;
  screen[0x2000 + 9 * 32 + 1] = 0b01_010_101;
  run();
  assert.deepEqual([...entries(9, 16, 17, 18), ...entries(8, 18)], [13, 13, 10, 0]);
});

Deno.test("MODE 1 has the Spectrum's layout, and flashes every 16 frames", () => {
  const { screen, run, entries } = screenIn(1);
  screen[0x800 + 0x100 + 0x20] = 0x80;
  screen[0x1800 + 9 * 32] = 0b10_010_101;
  run();
  assert.deepEqual(entries(73, 0, 2), [5, 2]);
  run(16);
  assert.deepEqual(entries(73, 0, 2), [2, 5]);
});

Deno.test("the border has sixteen colours, and SOFF blanks only MODE 3 and 4", () => {
  for (const [mode, expected] of [[4, [0, 0]], [2, [113, 100]]] as const) {
    const { board, run, pixel } = screenIn(mode);
    board.output(Port.BORDER, 0x80 | 0x20 | 5);
    run();
    assert.deepEqual([pixel(-1, -1), pixel(0, 0)], expected);
  }
});

Deno.test("a colour changes where the beam is, even within a line", () => {
  const { run, pixel } = screenIn(
    4,
    `
        ld sp,0xc000
        ld a,50
        out (249),a
        im 1
settle  djnz settle
        ei
        halt
        ds 0x38-$
        ld b,15
across  djnz across
        ld bc,248
        ld a,7
        out (c),a
        halt`,
  );
  run();
  assert.deepEqual([pixel(511, 49), pixel(0, 50), pixel(511, 50), pixel(0, 51)], [100, 100, 7, 7]);
});

Deno.test("the revision moves only when a pixel does", () => {
  const { board, machine, screen, run } = screenIn(4);
  run();
  const { revision } = machine.picture;
  board.video.clut[9] = 1;
  run(3);
  assert.equal(machine.picture.revision, revision);
  screen[5000] = 0x90;
  machine.runFrame(NO_OUTPUTS);
  run();
  assert.notEqual(machine.picture.revision, revision);
});

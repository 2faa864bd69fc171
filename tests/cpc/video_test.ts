import assert from "node:assert/strict";
import fc from "fast-check";
import type { Board } from "../../emu/cpc/board.ts";
import { HARDWARE_COLOURS, PALETTE } from "../../emu/cpc/colours.ts";
import { GateArray } from "../../emu/cpc/gate_array.ts";
import { fuzzOptions } from "../support/fuzz.ts";
import { boardWith, colourAt, machineOf, outs, runBoard, setInk } from "./support.ts";

/** Each pen shows the colour with its own number, and the border is 20. */
function colourful(source?: string): Board {
  const board = boardWith(source);
  for (let pen = 0; pen < 16; pen++) setInk(board, pen, pen);
  setInk(board, 16, 20);
  return board;
}

const row = (board: Board, y: number, length: number, step = 1) =>
  Array.from({ length }, (_, x) => colourAt(board, x * step, y));

Deno.test("the palette has 27 colours of three levels", () => {
  assert.equal(new Set(PALETTE).size, 27);
  const rgb = [0, 1, 6, 13, 18, 24, 26].map((colour) => PALETTE[HARDWARE_COLOURS[colour]]);
  assert.deepEqual(rgb, [0, 0x80, 0xff0000, 0x808080, 0x00ff00, 0xffff00, 0xffffff]);
});

Deno.test("each mode takes its pixels from its own bits", () => {
  const expected = [
    [13, 13, 13, 13, 6, 6, 6, 6],
    [1, 1, 2, 2, 3, 3, 1, 1],
    [1, 0, 1, 1, 0, 1, 1, 0],
    [1, 1, 1, 1, 2, 2, 2, 2],
  ];
  expected.forEach((pens, mode) => {
    const board = colourful();
    board.out(0x7f00, 0x8c | mode);
    board.ram[0xc000] = 0b1011_0110;
    runBoard(board);
    assert.deepEqual(row(board, 0, 8), pens, `mode ${mode}`);
  });
});

Deno.test("the paper is 640 by 200 inside the border, in lines 2 KB apart", () => {
  const board = colourful();
  board.ram[0xc000 + 7 * 0x800 + 24 * 80 + 79] = 0xff;
  runBoard(board);
  const corners = [[-1, 0], [0, -1], [0, 0], [639, 199], [640, 199], [639, 200], [-64, -36]];
  assert.deepEqual(corners.map(([x, y]) => colourAt(board, x, y)), [20, 20, 0, 3, 20, 20, 20]);
});

Deno.test("the start address scrolls the screen, which wraps within 2 KB", () => {
  const board = colourful();
  board.setCrtc(12, 0x13);
  board.setCrtc(13, 0xff);
  board.ram[0x47fe] = 0xf0;
  board.ram[0x4000] = 0x0f;
  runBoard(board);
  assert.deepEqual(row(board, 0, 3, 8), [1, 0, 2]);
});

Deno.test("overscan fills the whole picture, and moving HSYNC moves it sideways", () => {
  const board = colourful();
  [[1, 48], [2, 50], [6, 35], [7, 35]].forEach(([register, byte]) => board.setCrtc(register, byte));
  runBoard(board, 12);
  assert.deepEqual(new Set(board.video.painter.pixels), new Set([HARDWARE_COLOURS[0]]));
  board.setCrtc(2, 49);
  runBoard(board, 2);
  assert.deepEqual([colourAt(board, -49, 0), colourAt(board, -48, 0)], [20, 0]);
});

Deno.test("an HSYNC one character short of full moves the picture by a byte", () => {
  const leftEdges = [14, 6, 5].map((syncWidth) => {
    const board = colourful();
    board.setCrtc(3, syncWidth);
    runBoard(board, 3);
    return row(board, 100, 32).indexOf(0);
  });
  assert.deepEqual(leftEdges, [0, 0, 8]);
});

const ON_EACH_INTERRUPT = (handler: string) =>
  ` im 1\n ei\nidle halt\n jr idle\n ds 0x38-$\n${handler}\n ei\n ret`;

Deno.test("six interrupts a frame, 52 lines apart, can each change the border", () => {
  const board = colourful(ON_EACH_INTERRUPT(" inc d\n set 6,d\n ld b,0x7f\n out (c),d"));
  runBoard(board);
  assert.equal(board.cpu.d, 0x46);
  const changes = Array.from({ length: 271 }, (_, y) => y - 35)
    .filter((y) => colourAt(board, 690, y) !== colourAt(board, 690, y - 1));
  assert.deepEqual(changes, [-18, 34, 86, 138, 190]);
});

Deno.test("an interrupt that is taken 32 or more lines late puts the next one off by 32", () => {
  const linesToNextAfter = (linesLate: number) => {
    const gateArray = new GateArray();
    for (let line = 0; line < 52 + linesLate; line++) gateArray.hsyncEnded();
    assert.ok(gateArray.interrupt);
    gateArray.acknowledge();
    let lines = 0;
    for (; !gateArray.interrupt; lines++) gateArray.hsyncEnded();
    return lines;
  };
  assert.deepEqual([0, 31, 32, 51].map(linesToNextAfter), [52, 21, 52, 33]);
});

Deno.test("an ink changes within a line, but the mode only from the next", () => {
  const afterThirdInterrupt = (code: string) =>
    colourful(
      ` im 1\n ei\n halt\n halt\n halt\n ds 2\n${code} di\n halt\n ds 0x38-$\n ei\n ret`,
    );
  const ink = afterThirdInterrupt(outs(0x7f00, 0, 0x40 | HARDWARE_COLOURS[9]));
  runBoard(ink);
  const lines = Array.from({ length: 200 }, (_, y) => row(ink, y, 2, 639).join());
  assert.deepEqual([...new Set(lines)], ["0,0", "0,9", "9,9"]);

  const mode = afterThirdInterrupt(outs(0x7f00, 0x8e));
  mode.ram.fill(0xff, 0xc000, 0x10000);
  runBoard(mode);
  const rows = Array.from({ length: 200 }, (_, y) => row(mode, y, 2, 639).join());
  assert.deepEqual([...new Set(rows)], ["3,3", "1,1"]);
});

Deno.test("the interrupt counter can be reset, and VSYNC shows on PPI port B for 16 lines", () => {
  const starved = boardWith(
    ` di\n ld bc,0x7f9d\n out (c),c\n im 1\n ei\nloop out (c),c\n jr loop\n ds 0x38-$\n inc e\n halt`,
  );
  starved.video.gateArray.interrupt = false;
  runBoard(starved, 3);
  assert.equal(starved.cpu.e, 0);

  // The loop takes 16 µs whichever way it goes.
  const counter = boardWith(
    " ld b,0xf5\nloop in a,(c)\n and 1\n ld e,a\n add hl,de\n ds 3\n jr loop",
  );
  runBoard(counter);
  counter.cpu.hl = 0;
  runBoard(counter, 10);
  assert.equal(counter.cpu.hl, 10 * 16 * 64 / 16);
});

Deno.test("frames of one line, as split screens use, neither repeat VSYNC nor stop interrupts", () => {
  const board = boardWith(ON_EACH_INTERRUPT(" inc d"));
  for (const register of [4, 7, 9]) board.setCrtc(register, 0);
  runBoard(board, 2);
  board.cpu.d = 0;
  runBoard(board);
  assert.deepEqual([board.inFlyback, board.cpu.d >= 6], [false, true]);
});

Deno.test("flyback waits for two HSYNCs to end after VSYNC begins, not counting a tie", () => {
  const linesOfVsyncLeft = [49, 50].map((syncPosition) => {
    const board = boardWith();
    board.setCrtc(2, syncPosition);
    runBoard(board, 3);
    return board.video.crtc.vsyncLeft;
  });
  assert.deepEqual(linesOfVsyncLeft, [15, 14]);
});

Deno.test("a still picture keeps its revision, even when unseen inks change", () => {
  const board = colourful();
  runBoard(board);
  const { painter } = board.video;
  const { revision } = painter;
  setInk(board, 15, 3);
  setInk(board, 2, 7);
  runBoard(board, 3);
  assert.equal(painter.revision, revision);
  board.ram[0xc123] = 1;
  runBoard(board);
  assert.notEqual(painter.revision, revision);
});

Deno.test("whole lines are drawn just as they would be a character at a time", () => {
  const near = (value: number) => fc.integer({ min: Math.max(value - 12, 0), max: value + 12 });
  const registers = fc.tuple(
    fc.constantFrom(63, 63, 63, 62),
    ...[40, 46, 8, 38, 0, 25, 30].map(near),
  );
  fc.assert(
    fc.property(registers, (registers) => {
      const [whole, stepped] = [20_000, 1].map((stride) => {
        const board = colourful();
        board.ram.forEach((_, address) => board.ram[address] = address * 37 >> 3);
        registers.forEach((byte, register) => board.setCrtc(register, byte));
        const { video } = board;
        for (let frame = 0; frame < 2; frame++) {
          video.beginFrame(true);
          while (!video.frameEnded) video.runTo(video.timeUs + stride);
        }
        return [video.painter.pixels, video.save(), video.crtc.save(), video.gateArray.save()];
      });
      assert.deepEqual(whole, stepped);
    }),
    fuzzOptions(40),
  );
});

Deno.test("text is read from the pixels in every mode, in any inks, on a scrolled screen", () => {
  const shape = Uint8Array.of(0x18, 0x24, 0x42, 0x7e, 0x42, 0x42, 0x43, 0);
  const glyph = (code: number) => code === 65 ? shape : new Uint8Array(8);
  const cases = [[0, 20, [0xaa, 0x02]], [1, 40, [0x08, 0x88]], [2, 80, [0x80, 0]]] as const;
  for (const [mode, columns, [paperBits, inkBits]] of cases) {
    const board = boardWith();
    board.out(0x7f00, 0x8c | mode);
    board.setCrtc(13, 40);
    const bytes = 80 / columns;
    for (let at = 0; at < 64; at++) {
      const [x, y] = [at & 7, at >> 3];
      const address = 0xc000 + y * 0x800 + 160 + 2 * bytes + Math.floor(x * bytes / 8);
      board.ram[address] |= (shape[y] << x & 0x80 ? inkBits : paperBits) >> x % (8 / bytes);
    }
    const rows = machineOf(board, glyph).screenText();
    assert.deepEqual([rows.length, rows[0].trim(), rows[1]], [25, "", "  A".padEnd(columns)]);
  }
});

import assert from "node:assert/strict";
import fc from "fast-check";
import { InputError } from "../../emu/errors.ts";
import { ALL_OUTPUTS, NO_OUTPUTS } from "../../emu/headless.ts";
import { keyNames } from "../../emu/keys.ts";
import { start as startBuiltIn } from "../../emu/sam/built_in.ts";
import { formats } from "../../emu/sam/formats.ts";
import { FRAME_T_STATES, LINE_T_STATES, PAGE_SIZE, Port } from "../../emu/sam/hardware.ts";
import { start } from "../../emu/sam/index.ts";
import { KEY_MATRIX } from "../../emu/sam/keyboard.ts";
import { spec } from "../../emu/sam/spec.ts";
import { fuzzOptions } from "../support/fuzz.ts";
import { assertStateRule } from "../support/state_rule.ts";
import { benchWith, blankDisc } from "./support.ts";

Deno.test("the paging registers each select two pages, wrapping after page 31", () => {
  const { board } = benchWith();
  for (let page = 0; page < 32; page++) board.ram[page * PAGE_SIZE] = page;
  board.output(Port.LMPR, 0x20 | 31);
  board.output(Port.HMPR, 6);
  assert.deepEqual([0, 1, 2, 3].map((section) => board.cpu.peek(section << 14)), [31, 0, 6, 7]);
  assert.deepEqual([board.input(Port.LMPR), board.input(Port.HMPR)], [0x3f, 6]);
});

Deno.test("ROM, protected RAM and absent external memory all ignore writes", () => {
  const { board } = benchWith(new Uint8Array(0x8000).fill(1).fill(2, 0x4000));
  const cases = [[0x00, 0, 0, 1], [0x40, 0, 0xc000, 2], [0xa0, 0, 0, 0], [0, 0x80, 0x8000, 0xff]];
  for (const [lmpr, hmpr, address, byte] of cases) {
    board.output(Port.LMPR, lmpr);
    board.output(Port.HMPR, hmpr);
    board.cpu.poke(address, 99);
    assert.equal(board.cpu.peek(address), byte);
  }
  assert.ok(!board.ram.includes(99));
});

Deno.test("code in RAM is slowed by the picture, most in MODE 1, and code in ROM is not", () => {
  const nopsPerFrame = (lmpr: number, vmpr: number, border: number) => {
    const { board, run } = benchWith(new Uint8Array(0x8000));
    board.output(Port.LMPR, lmpr);
    board.output(Port.VMPR, vmpr);
    board.output(Port.BORDER, border);
    if (!(lmpr & 0x20)) board.cpu.readMap.fill(board.cpu.readMap[0]);
    board.cpu.time = 0;
    run();
    return board.cpu.pc;
  };
  const unslowed = FRAME_T_STATES / 4;
  const near = (count: number, expected: number) =>
    assert.ok(Math.abs(count - expected) < 4, `${count} is not ${expected}`);
  near(nopsPerFrame(0, 0x60, 0), unslowed);
  near(nopsPerFrame(0x20, 0x60, 0x80), unslowed);
  // Half of the 64 NOPs across each line of paper are lost, and in MODE 1 half of each band's 16.
  near(nopsPerFrame(0x20, 0x60, 0), unslowed - 192 * 32);
  near(nopsPerFrame(0x20, 0x00, 0), unslowed - 192 * 40 - 120 * 24);
});

Deno.test("MODE 1 holds up the CPU in bands of 64 T-states, from the start of each line", () => {
  const { board } = benchWith(new Uint8Array(0x8000));
  board.output(Port.LMPR, 0x20);
  board.output(Port.VMPR, 0);
  /** Each NOP starts at an early slot, and takes twice as long if the ASIC has claimed that. */
  const claimedCells = (line: number) =>
    Array.from({ length: LINE_T_STATES / 8 }, (_, cell) => {
      const start = board.cpu.time = line * LINE_T_STATES + 8 * cell + 1;
      board.cpu.run(start + 1);
      return { 4: ".", 8: "#" }[board.cpu.time - start];
    }).join("");
  assert.equal(claimedCells(10), "########........########........########........");
  assert.equal(claimedCells(100), "########........################################");
});

/** Logs STATUS and HPEN at each interrupt, from 0x8000. */
const INTERRUPT_LOGGER = `
        ld sp,0xc000
        ld hl,0x8000
        ld a,100
        out (249),a
        im 1
        ld b,20
settle  djnz settle
idle    ei
        halt
        jr idle
        ds 0x38-$
        in a,(249)
        ld (hl),a
        inc hl
        ld b,20
outlast djnz outlast
        ld a,1
        in a,(248)
        ld (hl),a
        inc hl
        ret`;

Deno.test("the line and frame interrupts each come once a frame, and say which they are", () => {
  const { board, run } = benchWith(INTERRUPT_LOGGER);
  run(2);
  assert.deepEqual([...board.ram.subarray(0, 7)], [0xfe, 100, 0xf7, 192, 0xfe, 100, 0]);
});

Deno.test("keys show on the lines that the high address byte selects", () => {
  const { board } = benchWith();
  board.cpu.time = 1000;
  for (const key of ["Q", "F9", "P", "LEFT"]) board.keys.setKey(key, true);
  const low = (select: number) => ~board.input(select << 8 | Port.KEYBOARD) & 0x1f;
  assert.deepEqual([0xfb, 0xdf, 0xfe, 0x00, 0xff].map(low), [1, 1, 0, 1, 8]);
  assert.equal(board.input(0xfb00 | Port.STATUS), 0x7f);
});

Deno.test("the keyboard has every key of the matrix, and can type all of ASCII but the backtick", () => {
  assert.deepEqual(keyNames(spec).sort(), KEY_MATRIX.flat().sort());
  for (let code = 32; code < 127; code++) {
    const chord = spec.chordFor(String.fromCharCode(code));
    assert.equal(
      chord?.every((key) => keyNames(spec).includes(key)),
      code === 96 ? undefined : true,
    );
  }
});

/** Random code, rich in port accesses, with a jump back to the start wherever it strays. */
const randomRom = fc.array(
  fc.oneof(
    fc.uint8Array({ minLength: 1, maxLength: 3 }).map((bytes) => [...bytes]),
    fc.tuple(fc.nat(255), fc.constantFrom(224, 227, 248, 249, 251, 252, 254, 255), fc.nat(255))
      .map(([high, port, byte]) => [0x01, port, high, 0x3e, byte, 0xed, 0x79, 0xed, 0x50]),
  ),
  { minLength: 150, maxLength: 200 },
).map((pieces) => Uint8Array.from([...pieces.flat(), 0xc7]));

Deno.test("random code obeys the state rule, and cannot tell whether it is being watched", () => {
  fc.assert(
    fc.property(randomRom, (rom) => {
      const [watched, unwatched] = [0, 1].map(() => benchWith(rom, blankDisc()).machine);
      for (let frame = 0; frame < 4; frame++) {
        watched.runFrame(ALL_OUTPUTS);
        unwatched.runFrame(NO_OUTPUTS);
      }
      assert.deepEqual({ ...unwatched.save().parts, sound: 0 }, {
        ...watched.save().parts,
        sound: 0,
      });
      const fresh = () => benchWith(rom).machine;
      const machine = fresh();
      for (let frame = 0; frame < 3; frame++) machine.runFrame(ALL_OUTPUTS);
      assertStateRule(machine, fresh(), 3);
    }),
    fuzzOptions(30),
  );
});

Deno.test("a state passes between the two entry points, and a damaged one changes nothing", () => {
  const bytes = formats.compile("10 DO: PRINT AT 0,0;RND: BEEP .01,5: LOOP\n");
  const [small, full] = [startBuiltIn, start].map((go) =>
    go({ media: { kind: "program", bytes } })
  );
  for (let frame = 0; frame < 30; frame++) small.runFrame(ALL_OUTPUTS);
  assertStateRule(small, full);
  assertStateRule(full, small);

  const before = small.save();
  const board = { pages: [null, new Uint8Array(9)], lmpr: 0, hmpr: 0, lineInterrupt: 0 };
  assert.throws(() => small.restore({ ...before, parts: { ...before.parts, board } }), InputError);
  assert.deepEqual(small.save(), before);
});

Deno.test("a ROM that is not the SAM's, or that does not start, is refused", () => {
  assert.throws(() => start({ roms: [new Uint8Array(0x8000)] }), /one ROM image/);
  const opening = new Uint8Array(0x8000).fill(0x76);
  opening.set([0xf3, 0xc3, 0xb0, 0x00, 0xe1, 0xe9, 0xfd, 0xe9]);
  assert.throws(() => start({ roms: [opening] }), /damaged/);
});

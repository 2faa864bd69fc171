import assert from "node:assert/strict";
import fc from "fast-check";
import { Mc6845 } from "../../emu/chips/mc6845.ts";
import type { Board } from "../../emu/cpc/board.ts";
import { fitDiscInterface } from "../../emu/cpc/disc_interface.ts";
import { KEY_LINES } from "../../emu/cpc/keyboard.ts";
import { spec } from "../../emu/cpc/spec.ts";
import { InputError } from "../../emu/errors.ts";
import { ALL_OUTPUTS, NO_OUTPUTS } from "../../emu/headless.ts";
import { blankDisc } from "../../emu/media/amsdos.ts";
import { parseDsk } from "../../emu/media/dsk.ts";
import { fuzzOptions } from "../support/fuzz.ts";
import { assertStateRule } from "../support/state_rule.ts";
import { boardWith, machineOf, outs, runBoard } from "./support.ts";

Deno.test("instructions take whole microseconds, as the Gate Array stretches them", () => {
  // deno-fmt-ignore
  const timings = {
    "nop": 1, "inc hl": 2, "ld a,(hl)": 2, "ld (hl),1": 3, "ld hl,(0)": 5, "add hl,de": 3,
    "push bc": 4, "pop bc": 3, "call 3": 5, "jr 2": 3, "djnz 2": 4, "ex (sp),hl": 6, "ldi": 5,
    "out (c),a": 4, "in a,(c)": 4, "out (0),a": 3, "in a,(0)": 3, "outi": 5, "ini": 5, "rld": 5,
  };
  for (const [instruction, us] of Object.entries(timings)) {
    const board = boardWith(` ${instruction}`);
    board.cpu.hl = 0x4000;
    board.cpu.run(1);
    assert.equal(board.nowUs, us, instruction);
  }
});

Deno.test("the eight RAM configurations, which a 464 ignores", () => {
  const banksSeen = (board: Board) => {
    for (let bank = 0; bank < 8; bank++) board.ram[bank * 0x4000 + 9] = bank;
    return Array.from({ length: 8 }, (_, configuration) => {
      board.out(0x7f00, 0xc0 | configuration);
      return [0, 1, 2, 3].map((quarter) => board.peek(quarter * 0x4000 + 9)).join("");
    }).join(" ");
  };
  assert.equal(banksSeen(boardWith()), "0123 0127 4567 0327 0423 0523 0623 0723");
  const small = boardWith();
  small.memory.banked = false;
  assert.equal(banksSeen(small), Array(8).fill("0123").join(" "));
});

Deno.test("ROMs hide RAM from reads but not from writes, and number 7 is the disc's", () => {
  const board = boardWith();
  const { cpu, memory } = board;
  [1, 2, 3].forEach((mark, index) => memory.rom[index * 0x4000 + 5] = mark);
  memory.hasDiscRom = true;
  board.out(0x7f00, 0x80);
  cpu.poke(0xc005, 99);
  const upper = (number: number) => (board.out(0xdf00, number), cpu.peek(0xc005));
  assert.deepEqual([cpu.peek(5), upper(0), upper(7), upper(3), board.peek(0xc005)], [
    1,
    2,
    3,
    2,
    99,
  ]);
  board.out(0x7f00, 0x88);
  assert.deepEqual([cpu.peek(5), cpu.peek(0xc005)], [1, 99]);
});

Deno.test("keys and the joystick are read through the PPI and the sound chip", () => {
  const readLine = (line: number, keys: string[]) => {
    const board = boardWith(
      outs(0xf400, 14) + outs(0xf600, 0xc0, 0) + outs(0xf700, 0x92) + outs(0xf600, 0x40 | line) +
        " ld b,0xf4\n in a,(c)\n halt",
    );
    for (const key of keys) board.keys.setKey(key, true);
    runBoard(board);
    return board.cpu.a;
  };
  assert.equal(readLine(5, ["SPACE", "U", "A"]), 0b0111_1011);
  assert.equal(readLine(9, [spec.joystick!.up, spec.joystick!.fire]), 0b1110_1110);
  assert.equal(readLine(12, ["SPACE"]), 0xff);
});

Deno.test("every key of the matrix is on the keyboard, and all of ASCII can be typed", () => {
  const caps = spec.keyboard.flat().map(({ key }) => key);
  const wired = KEY_LINES.flat().filter((key) => !/^(JOY|FIRE)/.test(key));
  assert.deepEqual(caps.toSorted(), wired.toSorted());
  assert.deepEqual([..."OPED"].map((key) => KEY_LINES.flat().indexOf(key)), [34, 27, 58, 61]);
  const chords = Array.from({ length: 95 }, (_, n) => spec.chordFor(String.fromCharCode(32 + n))!);
  assert.ok(chords.flat().every((key) => caps.includes(key)));
  assert.equal(new Set(chords.map(String)).size, 95);
});

/** Code that is mostly writes to the devices, among bytes that mean whatever they mean. */
const randomCode = fc.array(
  fc.oneof(
    { weight: 1, arbitrary: fc.array(fc.nat(255), { maxLength: 4 }) },
    {
      weight: 6,
      arbitrary: fc.tuple(
        fc.constantFrom(0x7f, 0xbc, 0xbd, 0xbd, 0xf4, 0xf6, 0xf7, 0xfa, 0xfb, 0xfb, 0),
        fc.oneof(fc.nat(15), fc.nat(255)),
        fc.constantFrom(0x79, 0x79, 0x79, 0x78),
      ).map(([port, byte, opcode]) => [0x01, 0x7f, port, 0x3e, byte, 0xed, opcode]),
    },
  ),
  { minLength: 200, maxLength: 400 },
).map((pieces) => [...pieces.flat(), 0xc3, 0, 0]);

function machineRunning(code: number[]) {
  const board = boardWith();
  for (let at = 0; at < 11; at++) board.memory.bytes.set(code, at * 0x4000);
  return machineOf(board);
}

Deno.test("random code obeys the state rule, and does the same with outputs on or off", () => {
  fc.assert(
    fc.property(randomCode, (code) => {
      const [seen, unseen] = [ALL_OUTPUTS, NO_OUTPUTS].map((outputs) => {
        const machine = machineRunning(code);
        for (let frame = 0; frame < 4; frame++) machine.runFrame(outputs);
        return machine;
      });
      const [a, b] = [seen, unseen].map((machine) => ({ ...machine.save().parts, sound: null }));
      assert.deepEqual(a, b);
      assertStateRule(seen, unseen, 3);
      assert.ok(seen.picture.pixels.every((colour) => colour < 32));
      assert.ok(seen.sound.samples.every((sample) => Math.abs(sample) <= 1));
    }),
    fuzzOptions(40),
  );
});

Deno.test("a CRTC that is kept from ending its frame saves and restores on any line", () => {
  const [crtc, copy] = [new Mc6845(() => {}), new Mc6845(() => {})];
  for (let line = 0; line < 600; line++) {
    // With the other registers at 0, each character is a line. Register 5 stays ahead of the count.
    crtc.write(5, line + 2);
    crtc.advance(1);
    copy.restore(crtc.save());
    assert.deepEqual(copy.save(), crtc.save());
    assert.ok(crtc.save().adjustLine > 0);
  }
});

Deno.test("random code leaves a disc that can still be saved", () => {
  fc.assert(
    fc.property(randomCode, (code) => {
      const board = boardWith();
      const floppy = blankDisc();
      fitDiscInterface(board, floppy);
      board.ram.set(code);
      runBoard(board, 5);
      assert.ok(parseDsk(floppy.image()).cylinders >= 40);
    }),
    fuzzOptions(20),
  );
});

Deno.test("a state with any one number spoilt is refused, or runs", () => {
  const board = boardWith(" ei\nloop jr loop");
  fitDiscInterface(board, blankDisc());
  const machine = machineOf(board);
  runBoard(board);
  const good = machine.save();
  for (const [part, fields] of Object.entries(good.parts)) {
    for (const [field, value] of Object.entries(fields!)) {
      if (typeof value !== "number" || fields instanceof Uint8Array) continue;
      for (const spoilt of [-1, 0.5, 1e9, -2e9, -1e15]) {
        const parts = { ...good.parts, [part]: { ...fields as object, [field]: spoilt } };
        try {
          machine.restore({ ...good, parts });
        } catch (error) {
          assert.ok(error instanceof InputError);
        }
        machine.runFrame(ALL_OUTPUTS);
        assert.ok(machine.sound.length <= machine.sound.samples.length, `${part}.${field}`);
      }
    }
  }
});

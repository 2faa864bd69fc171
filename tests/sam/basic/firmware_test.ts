import assert from "node:assert/strict";
import { parseFont } from "../../../emu/basic/font.ts";
import { assemble } from "../../../emu/chips/z80_assembler.ts";
import { ALL_OUTPUTS, runFrames, screenRows } from "../../../emu/headless.ts";
import { FONT } from "../../../emu/sam/firmware/font.ts";
import { peekBytes, shown, startProgram } from "./support.ts";

const CODE_ADDRESS = 17000;

function runCode(source: string, rows = `PRINT ;: CALL ${CODE_ADDRESS}`) {
  const machine = startProgram(rows);
  const code = assemble(` org ${CODE_ADDRESS}\n ${source.replaceAll(" / ", "\n ")}`);
  code.forEach((byte, i) => machine.poke(CODE_ADDRESS + i, byte));
  runFrames(machine, 40, [{ key: "K", down: 20, up: 25 }]);
  return machine;
}

Deno.test("a drawing becomes eight bytes a glyph, and a ragged one is refused", () => {
  const band = `caption\n${"#. .#\n".repeat(8)}`;
  assert.deepEqual([...parseFont(band, 1)], [...Array(8).fill(0x40), ...Array(8).fill(0x20)]);
  assert.throws(() => parseFont(`${band}#. .#`), /band 2/);
});

Deno.test("every glyph is its own, and fits a six-pixel cell with a gap", () => {
  const glyphs = Array.from({ length: 99 }, (_, i) => FONT.subarray(8 * i, 8 * i + 8).join());
  assert.equal(FONT.length, 8 * new Set(glyphs).size);
  assert.ok(FONT.every((row) => (row & 0xc1) === 0));
});

Deno.test("text reads back in every mode, size and colour", () => {
  const ascii = Array.from({ length: 94 }, (_, i) => String.fromCharCode(33 + i)).join("");
  const styles = ["MODE 1", "MODE 2", "MODE 3", "MODE 3: CSIZE 8,8", "CSIZE 8,16", "INVERSE 1"];
  for (const style of styles) {
    const machine = startProgram(`${style}: FOR c=33 TO 126: PRINT PEN 2;CHR$ c;: NEXT c: PAUSE`);
    runFrames(machine, 60);
    assert.equal(screenRows(machine).join(""), ascii, style);
  }
});

Deno.test("a UDG reads back as its code, and other marks as unknown", () => {
  const machine = startProgram("POKE UDG CHR$ 150,1,2,3: PRINT CHR$ 150: PLOT 10,170: PAUSE");
  runFrames(machine, 10);
  assert.deepEqual(shown(machine), ["\x96\ufffd"]);
  assert.deepEqual([...machine.glyph(150)], [1, 2, 3, 0, 0, 0, 0, 0]);
});

Deno.test("PALETTE LINE changes a colour part of the way down, even in a PAUSE", () => {
  const machine = startProgram("PALETTE 0,34 LINE 100: PALETTE 0,68 LINE 50: PAUSE");
  runFrames(machine, 5);
  const { width, paper } = machine.spec.picture;
  const colourAt = (y: number) => machine.picture.pixels[(paper.y + 173 - y) * width + width / 2];
  assert.deepEqual([101, 100, 51, 50].map(colourAt), [0, 34, 34, 68]);
});

Deno.test("BEEP has its pitch, and SOUND reaches the chip", () => {
  const crossings = (rows: string) => {
    const machine = startProgram(rows);
    runFrames(machine, 10);
    let count = 0;
    for (let frame = 0, before = 0; frame < 50; frame++) {
      machine.runFrame(ALL_OUTPUTS);
      for (let i = 0; i < machine.sound.length; i += 2) {
        if (before <= 0 && machine.sound.samples[i] > 0) count++;
        before = machine.sound.samples[i];
      }
    }
    return count;
  };
  assert.ok(Math.abs(crossings("BEEP 2,9") - 440) <= 4);
  assert.ok(Math.abs(crossings("SOUND 28,1;20,1;0,255;8,227;16,3: PAUSE") - 440) <= 4);
});

Deno.test("programs keep the ROM's pace", () => {
  // Frames for a hundred passes, measured on ROM 3.0.
  const measured = {
    "LET a=i/7*1.5": 22,
    'PRINT AT 5,5;PEN 3;"x";': 28,
    "LET a=SIN i": 72,
    "CIRCLE 100,80,70": 87,
    'LET a$="x"': 31,
  };
  for (const [statement, frames] of Object.entries(measured)) {
    const machine = startProgram(`FOR i=1 TO 100: ${statement}: NEXT i: POKE 17000,PEEK 23672`);
    runFrames(machine, 120);
    assert.ok(Math.abs(machine.peek(17000) / frames - 1) < 0.15, statement);
  }
});

Deno.test("the clock runs while BEEP works out its note, and stops while it sounds", () => {
  const machine = startProgram("FOR i=1 TO 100: BEEP .01,i/4: NEXT i: POKE 17000,PEEK 23672");
  runFrames(machine, 200);
  // ROM 3.0 counts 94 of the 140 frames.
  assert.ok(Math.abs(machine.peek(17000) - 94) < 15);
});

Deno.test("machine code can print, wait for a key and take CALL's operands", () => {
  const machine = runCode(
    "call 0x0121 / call 0x012a / call 0x0013 / call 0x0121 / call 0x017e / call 0x0013\n" +
      "wait call 0x016c / jr z,wait / rst 16 / ret",
    `PRINT ;: CALL ${CODE_ADDRESS},1.5,"text": PAUSE`,
  );
  assert.deepEqual(shown(machine), ["text1.5k"]);
});

Deno.test("machine code can print one of a list of messages", () => {
  const machine = runCode("ld de,list / ld a,1 / jp 0x115\nlist db 97,226,99,228,229");
  assert.equal(shown(machine)[0], "cd");
});

Deno.test("machine code can draw through the jump table", () => {
  const machine = runCode(
    "ld bc,0x3232 / call 0x0139 / ld bc,0x000a / ld de,0x0101 / call 0x013c / " +
      "ld bc,0x0909 / push bc / pop af / ld bc,0x6464 / call 0x0142 / ret",
    `PRINT ;: CALL ${CODE_ADDRESS}: PRINT POINT(60,123);POINT(61,123);POINT(109,73): PAUSE`,
  );
  assert.equal(shown(machine)[0], "707");
});

Deno.test("JPUT finds what JGRAB left after the screen, and its plain method ignores INVERSE", () => {
  const machine = runCode(
    "ld bc,0 / ld de,0x0804 / call 0x136 / ex de,hl / inc hl / ld bc,16 / ld a,4 / jp 0x133",
    `PLOT 1,173: INVERSE 1: PRINT ;: CALL ${CODE_ADDRESS}: PRINT POINT(17,173);POINT(18,173)`,
  );
  assert.match(shown(machine)[0], /^70/);
});

Deno.test("JFILL reaches 256 thin pixels from the byte in HL", () => {
  const machine = runCode(
    "ld hl,10 / ld de,0 / xor a / ld bc,0x6410 / jp 0x145",
    `MODE 3: CALL ${CODE_ADDRESS}: POKE 16900,POINT(39,0),POINT(40,0),POINT(295,0),POINT(296,0)`,
  );
  runFrames(machine, 60);
  assert.deepEqual([...peekBytes(machine, 16900, 4)], [0, 3, 3, 0]);
});

Deno.test("JCLSBL clears only the window unless A is 0", () => {
  const rows = `PRINT "abcdef": WINDOW 0,3,0,5: CALL ${CODE_ADDRESS}: GO TO 20 ~ GO TO 20`;
  assert.deepEqual(shown(runCode("ld a,255 / jp 0x14e", rows)), ["    ef"]);
  assert.deepEqual(shown(runCode("xor a / jp 0x14e", rows)), []);
});

Deno.test("the jump table's entries leave their results in the ROM's registers", () => {
  const results = {
    "ld bc,5000 / call 0x106": 2185,
    "call 0x127": 19717,
    "ld de,0 / call 0x184 / ld l,a / ld h,0": "q".charCodeAt(0),
  };
  for (const [source, hl] of Object.entries(results)) {
    const machine = runCode(`${source} / ld (16900),hl / ret`, `PRINT "q": CALL ${CODE_ADDRESS}`);
    assert.equal(machine.peek(16900) + 256 * machine.peek(16901), hl, source);
  }
});

Deno.test("a line that has just run is read afresh once POKE or machine code changes it", () => {
  // The first line's digit is its seventh byte.
  for (const change of ["POKE 23771,50", `CALL ${CODE_ADDRESS}`]) {
    const rows = `PRINT "1";: IF PEEK 23771=50 THEN STOP ~ ${change}: GO TO 10`;
    assert.equal(shown(runCode("ld a,50 / ld (23771),a / ret", rows))[0], "12");
  }
});

Deno.test("a routine on ANYIV sees each interrupt, and can pass it on", () => {
  const machine = runCode(
    "ld hl,handler / ld (0x5b70),hl / halt / halt / halt / ld hl,0x49 / ld (0x5b70),hl / ret\n" +
      "handler ld hl,0x4300 / inc (hl) / jp 0x49",
  );
  assert.equal(machine.peek(0x4300), 3);
  assert.equal(machine.stop, undefined);
});

Deno.test("a ROM routine that we lack is named, and ON ERROR does not hide it", () => {
  const lacking = {
    "call 0x010c": "JMKRBIG",
    "ld a,9 / or a / call 0x0142": "JCIRCLE with A unlike F",
    "ld de,0x100 / call 0x0145": "graphics from the ROM",
    "jp 0x1234": "code at 1234h",
    "rst 8 / db 130": "DOS hook 130",
  };
  for (const [source, name] of Object.entries(lacking)) {
    const machine = runCode(source, `ON ERROR RUN ~ CALL ${CODE_ADDRESS}`);
    const message = `Needs the ROM: ${name}`;
    assert.deepEqual(machine.stop, { kind: "needs-rom", message, line: 20 });
  }
  const machine = startProgram("CALL 268");
  runFrames(machine, 20);
  assert.deepEqual(shown(machine), ["Needs the ROM: JMKRBIG", "10:1"]);
});

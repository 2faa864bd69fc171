import assert from "node:assert/strict";
import { assemble } from "../../emu/chips/z80_assembler.ts";
import { SourceError } from "../../emu/errors.ts";

Deno.test("instructions assemble to the bytes in Zilog's manual", () => {
  // deno-fmt-ignore
  const expected = {
    "ld h,(hl)": "66", "ld (hl),200": "36c8", "ld a,(0x1234)": "3a3412", "ld a,0x34": "3e34",
    "ld hl,(258)": "2a0201", "ld (258),sp": "ed730201", "ld de,-1": "11ffff", "sbc a,b": "98",
    "sbc hl,de": "ed52", "cp 9": "fe09", "res 7,h": "cbbc", "srl a": "cb3f", "push af": "f5",
    "jr c,$": "38fe", "jp m,5": "fa0500", "ret po": "e0", "in a,(c)": "ed78", "in a,(254)": "dbfe",
    "out (c),e": "ed59", "otdr": "edbb", "cpir": "edb1", "rst 56": "ff", "ex af,af'": "08",
  };
  for (const [instruction, hex] of Object.entries(expected)) {
    assert.equal(assemble(` ${instruction}`).toHex(), hex, instruction);
  }
});

Deno.test("labels work before and after their definition", () => {
  const source = `
SIZE    equ 3
        org 0x8000
start:  jp end+1 ; a comment
        db "OK"
        ds SIZE
end     dw start,end-start`;
  assert.equal(assemble(source).toHex(), "c309804f4b00000000800800");
});

Deno.test("a fault names its row", () => {
  const faults = {
    "ld a,nowhere": /not defined/,
    "ld a,256": /out of range/,
    "jr $+200": /out of range/,
    "ld (hl),(hl)": /not/,
    "!nop": /not an instruction/,
    "fly b": /not an instruction/,
    "ds 0-$": /overrun/,
  };
  for (const [instruction, reason] of Object.entries(faults)) {
    assert.throws(
      () => assemble(` nop\n ${instruction}`),
      (error) => error instanceof SourceError && error.row === 2 && reason.test(error.reason),
      instruction,
    );
  }
});

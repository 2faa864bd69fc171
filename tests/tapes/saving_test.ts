import assert from "node:assert/strict";
import { assemble } from "../../emu/chips/z80_assembler.ts";
import { NO_OUTPUTS, runFrames } from "../../emu/headless.ts";
import { loadBlankDisc, loadCore, loadFormats } from "../../emu/load.ts";
import { RecordedTape } from "../../emu/media/tape/recorded_tape.ts";
import { turboBlockOf } from "../../emu/media/tape/tzx.ts";
import { Id, splitBlocks } from "../../emu/media/tape/tzx_blocks.ts";
import { assertStateRule } from "../support/state_rule.ts";
import { textOf } from "./loading.ts";
import { pattern, turboBlock } from "./samples.ts";
import { testSaving } from "./saving.ts";

await testSaving("cpc");
await testSaving("sam");

async function started(id, source, options = {}) {
  const [start, { compile }] = await Promise.all([loadCore(id), loadFormats(id)]);
  const media = { kind: "program", bytes: compile(source) };
  return start({ media, disc: await loadBlankDisc(id), ...options });
}

/** A saver of its own, which works the output pin with `flip` and times the pulses itself. */
async function withOwnSaver(id, flip: string, prepare = "nop") {
  const machine = await started(id, `10 ${id === "cpc" ? "MEMORY" : "CLEAR"} 32767:CALL 32768\n`);
  const code = assemble(`
        org 0x8000
        di
        ${prepare}
        ld hl,600
leader  ld e,200
        call pulse
        dec hl
        ld a,h
        or l
        jr nz,leader
        ld e,40
        call cycle
        ld hl,0x9000
byte    ld a,(hl)
        scf
        rla
bit     ld e,50
        jr nc,send
        ld e,120
send    push af
        call cycle
        pop af
        add a,a
        jr nz,bit
        inc l
        jr nz,byte
        ld e,1
        call pulse
        ei
        ret
cycle   push de
        call pulse
        pop de
pulse   ${flip}
wait    dec e
        jr nz,wait
        ret`);
  code.forEach((byte, at) => machine.poke(0x8000 + at, byte));
  pattern(256).forEach((byte, at) => machine.poke(0x9000 + at, byte));
  return machine;
}

/** With the screen on, code in a SAM's RAM runs too unevenly to time pulses. */
const SCREEN_OFF = "ld c,0x80";
const samFlip = (bits) => `ld a,c\n xor ${bits}\n ld c,a\n out (254),a`;
const CPC_FLIP = "ld a,c\n xor 0x20\n ld c,a\n out (c),c";
const SAVERS = {
  cpc: () => withOwnSaver("cpc", CPC_FLIP, "ld bc,0xf610\n out (c),c"),
  sam: () => withOwnSaver("sam", samFlip(0x08), SCREEN_OFF),
};

for (const [id, saver] of Object.entries(SAVERS)) {
  Deno.test(`${id}: a program's own saver is recorded from the pin, across a saved state`, async () => {
    const [machine, elsewhere] = [await saver(), await saver()];
    for (let frame = 0; frame < 40; frame++) machine.runFrame(NO_OUTPUTS);
    assert.ok(machine.tape.isRecording && machine.tape.saved.revision === 0);
    assertStateRule(machine, elsewhere);
    runFrames(elsewhere, 20);
    const blocks = splitBlocks(elsewhere.tape.saved.image()).filter(({ id }) => id === Id.Turbo);
    assert.deepEqual(blocks.map((block) => turboBlockOf(block).bytes), [pattern(256)]);
  });
}

Deno.test("the same signal is neither hurried nor kept as music, or with the motor off", async () => {
  const others = [
    await withOwnSaver("sam", samFlip(0x18), SCREEN_OFF),
    await withOwnSaver("cpc", CPC_FLIP, "ld bc,0xf600"),
  ];
  for (const machine of others) {
    for (let frame = 0; frame < 200; frame++) {
      machine.runFrame(NO_OUTPUTS);
      assert.ok(!machine.tape.isLoading);
    }
    assert.match(textOf(machine), /Ready|0 OK/);
    assert.equal(machine.tape.saved.revision, 0);
  }
});

Deno.test("a CPC's text file with no name goes to the tape after |TAPE.OUT alone", async () => {
  const machine = await started(
    "cpc",
    '10 OPENOUT "d":PRINT #9,1:CLOSEOUT:|TAPE.OUT:OPENOUT "":PRINT #9,42:CLOSEOUT\n' +
      '20 OPENIN "d":INPUT #9,a:CLOSEIN:|TAPE.IN:OPENIN "!":INPUT #9,b:CLOSEIN:PRINT a;b\n',
  );
  runFrames(machine, 300);
  assert.match(textOf(machine), /Saving Unnamed file +block 1\| 1 +42\|Ready/);
});

Deno.test("a file that does not fit is counted, and leaves the tape as it was", () => {
  const tape = new RecordedTape();
  assert.ok(tape.put("small", [turboBlock(pattern(9))]));
  const before = tape.image();
  assert.ok(!tape.put("small", [turboBlock(pattern(1_300_000))]));
  assert.deepEqual([tape.image(), tape.revision, tape.refusals], [before, 1, 1]);
});

/** What the public single-instruction cases leave out: interrupts, waits, paging and traps. */

import assert from "node:assert/strict";
import fc from "fast-check";
import { Z80 } from "../../emu/chips/z80.ts";
import { assemble } from "../../emu/chips/z80_assembler.ts";
import { fuzzOptions } from "../support/fuzz.ts";

function z80With(code: string | Uint8Array, busByte = 0xff) {
  const memory = new Uint8Array(0x14000);
  memory.set(typeof code === "string" ? assemble(code.replaceAll(/^| \/ /g, "\n ")) : code);
  const cpu = new Z80({
    memory,
    input: (port) => port >> 8,
    output() {},
    acknowledgeInterrupt: () => busByte,
  });
  cpu.sp = 0x8000;
  return cpu;
}

/** Runs instructions, and returns the T-states of the last. */
function step(cpu: Z80, count = 1) {
  let before = 0;
  while (count--) cpu.run((before = cpu.time) + 1);
  return cpu.time - before;
}

Deno.test("each interrupt mode goes to its own address in its own time", () => {
  for (const [mode, entry, tStates] of [[0, 0x10, 13], [1, 0x38, 13], [2, 0x1234, 19]]) {
    const cpu = z80With(`im ${mode} / ei / nop`, 0xd7);
    cpu.i = 0x40;
    cpu.memory.set([0x34, 0x12], 0x40d7);
    step(cpu, 3);
    cpu.interruptRequested = true;
    assert.equal(step(cpu), tStates);
    assert.deepEqual([cpu.pc, cpu.pop(), cpu.iff1, cpu.iff2], [entry, 4, false, false]);
  }
});

Deno.test("an interrupt waits for the instruction after the last EI", () => {
  const cpu = z80With("im 1 / ei / ei / inc b / inc b");
  cpu.interruptRequested = true;
  cpu.run(21);
  assert.deepEqual([cpu.pc, cpu.b], [0x38, 1]);
});

Deno.test("an interrupt waits for the end of a chain of prefixes", () => {
  const cpu = z80With("db 0xdd,0xdd,0xdd,0xfd / inc hl");
  cpu.iff1 = true;
  step(cpu);
  cpu.interruptRequested = true;
  while (cpu.pc !== 0x38) step(cpu);
  assert.deepEqual([cpu.iy, cpu.ix, cpu.hl, cpu.pop()], [1, 0, 0, 5]);
});

Deno.test("memory full of prefixes does not keep run from returning", () => {
  const cpu = z80With(new Uint8Array(0x10000).fill(0xdd));
  cpu.run(1000);
  assert.ok(cpu.time < 1010);
});

Deno.test("an interrupt can break into LDIR, which then carries on", () => {
  const cpu = z80With("im 1 / ld de,0x4000 / ld bc,50 / ei / ldir / halt / ds 0x38-$ / ret");
  cpu.run(200);
  cpu.interruptRequested = true;
  step(cpu);
  assert.ok(cpu.pc === 0x38 && cpu.bc > 0 && cpu.bc < 50);
  cpu.run(2000);
  assert.deepEqual(cpu.memory.slice(0x4000, 0x4032), cpu.memory.slice(0, 50));
});

Deno.test("HALT passes the time in refresh cycles, and resumes after itself", () => {
  const cpu = z80With("ei / halt");
  cpu.run(399);
  assert.deepEqual([cpu.time, cpu.r, cpu.halted], [400, 100, true]);
  cpu.interruptRequested = true;
  step(cpu);
  assert.deepEqual([cpu.halted, cpu.pop()], [false, 2]);
});

Deno.test("an interrupt straight after LD A,I clears the parity flag", () => {
  const cpu = z80With("ei / ld a,i");
  step(cpu, 2);
  assert.equal(cpu.f & 4, 4);
  cpu.interruptRequested = true;
  step(cpu);
  assert.equal(cpu.f & 4, 0);
});

Deno.test("NMI keeps IFF2 for RETN to put back", () => {
  const cpu = z80With("ei / nop / ds 0x66-$ / retn");
  step(cpu, 2);
  cpu.nmi();
  assert.deepEqual([cpu.time, cpu.pc, cpu.iff1, cpu.iff2], [8 + 11, 0x66, false, true]);
  step(cpu);
  assert.deepEqual([cpu.pc, cpu.iff1], [2, true]);
});

Deno.test("aligning memory cycles to 4 T-states gives the CPC's published timings", () => {
  // deno-fmt-ignore
  const microseconds = {
    "nop": 1, "ld a,(hl)": 2, "inc hl": 2, "add hl,de": 3, "push bc": 4, "pop bc": 3, "call 0": 5,
    "jr $": 3, "djnz $": 4, "inc (hl)": 3, "ex (sp),hl": 6, "ldi": 5, "rst 8": 4, "rld": 5,
    "ld hl,(0)": 5, "db 0xdd,0x7e,0": 5, "db 0xdd,0x36,0,0": 6, "db 0xdd,0xcb,0,0x06": 7,
  };
  for (const [instruction, expected] of Object.entries(microseconds)) {
    const cpu = z80With(instruction);
    cpu.waitStates = Uint8Array.of(0, 3, 2, 1);
    assert.equal(Math.ceil(step(cpu) / 4), expected, instruction);
  }
});

Deno.test("memory from uncontendedFrom up does not wait", () => {
  const cpu = z80With("ld a,(0x8000) / ld a,(0x4000)");
  cpu.waitStates = Uint8Array.of(10);
  cpu.uncontendedFrom = 0x8000;
  assert.deepEqual([step(cpu), step(cpu)], [13 + 30, 13 + 40]);
});

Deno.test("reads, writes and fetches follow their own maps, across a section's edge", () => {
  const cpu = z80With("ld hl,0x1234 / ld (0x3fff),hl / ld de,(0x3fff)");
  cpu.writeMap[1] = 0x10000;
  step(cpu, 3);
  assert.deepEqual([cpu.de, cpu.memory[0x10000]], [0x0034, 0x12]);
  cpu.readMap[1] = 0x10000;
  cpu.memory[0x3fff] = 0;
  cpu.memory[0x10000] = 0x04;
  cpu.pc = 0x3fff;
  cpu.run(cpu.time + 8);
  assert.equal(cpu.b, 1);
});

Deno.test("a call into trapped memory stops the run at its entry", () => {
  const cpu = z80With("ld a,(0xc000) / call 0xc123");
  cpu.trapFrom = 0xc000;
  assert.equal(cpu.run(1000), true);
  assert.deepEqual([cpu.pc, cpu.time, cpu.pop()], [0xc123, 30, 6]);
});

Deno.test("random code ends the same however the run is cut up, saved and restored", () => {
  const code = fc.uint8Array({ minLength: 400, maxLength: 400 });
  fc.assert(
    fc.property(code, fc.integer({ min: 1, max: 90 }), (bytes, slice) => {
      const whole = z80With(bytes);
      let cut = z80With(bytes);
      whole.interruptRequested = cut.interruptRequested = true;
      for (let until = slice; until < 1500; until += slice) cut.run(until);
      const [state, memory] = [cut.save(), cut.memory];
      cut = z80With(memory);
      cut.restore(state);
      whole.run(3000);
      cut.run(3000);
      assert.deepEqual(cut.save(), whole.save());
      assert.deepEqual(cut.memory, whole.memory);
    }),
    fuzzOptions(150),
  );
});

import assert from "node:assert/strict";
import fc from "fast-check";
import { Cdp1802 } from "../../emu/chips/cdp1802.ts";
import { fuzzOptions } from "../support/fuzz.ts";

/** A CPU with code at 0000, X = 2 and R2 = 0080. Only EF3 is active, and port n reads n * 17. */
function cpuWith(...code: number[]) {
  const memory = new Uint8Array(0x10000);
  memory.set(code);
  const outputs: number[][] = [];
  const cpu = new Cdp1802({
    read: (address) => memory[address],
    write: (address, byte) => memory[address] = byte,
    input: (port) => port * 17,
    output: (port, byte) => outputs.push([port, byte]),
    flag: (line) => line === 3,
  });
  cpu.x = 2;
  cpu.r[2] = 0x80;
  const run = (steps: number) => Array.from({ length: steps }, () => cpu.step());
  return { cpu, memory, outputs, run };
}

Deno.test("arithmetic and logic follow the data sheet, from memory and immediate", () => {
  const byte = fc.nat(255);
  fc.assert(
    fc.property(byte, byte, fc.nat(1), (d, m, df) => {
      const sum = (value: number) => [value & 255, Number(value > 255)];
      const difference = (value: number) => [value & 255, Number(value >= 0)];
      const expected = new Map([
        [0xf0, [m, df]],
        [0xf1, [d | m, df]],
        [0xf2, [d & m, df]],
        [0xf3, [d ^ m, df]],
        [0xf4, sum(d + m)],
        [0xf5, difference(m - d)],
        [0xf7, difference(d - m)],
        [0x74, sum(d + m + df)],
        [0x75, difference(m - d - (1 - df))],
        [0x77, difference(d - m - (1 - df))],
      ]);
      for (const [opcode, result] of expected) {
        for (const immediate of [0, 1]) {
          const { cpu, memory } = cpuWith(opcode + 8 * immediate);
          memory[immediate ? 1 : 0x80] = m;
          Object.assign(cpu, { d, df }).step();
          assert.deepEqual([cpu.d, cpu.df, cpu.r[0]], [...result, 1 + immediate]);
        }
      }
    }),
    fuzzOptions(100),
  );
});

Deno.test("shifts pass through DF only in their ring forms", () => {
  const cases = [[0xf6, 0x40, 1], [0x76, 0xc0, 1], [0xfe, 0x02, 1], [0x7e, 0x03, 1]];
  for (const [opcode, d, df] of cases) {
    const { cpu } = cpuWith(opcode);
    Object.assign(cpu, { d: 0x81, df: 1 }).step();
    assert.deepEqual([cpu.d, cpu.df, cpu.r[0]], [d, df, 1]);
  }
});

Deno.test("branches and skips, with Q set, D zero, DF clear, IE set and EF3 active", () => {
  const outcomes = (first: number) =>
    Array.from({ length: 16 }, (_, n) => {
      const { cpu } = cpuWith(first + n, 0x12, 0x34);
      cpu.q = true;
      assert.equal(cpu.step(), first === 0xc0 ? 3 : 2);
      return cpu.r[0].toString(16);
    }).join(" ");
  assert.equal(outcomes(0x30), "12 12 12 2 2 2 12 2 2 2 2 12 12 12 2 12");
  assert.equal(outcomes(0xc0), "1234 1234 1234 3 1 1 1 3 3 3 3 1234 3 3 3 1");
});

Deno.test("a short branch at the end of a page lands in the next", () => {
  const { cpu, memory } = cpuWith();
  memory.set([0x30, 0x44], 0x1ff);
  cpu.r[0] = 0x1ff;
  cpu.step();
  assert.equal(cpu.r[0], 0x244);
});

Deno.test("registers load, store and wrap", () => {
  // LDI 12, PHI 5, DEC 5, GLO 5, STXD, GHI 5, STR 2, LDXA, LDN 2, DEC 6
  const { cpu, memory, run } = cpuWith(
    0xf8,
    0x12,
    0xb5,
    0x25,
    0x85,
    0x73,
    0x95,
    0x52,
    0x72,
    0x02,
    0x26,
  );
  run(10);
  assert.deepEqual([memory[0x7f], memory[0x80], cpu.d], [0x11, 0xff, 0xff]);
  assert.deepEqual([cpu.r[2], cpu.r[5], cpu.r[6]], [0x80, 0x11ff, 0xffff]);
});

Deno.test("INP stores at R(X), and OUT sends from there and steps on", () => {
  const { cpu, outputs, run } = cpuWith(0x6b, 0x65);
  run(2);
  assert.deepEqual([cpu.d, cpu.r[2], outputs], [51, 0x81, [[5, 51]]]);
});

Deno.test("an interrupt ends IDL, and SAV and RET come back from it", () => {
  const { cpu, memory, run } = cpuWith(0xe7, 0x00);
  memory.set([0x22, 0x78, 0x70], 0x40);
  cpu.r[1] = 0x40;
  run(2);
  assert.ok(cpu.idle);
  cpu.interrupt();
  assert.deepEqual([cpu.idle, cpu.ie, cpu.x, cpu.p], [false, false, 2, 1]);
  run(3);
  assert.deepEqual([cpu.ie, cpu.x, cpu.p, cpu.r[2]], [true, 7, 0, 0x80]);
});

Deno.test("MARK pushes X and P, and DIS takes them from after itself", () => {
  const { cpu, memory, run } = cpuWith(0xe7, 0x79, 0x71, 0x50);
  run(3);
  assert.deepEqual([memory[0x80], cpu.t, cpu.r[2]], [0x70, 0x70, 0x7f]);
  assert.deepEqual([cpu.ie, cpu.x, cpu.p, cpu.r[0]], [false, 5, 0, 4]);
});

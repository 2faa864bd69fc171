import assert from "node:assert/strict";
import fc from "fast-check";
import { atan, cos, exp, log, sin } from "../../emu/basic/elementary.ts";
import {
  exponentByte,
  mantissaWord,
  MAX_REAL,
  MIN_REAL,
  roundReal,
  unpackReal,
} from "../../emu/basic/real.ts";
import { fuzzOptions } from "../support/fuzz.ts";

Deno.test("reals round to 32 bits, halves away from zero, and underflow to zero", () => {
  assert.equal(roundReal(1 + 2 ** -32), 1 + 2 ** -31);
  assert.equal(roundReal(-1 - 2 ** -32), -1 - 2 ** -31);
  assert.equal(roundReal(1 + 2 ** -33), 1);
  assert.equal(roundReal(2 - 2 ** -33), 2);
  assert.equal(roundReal(MIN_REAL / 2), 0);
  assert.ok(Object.is(roundReal(-0), 0));
});

Deno.test("every stored real unpacks and packs to the same bytes", () => {
  assert.equal(unpackReal(0x81, 0), 1);
  assert.equal(unpackReal(0xff, 0x7fffffff), MAX_REAL);
  const stored = fc.tuple(fc.integer({ min: 1, max: 255 }), fc.nat(0xffffffff));
  fc.assert(
    fc.property(stored, ([exponent, mantissa]) => {
      const x = unpackReal(exponent, mantissa);
      assert.deepEqual([exponentByte(x), mantissaWord(x), roundReal(x)], [exponent, mantissa, x]);
    }),
    fuzzOptions(500),
  );
});

Deno.test("the elementary functions agree with the engine's to 12 digits", () => {
  const pairs = [[sin, Math.sin], [cos, Math.cos], [atan, Math.atan], [exp, Math.exp]];
  const close = (a, b) => assert.ok(Math.abs(a - b) <= 1e-12 * Math.max(1, Math.abs(b)));
  for (let x = -80; x < 80; x += 0.173) {
    for (const [ours, engines] of pairs) close(ours(x), engines(x));
    close(log(Math.exp(x)), x);
  }
});

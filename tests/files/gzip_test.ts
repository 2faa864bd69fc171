import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { concatBytes } from "../../emu/bytes.ts";
import { gunzip } from "../../emu/files/gzip.ts";
import { fuzzOptions } from "../support/fuzz.ts";

const contents = fc.array(
  fc.oneof(
    fc.uint8Array({ maxLength: 9000, size: "max" }),
    fc.nat(70_000).map((length) => new Uint8Array(length)),
  ),
  { minLength: 1, maxLength: 4 },
);
const packedOf = (members, level) => concatBytes(members.map((each) => gzipSync(each, { level })));
const level = fc.constantFrom(0, 1, 9);

Deno.test("any members, with any padding, unpack whole and are counted", () => {
  fc.assert(
    fc.property(contents, level, fc.nat(600), (members, level, padding) => {
      let counted = 0;
      const packed = concatBytes([packedOf(members, level), new Uint8Array(padding)]);
      const whole = concatBytes(members);
      assert.deepEqual(gunzip(packed, (bytes) => counted += bytes), whole);
      assert.equal(counted, whole.length);
    }),
    fuzzOptions(100),
  );
});

Deno.test("a gzip file with a changed byte is refused, or unpacks as it did", () => {
  fc.assert(
    fc.property(contents, level, fc.nat(), fc.nat(7), (members, level, place, bit) => {
      const packed = packedOf(members, level);
      packed[place % packed.length] ^= 1 << bit;
      let unpacked;
      try {
        unpacked = gunzip(packed, () => {});
      } catch (error) {
        return assert.match(error.message, /damaged or cut short/);
      }
      assert.deepEqual(unpacked, concatBytes(members));
    }),
    fuzzOptions(100),
  );
});

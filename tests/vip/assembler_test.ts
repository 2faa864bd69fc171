import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import fc from "fast-check";
import { SourceError } from "../../emu/errors.ts";
import { formats } from "../../emu/vip/formats.ts";
import { fuzzOptions } from "../support/fuzz.ts";

const compile = (source: string) => formats.compile(source.replaceAll(" / ", "\n"));
const hexOf = (source: string) => Buffer.from(compile(source)).toString("hex");

Deno.test("every instruction has its opcode", () => {
  const listing = `00e0 CLS|00ee RET|0345 SYS 0x345|1345 JP 0x345|2345 CALL 0x345|3112 SE V1, 18|
    4112 SNE V1, 18|5120 SE V1, V2|6aff LD VA, -1|7112 ADD V1, 18|8120 LD V1, V2|8121 OR V1, V2|
    8122 AND V1, V2|8123 XOR V1, V2|8124 ADD V1, V2|8125 SUB V1, V2|8126 SHR V1, V2|8116 SHR V1|
    8127 SUBN V1, V2|812e SHL V1, V2|9120 SNE V1, V2|a345 LD I, 0x345|b345 JP V0, 0x345|
    c112 RND V1, 18|d12f DRW V1, V2, 15|e19e SKP V1|e1a1 SKNP V1|f107 LD V1, DT|f10a LD V1, K|
    f115 LD DT, V1|f118 LD ST, V1|f11e ADD I, V1|f129 LD F, V1|f133 LD B, V1|f155 ld [i], v1|
    f165 LD V1, [I]`;
  for (const entry of listing.split(/\|\s*/)) {
    assert.equal(hexOf(entry.slice(5)), entry.slice(0, 4));
  }
});

Deno.test("labels, local labels, constants and names for variables may come in any order", () => {
  assert.equal(hexOf("JP end / end: JP $"), "12021202");
  assert.equal(hexOf("one: JP .next / .next: RET / two: / .next: JP one.next"), "120200ee1202");
  assert.equal(hexOf("LD x, SIZE / SIZE = HALF * 2 / HALF = 4 / x = y / y = VB"), "6b08");
});

Deno.test("data, sprites and gaps", () => {
  assert.equal(hexOf("DB 1, -2, 0b11 / DW 0x1234 / SPRITE #.#, .......#"), "01fe031234a001");
  assert.equal(hexOf("DB 1 / DS 1 / DB 2 / ORG 0x205 / DB 3 ; note\r / DS 9"), "010002000003");
});

Deno.test("expressions have the usual precedence", () => {
  assert.equal(
    hexOf("DB 2+3*4, (2+3)*4, 7/2, 7%4, 1<<2+1, 6&3|8, 5^1, ~1&7, 9-3-2"),
    "0e140303080a040604",
  );
});

Deno.test("each fault names its row and its cause", () => {
  const faults: [string, number, RegExp][] = [
    ["", 1, /no instructions/],
    ["CLS / JUMP 2", 2, /"JUMP" is not an instruction/],
    ["CLS /  / JP nowhere", 3, /"nowhere" is not defined/],
    ["LD sqaure, 1", 1, /"sqaure" is not defined/],
    ["a: CLS / a: CLS", 2, /already defined in row 1/],
    ["LD V0, 256", 1, /-128 to 255/],
    ["DRW V0, V1, 16", 1, /0 to 15/],
    ["JP V1, 0x200", 1, /"JP address" or "JP V0, address"/],
    ["LD V0 1", 1, /is a variable|comma/],
    ["DB 1,", 1, /missing/],
    ["DB (1", 1, /"\)" is missing/],
    ["DB 1/0", 1, /division by zero/],
    ["DB FFh + 1", 1, /not defined/],
    ["DB 0FF", 1, /0x2A/],
    ["DB x / x = y / y = x", 2, /depends on itself/],
    ["CLS / unused = 1 +", 2, /missing/],
    ["DS later / later = 1", 1, /not defined above/],
    ["CLS / CLS / ORG 0x203", 3, /reach 0x204, which is 1 past/],
    ["ORG 0xE9F / CLS", 2, /end of free RAM/],
    ["I = 3", 1, /register/],
    ["SPRITE ##o", 1, /sprite row/],
  ];
  for (const [source, row, reason] of faults) {
    assert.throws(() => compile(source), (error) => {
      assert.ok(error instanceof SourceError);
      assert.match(error.reason, reason);
      assert.equal(error.row, row, source);
      return true;
    });
  }
});

Deno.test("any text gives bytes or a fault in one of its rows", () => {
  const words =
    "LD JP DRW SE DB DW DS ORG SPRITE SHR V0 VF I [I] a a: .b .b: constructor = , $ ( ) - ~ * / << 0 9 0x2FF 4e9 ; #.";
  const word = fc.oneof(
    { arbitrary: fc.constantFrom(...words.split(" ")), weight: 20 },
    fc.string(),
  );
  const rows = fc.array(fc.array(word, { maxLength: 5 }).map((row) => row.join(" ")), {
    maxLength: 4,
  });
  fc.assert(
    fc.property(rows, (rows) => {
      try {
        assert.ok(formats.compile(rows.join("\n")).length > 0);
      } catch (error) {
        if (!(error instanceof SourceError)) throw error;
        assert.ok(error.row >= 1 && error.row <= Math.max(1, rows.length));
      }
    }),
    fuzzOptions(3000),
  );
  assert.throws(() => compile(`DB ${"(".repeat(1e5)}`), SourceError);
});

Deno.test("a listing has labels, and assembles to the same bytes", () => {
  assert.equal(
    formats.list!(compile("a: LD I, dot / DRW V0, V1, 1 / JP a / dot: DB 128")),
    "L200:   LD I, L206\n        DRW V0, V1, 1\n        JP L200\nL206:   DB 0x80\n",
  );
  const byte = fc.oneof(fc.nat(255), fc.nat(40), fc.constantFrom(0x12, 0x22, 0x32, 0xa2));
  fc.assert(
    fc.property(fc.array(byte, { minLength: 1, maxLength: 60, size: "max" }), (list) => {
      const bytes = Uint8Array.from(list);
      assert.deepEqual(formats.compile(formats.list!(bytes)), bytes);
    }),
    fuzzOptions(300),
  );
});

import assert from "node:assert/strict";
import fc from "fast-check";
import { list } from "../../../emu/cpc/basic/lister.ts";
import { tokenise } from "../../../emu/cpc/basic/tokeniser.ts";
import { KEYWORDS } from "../../../emu/cpc/basic/tokens.ts";
import { SourceError } from "../../../emu/errors.ts";
import { fuzzOptions } from "../../support/fuzz.ts";
import { generateProgram } from "./generator.ts";

const tokensOf = (statements) => [...tokenise(`10 ${statements}`).subarray(4, -3)];
const relisted = (source) => list(tokenise(source));

Deno.test("a line is stored with its length, its number and an end marker", () => {
  assert.deepEqual([...tokenise("258 END\n")], [6, 0, 2, 1, 0x98, 0, 0, 0]);
  assert.deepEqual([...tokenise("")], [0, 0]);
});

Deno.test("each kind of constant and name has its own form", () => {
  assert.deepEqual(tokensOf("?9,10,256"), [0xbf, 0x17, 44, 0x19, 10, 44, 0x1a, 0, 1]);
  assert.deepEqual(tokensOf("?&FF,&X11"), [0xbf, 0x1c, 255, 0, 44, 0x1b, 3, 0]);
  assert.deepEqual(tokensOf("?1."), [0xbf, 0x1f, 0, 0, 0, 0, 0x81]);
  assert.deepEqual(tokensOf("Ab$=c"), [3, 0, 0, 65, 98 | 0x80, 0xef, 0x0d, 0, 0, 99 | 0x80]);
  assert.deepEqual(tokensOf("GOTO 5'x"), [0xa0, 32, 0x1e, 5, 0, 1, 0xc0, 120]);
  assert.deepEqual(tokensOf("|a"), [0x7c, 0, 65 | 0x80]);
});

Deno.test("keywords are found in any case, but not inside names, strings or DATA", () => {
  assert.equal(relisted("1for i=1to 9step 2:?a=<b"), "1 FOR i=1 TO 9 STEP 2:PRINT a<=b\n");
  assert.equal(relisted('1 fori=total:go to 1:?"end'), '1 fori=total:GOTO 1:PRINT"end\n');
  assert.equal(relisted('1 data end,"a:b":rem end'), '1 DATA end,"a:b":REM end\n');
});

Deno.test("rows are taken as if typed: sorted, replaced and deleted", () => {
  const source = "30 c=1\r\n\r\n10 a=1\n20 b=1\n10 a=2\n20\n\x1a padding";
  assert.equal(relisted(source), "10 a=2\n30 c=1\n");
});

Deno.test("a bad row is refused with its place and the reason", () => {
  const refuses = (row, reason) =>
    assert.throws(() => tokenise(`10 REM\n\n${row}`), { row: 3, reason });
  refuses("PRINT", /must start with a number/);
  refuses("65536 END", /must start with a number/);
  refuses('20 ?"€"', /cannot store the character "€"/);
  refuses("20 REM".padEnd(256, "x"), /Line too long: 256 characters/);
  refuses("20 " + "a:".repeat(60), /Line too long: more than 299 bytes/);
  assert.equal(tokenise("20 REM ".padEnd(255, "x")).length, 257);
  assert.equal(tokenise("20 " + "a:".repeat(59) + "a").length, 306);
});

Deno.test("a listing of any program tokenises to the same listing", () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const listing = relisted(generateProgram(seed));
      assert.equal(relisted(listing), listing);
    }),
    fuzzOptions(60),
  );
});

Deno.test("any text either tokenises and lists or is refused", () => {
  const piece = fc.oneof(
    fc.constantFrom(...KEYWORDS.flat(), ...' "&.:|$%e1\n'),
    fc.string({ unit: "binary", maxLength: 2 }),
    fc.double().map(String),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
      try {
        assert.match(relisted(`1 ${pieces.join("")}\n65535 END`), /65535 END\n$/);
      } catch (error) {
        if (!(error instanceof SourceError)) throw error;
      }
    }),
    fuzzOptions(1000),
  );
});

Deno.test("any bytes can be listed", () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 250, size: "max" }), (body) => {
      assert.match(list(Uint8Array.of(body.length + 5, 0, 7, 0, ...body)), /^7 /);
    }),
    fuzzOptions(1000),
  );
});

import assert from "node:assert/strict";
import fc from "fast-check";
import { ascii } from "../../../emu/bytes.ts";
import { SourceError } from "../../../emu/errors.ts";
import { STATEMENTS } from "../../../emu/sam/basic/compile.ts";
import { FUNCTION_PARSERS } from "../../../emu/sam/basic/functions.ts";
import { list } from "../../../emu/sam/basic/list.ts";
import { OPERATORS } from "../../../emu/sam/basic/operators.ts";
import { tokenise } from "../../../emu/sam/basic/tokenise.ts";
import { COMMANDS, FUNCTIONS } from "../../../emu/sam/basic/tokens.ts";
import { fuzzOptions } from "../../support/fuzz.ts";
import { randomProgram } from "./random_program.ts";

const stored = (statements: string) => ascii(tokenise(`1 ${statements}`).subarray(4, -2));

Deno.test("a line is its number, its length, its tokens and 13", () => {
  assert.deepEqual([...tokenise("258 stop")], [1, 2, 2, 0, 0xb1, 13, 0xff]);
  assert.deepEqual([...tokenise("")], [0xff]);
});

Deno.test("numbers carry their value, in the short form where the ROM uses it", () => {
  assert.equal(stored("PRINT 258"), "\xbb258\x0e\0\0\x02\x01\0");
  assert.equal(stored("PRINT &FF"), "\xbb&FF\x0e\0\0\xff\0\0");
  assert.equal(stored("PRINT BIN 101"), "\xbb\xffC101\x0e\0\0\x05\0\0");
  assert.equal(stored("PRINT 65536"), "\xbb65536\x0e\x91\0\0\0\0");
  assert.equal(stored("PRINT 1E2"), "\xbb1E2\x0e\0\0\x64\0\0");
  assert.equal(stored("PRINT .25E2"), "\xbb.25E2\x0e\x85\x48\0\0\x02");
});

Deno.test("IF and ELSE get their long or short tokens", () => {
  assert.equal(stored("IF a THEN STOP: ELSE STOP"), "\xd8a\x8d\xb1:\xda\xb1");
  assert.equal(stored("IF a: ELSE IF b: END IF"), "\xd7a:\xd9\xd8b:\xdb");
});

Deno.test("calls and a function's parameters get room for their links", () => {
  assert.equal(stored("go"), "go\x0e\xfd\xfd\xfd\0\0");
  assert.equal(stored("PRINT FN f"), "\xbb\xffBf\x0e\xfe\xfe\xfe\0\0");
  assert.equal(stored("DEF FN f(x)=x"), "\xc8f(x\x0e\0\0\0\0\0)=x");
});

Deno.test("keywords are found in any case, but not in names, strings or remarks", () => {
  assert.equal(stored("goto printer: ink a"), "\xb4printer:\xa1a");
  assert.equal(stored('PRINT "to";to_do: REM to: "'), '\xbb"to";to_do:\xb7to: "');
});

Deno.test("rows take effect as if they were typed", () => {
  const source = "30 STOP\r\n\r\n10 CLS\n20 ZAP\n  10 POW\n20\n";
  assert.equal(list(tokenise(source)), "10 POW\n30 STOP\n");
});

Deno.test("any byte can be written, and is listed back", () => {
  assert.equal(stored('PRINT "\\{144}£©"'), '\xbb"\x90`\x7f"');
  const source = '10 PRINT "\\{20}\\{1}\\{200}\\{92}{1}": REM \\{255}\n';
  assert.equal(list(tokenise(source)), source);
});

Deno.test("a refused row is named, with the reason", () => {
  const refusals: [string, RegExp][] = [
    ["PRINT 1", /needs a number/],
    ["65280 STOP", /Not understood/],
    ["20 a=1", /Not understood/],
    ['20 LET a="x"', /Not understood after: 20 LET a="x"/],
    ["20 NEXT", /Not understood/],
    ['20 PRINT "open', /Not understood/],
    ["20 PRINT 1E39", /Number too large/],
    ["20 LET elevenchars$=a$", /Invalid variable name/],
    ['20 PRINT "☃"', /cannot hold "☃"/],
    [`20 ${":".repeat(127)}`, /No room for line/],
    [`20 PRINT ${"(".repeat(9000)}`, /Out of memory/],
  ];
  for (const [row, reason] of refusals) {
    assert.throws(
      () => tokenise(`10 CLS\n\n${row}`),
      (error) => error instanceof SourceError && error.row === 3 && reason.test(error.reason),
      row,
    );
  }
});

Deno.test("every keyword has a meaning", () => {
  const qualifiers = "USING AT TAB OFF WHILE UNTIL LINE THEN TO STEP REF BIN".split(" ");
  const unknown = [...COMMANDS, ...FUNCTIONS].filter((keyword) =>
    keyword && !(STATEMENTS[keyword] ?? FUNCTION_PARSERS[keyword] ?? OPERATORS[keyword])
  );
  assert.deepEqual(unknown, qualifiers);
});

Deno.test("a listing tokenises back to a program with the same listing", () => {
  fc.assert(
    fc.property(fc.integer(), (seed) => {
      const listing = list(tokenise(randomProgram(seed)));
      assert.equal(list(tokenise(listing)), listing);
    }),
    fuzzOptions(60),
  );
});

Deno.test("any text is either tokenised or refused", () => {
  const piece = fc.oneof(
    fc.constantFrom(...COMMANDS, ...FUNCTIONS),
    fc.constantFrom(...'()(),,;:"$#=+-1.E&ab ', "a$", "1", "\\{14}", "\\{255}", "\n2 "),
    fc.string({ maxLength: 3 }),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 9 }), fc.constantFrom("", " "), (pieces, gap) => {
      try {
        assert.equal(tokenise(`1 ${pieces.join(gap)}`).at(-1), 0xff);
      } catch (error) {
        assert.ok(error instanceof SourceError, `${error}`);
      }
    }),
    fuzzOptions(4000),
  );
});

Deno.test("any bytes list as printable text", () => {
  fc.assert(
    fc.property(fc.uint8Array({ minLength: 1, maxLength: 80 }), (bytes) => {
      assert.match(list(Uint8Array.of(0, 1, bytes.length, 0, ...bytes, ...bytes)), /^[ -~\n]+$/);
    }),
    fuzzOptions(1000),
  );
});

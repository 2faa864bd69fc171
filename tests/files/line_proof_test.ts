import assert from "node:assert/strict";
import { lineProof } from "../../emu/listing/line_proof.ts";

const line = (number, length) => `${number} REM `.padEnd(length, "x");

Deno.test("a proof names the strictest category, and sets each line under a ruler", () => {
  for (const [length, name] of [[80, "PUR-80"], [81, "PUR-120"], [256, "EXTREME-256"]]) {
    const { fits, text } = lineProof(`${line(1, 9)}\n\n${line(20, length)}\n`);
    assert.ok(fits && text.startsWith(`Fits ${name}: 2 of 10 lines, the longest ${length} `), text);
  }
  const [ruler, row] = lineProof(line(1, 80)).text.trimEnd().split("\n").slice(-2);
  assert.deepEqual([row.length, row.slice(0, 7)], [ruler.length, "    80 "]);
  assert.match(lineProof('1 PRINT "\\{144}"').text, /longest 11 /);
});

Deno.test("a proof says which rule is broken", () => {
  const eleven = Array.from({ length: 11 }, (_, index) => line(index + 1, 76 + index)).join("\n");
  const { fits, text } = lineProof(eleven, 80);
  assert.equal(fits, false);
  assert.match(
    text,
    /^Does not fit PUR-80: it has 11 lines.*over 80 characters: line 6, 7, 8, 9, 10, 11\./,
  );
});

import assert from "node:assert/strict";
import { outcomeOf, readExpectations } from "./support.ts";

for (const [file, expectations] of readExpectations()) {
  Deno.test(`SAM BASIC leaves the screens that ROM 3.0 does: ${file}`, () => {
    assert.ok(expectations.length > 0);
    for (const { program, outcome } of expectations) {
      assert.equal(outcomeOf(program), outcome, program);
    }
  });
}

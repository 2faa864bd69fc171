import assert from "node:assert/strict";
import { EXAMPLES } from "./examples/index.ts";
import { screenOf } from "./support.ts";

for (const example of EXAMPLES) {
  Deno.test(example.name, () => assert.deepEqual(screenOf(example), example.screen));
}

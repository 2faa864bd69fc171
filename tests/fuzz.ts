/** `deno task fuzz [SCALE [SEED]]`: every property test, many times over, on a new seed. */

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const [scale = "30", seed = String(Date.now() % 1e9)] = Deno.args;
const files = readdirSync("tests", { recursive: true }).map((name) => join("tests", name))
  .filter((path) =>
    path.endsWith("_test.ts") && readFileSync(path, "utf8").includes("fuzzOptions")
  );
console.log(`${files.length} files, ${scale} times over, seed ${seed}`);
const { code } = await new Deno.Command(Deno.execPath(), {
  args: ["test", "-A", "--no-check", "--parallel", ...files],
  env: { FUZZ_SCALE: scale, FUZZ_SEED: seed },
}).spawn().status;
Deno.exit(code);

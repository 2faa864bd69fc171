/** `deno task fuzz` sets these, to run each property many times over with a new seed. */
const scale = Number(Deno.env.get("FUZZ_SCALE") ?? 1);
const seed = Number(Deno.env.get("FUZZ_SEED") ?? 1);

/** Options for `fc.assert`: quick and seeded by default. */
export function fuzzOptions(runs: number): { numRuns: number; seed: number } {
  return { numRuns: runs * scale, seed };
}

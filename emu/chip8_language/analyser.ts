/** The VIP and the later CHIP-8 share their files, which have no signature. */

import { type Analyser, Fit } from "../analyser.ts";
import { isBasicLine, startOf } from "../basic/wording.ts";

const LABEL = String.raw`\s*(?:\.?[a-z_]\w*:\s*)?`;
/** Matches a row that only CHIP-8's assembly language could hold. */
const INSTRUCTION = new RegExp(
  String
    .raw`^${LABEL}(?:[a-z]{2,4}\s+V[\da-f]\s*(?:[,;]|$)|(?:DRW|SNE|RND)\s+\w+\s*,|SPRITE\s+[.#]|LD\s+I\s*,\s*(?!A\b))`,
  "i",
);

export const analyser: Analyser = {
  fitOf: () => Fit.Possible,
  countOwnStatements(rows) {
    const instructions = rows.filter((row) => INSTRUCTION.test(startOf(row))).length;
    return instructions > rows.filter(isBasicLine).length ? instructions : undefined;
  },
  configure: async (setup, context) =>
    (await import("../chip8/configure.ts")).configure(setup, context),
};

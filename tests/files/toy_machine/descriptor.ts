/** A machine that shows its file's words and a lamp, which Space switches. It is only for tests. */

import { Fit } from "../../../emu/analyser.ts";
import { ascii } from "../../../emu/bytes.ts";
import type { Descriptor } from "../../../emu/descriptor.ts";
import type { Variables } from "../../../emu/variables.ts";
import { spec } from "./spec.ts";

/** Its language has no variables. */
const variables: Variables = {
  form: /$./,
  examples: "",
  firstSubscript: 0,
  all: () => [],
  preset: () => undefined,
  largest: () => 0,
};

export const toy: Descriptor = {
  spec,
  shortName: "Toy",
  accent: 0x808080,
  addressLimit: 1,
  language: { kind: "assembler", name: "Toy", extension: "toy" },
  opens: "TOY files",
  fileTypes: {},
  discExtension: undefined,
  roms: undefined,
  analyser: () =>
    Promise.resolve({
      analyser: {
        fitOf: (bytes) => ascii(bytes.subarray(0, 4)) === "TOY\0" ? Fit.Certain : Fit.None,
        countOwnStatements: (rows) =>
          rows.filter((row) => row.startsWith("SAY ")).length || undefined,
      },
    }),
  core: () => import("./index.ts"),
  formats: () => import("./formats.ts"),
  variables: () => Promise.resolve({ variables }),
};

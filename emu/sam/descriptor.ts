import type { Descriptor } from "../descriptor.ts";
import { recogniseRom, romSetOf } from "./roms.ts";
import { spec } from "./spec.ts";

export const sam: Descriptor = {
  spec,
  shortName: "SAM",
  accent: 0x3d8bf2,
  addressLimit: 0x84000,
  language: {
    kind: "basic",
    // A quotation mark can be held, doubled.
    unstorable: /[^ -~£©]/u,
    keyCodes: { 8: "LEFT", 9: "RIGHT", 10: "DOWN", 11: "UP" },
    // Above these, and at £, a byte is more likely to be a Windows character than a graphic.
    escapedCodes: /[\x80-\xa2\xa4-\xa8]/,
  },
  opens: "BASIC listings and programs, MGT, SAD, IMG, SBT and DSK discs, and TZX and TAP tapes",
  fileTypes: {
    "application/x-basic-listing": [".bas"],
    "application/x-sam-disc": [".mgt", ".sad", ".sbt"],
    "application/x-sam-tape": [".tzx", ".tap"],
  },
  discExtension: "mgt",
  blankDisc: async () => new Uint8Array((await import("./index.ts")).MGT_BYTES),
  tapeExtension: "tzx",
  roms: { whole: "one 32K image, the SAM Coupé ROM", recognise: recogniseRom, setOf: romSetOf },
  analyser: () => import("./analyser.ts"),
  core: () => import("./index.ts"),
  formats: () => import("./formats.ts"),
  variables: () => import("./variables.ts"),
};

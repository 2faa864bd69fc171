import type { Descriptor } from "../descriptor.ts";
import { recogniseRom, romSetOf } from "./roms.ts";
import { spec } from "./spec.ts";

export const cpc: Descriptor = {
  spec,
  shortName: "CPC",
  accent: 0xe8472b,
  addressLimit: 0x10000,
  banks: { count: 8, bytes: 0x4000 },
  language: {
    kind: "basic",
    unstorable: /[^ !#-~]/u,
    keyCodes: { 240: "UP", 241: "DOWN", 242: "LEFT", 243: "RIGHT", 224: "COPY" },
    escapedCodes: undefined,
  },
  opens: "BASIC listings, AMSDOS files, DSK discs, CDT tapes and SNA snapshots",
  fileTypes: {
    "application/x-basic-listing": [".bas"],
    "application/x-cpc-disc": [".dsk"],
    "application/x-cpc-tape": [".cdt"],
    "application/x-cpc-snapshot": [".sna"],
  },
  discExtension: "dsk",
  blankDisc: async () => (await import("./index.ts")).blankDisc().image(),
  tapeExtension: "cdt",
  roms: {
    whole: "the OS, BASIC and AMSDOS of a 6128 or 464",
    recognise: recogniseRom,
    setOf: romSetOf,
  },
  analyser: () => import("./analyser.ts"),
  core: () => import("./index.ts"),
  formats: () => import("./formats.ts"),
  variables: () => import("./variables.ts"),
};

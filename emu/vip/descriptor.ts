import { CHIP8_LANGUAGE } from "../chip8_language/language.ts";
import type { Descriptor } from "../descriptor.ts";
import { recogniseRom, romSetOf } from "./roms.ts";
import { spec } from "./spec.ts";

export const vip: Descriptor = {
  spec,
  shortName: "VIP",
  accent: 0xf0a020,
  addressLimit: 0x1000,
  language: CHIP8_LANGUAGE,
  opens: "CHIP-8 programs and assembler source",
  fileTypes: { "application/x-chip8-program": [".ch8", ".c8"] },
  discExtension: undefined,
  roms: {
    whole: "the monitor ROM and the CHIP-8 interpreter",
    recognise: recogniseRom,
    setOf: romSetOf,
  },
  analyser: () => import("../chip8_language/analyser.ts"),
  core: () => import("./index.ts"),
  formats: () => import("./formats.ts"),
  variables: () => import("./variables.ts"),
};

import { CHIP8_LANGUAGE } from "../chip8_language/language.ts";
import type { Descriptor } from "../descriptor.ts";
import { ADDRESS_LIMIT } from "./layout.ts";
import { spec } from "./spec.ts";

export const chip8: Descriptor = {
  spec,
  shortName: "later CHIP-8",
  accent: 0x2fae7c,
  addressLimit: ADDRESS_LIMIT,
  language: CHIP8_LANGUAGE,
  opens: "CHIP-48, SUPER-CHIP and XO-CHIP programs, and Octo's options for them",
  fileTypes: { "application/x-later-chip8-program": [".sc8", ".xo8"] },
  discExtension: undefined,
  roms: undefined,
  analyser: () => import("../chip8_language/analyser.ts"),
  core: () => import("./index.ts"),
  formats: () => import("./formats.ts"),
  variables: () => import("./variables.ts"),
};

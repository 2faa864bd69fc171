import type { Assembler } from "../descriptor.ts";

export const CHIP8_LANGUAGE: Assembler = { kind: "assembler", name: "CHIP-8", extension: "ch8" };

import { ascii, asciiBytes } from "../../../emu/bytes.ts";
import type { Formats } from "../../../emu/formats.ts";

export const formats: Formats = {
  compile: (source) => asciiBytes(`TOY\0${source.trim().replace("SAY ", "")}`),
  list: (program) => `SAY ${ascii(program.subarray(4))}`,
  recognise: (bytes) => ({ kind: "program", bytes }),
};

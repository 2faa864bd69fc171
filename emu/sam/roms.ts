import { ROM_SIZE } from "./hardware.ts";

/** Every release starts DI; JP 00B0h; POP HL; JP (HL); JP (IY). */
const OPENING = [0xf3, 0xc3, 0xb0, 0x00, 0xe1, 0xe9, 0xfd, 0xe9];
/** Ten times the version number. */
const VERSION_ADDRESS = 15;

export function recogniseRom(bytes: Uint8Array): string | undefined {
  if (bytes.length !== ROM_SIZE || OPENING.some((byte, at) => bytes[at] !== byte)) return undefined;
  return `SAM Coupé ROM ${(bytes[VERSION_ADDRESS] / 10).toFixed(1)}`;
}

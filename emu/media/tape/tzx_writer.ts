import { asciiBytes, concatBytes } from "../../bytes.ts";
import type { TurboBlock } from "./tzx.ts";
import { Id, TZX_SIGNATURE } from "./tzx_blocks.ts";

const VERSION = [1, 10];

function words(...values: number[]): number[] {
  return values.flatMap((value) => [value & 0xff, value >> 8 & 0xff]);
}

function preamble(silenceMs: number): Uint8Array {
  return Uint8Array.of(...asciiBytes(TZX_SIGNATURE), ...VERSION, Id.Pause, ...words(silenceMs));
}

function encode(block: TurboBlock): Uint8Array[] {
  const { leader: [ticks, pulses], sync, bitTicks, bytes, pauseMs } = block;
  return [
    Uint8Array.of(Id.Turbo, ...words(ticks, ...sync, ...bitTicks, pulses), 8),
    Uint8Array.of(...words(pauseMs, bytes.length), bytes.length >> 16),
    bytes,
  ];
}

/** The tape starts with `silenceMs` of silence. */
export function writeTzx(blocks: TurboBlock[], silenceMs: number): Uint8Array {
  return concatBytes([preamble(silenceMs), ...blocks.flatMap(encode)]);
}

/** Like `writeTzx`, with the blocks in named groups. */
export function writeGroupedTzx(groups: Map<string, TurboBlock[]>, silenceMs: number): Uint8Array {
  return concatBytes([
    preamble(silenceMs),
    ...[...groups].flatMap(([name, blocks]) => [
      Uint8Array.of(Id.GroupStart, name.length, ...asciiBytes(name)),
      ...blocks.flatMap(encode),
      Uint8Array.of(Id.GroupEnd),
    ]),
  ]);
}

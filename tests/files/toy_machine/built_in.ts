import { ascii } from "../../../emu/bytes.ts";
import type { StartMachine } from "../../../emu/machine.ts";
import { between, keepState } from "../../../emu/state.ts";
import { spec } from "./spec.ts";

export const start: StartMachine = ({ media }) => {
  const words = ascii(media?.bytes.subarray(4) ?? new Uint8Array());
  const picture = { pixels: new Uint8Array(64 * 32), revision: 0 };
  let lamp = 0;
  let onRead: ((key?: string) => void) | undefined;
  const light = (level: number): void => {
    picture.pixels.fill(lamp = level, 0, 64 * 8);
    picture.revision++;
  };
  return {
    spec,
    picture,
    sound: { samples: new Float32Array(), length: 0 },
    drive: undefined,
    stop: undefined,
    runFrame: () => onRead?.("SPACE"),
    setKey: (_, down) => light(down ? 1 - lamp : lamp),
    watchKeyReads: (listener) => void (onRead = listener),
    watchPath() {},
    peek: () => lamp,
    poke: (_, byte) => light(byte & 1),
    screenText: () => [words, lamp ? "ON" : "OFF"],
    screenMemory: () => picture.pixels.slice(),
    variableMemory: () => [],
    glyph: () => new Uint8Array(8),
    ...keepState({ machine: "toy", firmware: "built-in", migrations: [] }, {
      lamp: { schema: between(0, 1), save: () => lamp, restore: light },
    }),
  };
};

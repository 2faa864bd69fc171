import type { MachineSpec } from "../../../emu/machine.ts";

const paper = { x: 0, y: 0, width: 64, height: 32 };

export const spec: MachineSpec = {
  id: "toy",
  name: "Toy computer",
  revision: 1,
  framesPerSecond: 50,
  picture: { width: 64, height: 32, pixelAspect: 1, paper, palette: [0x000000, 0xffffff] },
  keyboard: [[{ key: "SPACE" }]],
  chordFor: (character) => character === " " ? ["SPACE"] : undefined,
};

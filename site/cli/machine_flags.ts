/** The options with which `run` and `new` choose a machine, or a CHIP-8 program's interpreter. */

import type { Choice } from "../../emu/chip8/choice/choose.ts";
import { INTERPRETER_IDS, QUIRKS, TOP_SPEED } from "../../emu/chip8/options.ts";
import { firstStated, type Stated, statementOf } from "../../emu/chip8/stated.ts";
import { InputError } from "../../emu/errors.ts";
import type { MachineId } from "../../emu/machine.ts";
import { MACHINE_IDS } from "../../emu/machines.ts";
import { oneOf, wholeNumber } from "./options.ts";

export const MACHINE_FLAGS = {
  machine: { type: "string" },
  quirk: { type: "string", multiple: true },
  speed: { type: "string" },
} as const;

export const MACHINE_HELP = `\
  --machine NAME         ${
  MACHINE_IDS.join(", ")
}; needed only where the content does not settle it.
                         Or chip8 as one interpreter: ${INTERPRETER_IDS.join(", ")}
  --quirk NAME[=off]     For chip8; repeatable: ${QUIRKS.join(", ")}
  --speed N              For chip8: instructions a frame`;

export function readMachineFlags(
  values: { machine?: string; quirk?: string[]; speed?: string },
): { machine?: MachineId; stated: Stated } {
  const name = oneOf("machine", values.machine, [...MACHINE_IDS, ...INTERPRETER_IDS]);
  const stated: Stated = {
    interpreter: INTERPRETER_IDS.find((id) => id === name),
    quirks: values.quirk && Object.fromEntries(values.quirk.map(readQuirk)),
    speed: values.speed === undefined
      ? undefined
      : wholeNumber("speed", values.speed, TOP_SPEED, 1),
  };
  const machine = MACHINE_IDS.find((id) => id === name);
  if (!firstStated(stated)) return { machine, stated };
  if (machine && machine !== "chip8") {
    throw new InputError(`--quirk and --speed are for --machine chip8, not ${machine}`);
  }
  return { machine: "chip8", stated };
}

function readQuirk(text: string): [string, boolean] {
  const [, name, value = "on"] = text.match(/^(.*?)(?:=(on|off|true|false))?$/s)!;
  return [oneOf("quirk", name, QUIRKS)!, value === "on" || value === "true"];
}

export function flagsFor({ machine, options }: Choice): string {
  if (machine === "vip") return "--machine vip";
  const { interpreter, quirks = {}, speed } = statementOf(options);
  const changes = Object.entries(quirks).map(([name, on]) => ` --quirk ${name}${on ? "" : "=off"}`);
  return `--machine ${interpreter}${changes.join("")} --speed ${speed}`;
}

/** Brings the states of earlier releases up to date. */

import { lengthenOverhang } from "../sound_buffer.ts";
import {
  checked,
  flag,
  list,
  type Migration,
  real,
  type SavedParts,
  someFields,
} from "../state.ts";
import { ROMS_OFF } from "./firmware/screen.ts";
import type { Debt } from "./firmware/state.ts";

/** As much of version 1's built-in firmware as has changed. The rest is checked afterwards. */
const FIRMWARE_1 = someFields({
  system: someFields({
    clock: someFields({ debtUs: real }),
    kernel: someFields({}),
    screen: someFields({}),
    files: someFields({}),
    sound: someFields({ channels: list(someFields({})) }),
  }),
  code: someFields({ isInEvent: flag, interruptedDebtUs: real }),
  basic: someFields({}),
});

function debtOf(debtUs: number): Debt {
  return { debtUs, firmwareUs: debtUs, firmwareEndUs: debtUs };
}

function firmwareFrom1(saved: unknown): SavedParts[string] {
  const { system, code, basic } = checked(FIRMWARE_1, saved, "firmware");
  const { isInEvent, interruptedDebtUs: debtUs, ...calls } = code;
  const { variables: _, program: __, ...language } = basic;
  const event = { cause: "event", ...debtOf(debtUs), roms: ROMS_OFF, detours: [] };
  const channels = system.sound.channels.map((channel) => ({ ...channel, event: 0 }));
  return {
    system: {
      ...system,
      clock: { ...system.clock, ...debtOf(system.clock.debtUs) },
      kernel: { ...system.kernel, priority: 0 },
      screen: { ...system.screen, sendsInks: true },
      files: { ...system.files, readsTape: false },
      sound: { ...system.sound, channels },
      indirections: { detours: [] },
    },
    code: { ...calls, interruptions: isInEvent ? [event] : [] },
    basic: language,
  } as SavedParts;
}

const FIRMWARE_2 = someFields({ system: someFields({ files: someFields({}) }) });

/** Version 2's built-in firmware always saved to the disc. */
function firmwareFrom2(saved: unknown): SavedParts[string] {
  const { system, ...rest } = checked(FIRMWARE_2, saved, "firmware");
  return {
    ...rest,
    system: { ...system, files: { ...system.files, writesTape: false } },
  } as SavedParts;
}

/**
 * `fresh` holds, as the machine was started, the parts that it may have and an earlier state may
 * lack. Version 1 gave a listing no disc controller, and a snapshot no firmware. Version 2 had no
 * recorder, and had a deck only for a program on tape.
 */
export function migrationsFor(fresh: SavedParts): Migration[] {
  const from1: Migration = (parts) => {
    const { firmware, ...chips } = lengthenOverhang(parts);
    const hasFirmware = firmware !== undefined && "system" in Object(firmware);
    return { ...fresh, ...chips, ...hasFirmware && { firmware: firmwareFrom1(firmware) } };
  };
  const { deck, recorder } = fresh;
  const from2: Migration = (parts) => ({
    ...deck && { deck, recorder },
    ...parts,
    ...parts.firmware && { firmware: firmwareFrom2(parts.firmware) },
  });
  return [from1, from2];
}

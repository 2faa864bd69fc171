/**
 * Runs a CHIP-8 file on another interpreter. A file has one entry for the VIP and one for the later
 * interpreters, each with its own saves. The library shows the two as one file.
 */

import type { Choice } from "../../emu/chip8/choice/choose.ts";
import {
  INTERPRETER_IDS,
  INTERPRETERS,
  optionsOf,
  type Quirk,
  QUIRKS,
} from "../../emu/chip8/options.ts";
import { MACHINES } from "../../emu/machines.ts";
import { type Notice, notify } from "../notices.ts";
import { entriesOfFile, idOf } from "./entries.ts";
import type { Library } from "./library.ts";
import type { Entry } from "./stored_entries.ts";

type Setup = Pick<Entry, "machine" | "options">;

export interface Alternative {
  label: string;
  isCurrent: boolean;
  choice(bytes: Uint8Array): Setup | Promise<Setup>;
}

const SPEEDS = [7, 15, 20, 30, 60, 100, 200, 500, 1000, 10_000];

async function chooseFor(bytes: Uint8Array): Promise<Choice> {
  return (await import("../../emu/chip8/choice/choose.ts")).choose(bytes);
}

export function interpretersFor({ machine, options, asOpened }: Entry): Alternative[] {
  // An entry for the VIP has no options, so the colours and rotation then come from `asOpened`.
  const look = options ?? asOpened?.options;
  const later = INTERPRETER_IDS.map((id): Alternative => {
    const { name, quirks, speed } = INTERPRETERS[id];
    return {
      label: name,
      isCurrent: options?.speed === speed &&
        QUIRKS.every((quirk) => options.quirks[quirk] === quirks[quirk]),
      choice: () => ({ machine: "chip8", options: { ...look, ...optionsOf(id) } }),
    };
  });
  const isAsOpened = machine === asOpened?.machine &&
    JSON.stringify(options) === JSON.stringify(asOpened.options);
  return [
    asOpened
      ? { label: "As it came", isCurrent: isAsOpened, choice: () => asOpened }
      : { label: "Choose for me", isCurrent: false, choice: chooseFor },
    { label: "COSMAC VIP", isCurrent: machine === "vip", choice: () => ({ machine: "vip" }) },
    ...later,
  ];
}

/** The quirks that most often need changing, with their labels when off and when on. */
const COMMON_QUIRKS: [Quirk, off: string, on: string][] = [
  ["wrap", "Sprites clipped", "Sprites wrapped"],
  ["shift", "Shifts of VY", "Shifts of VX"],
  ["keepI", "Loads that move I", "Loads that leave I"],
  ["jump", "Jumps by V0", "Jumps by VX"],
];

export function quirksFor({ options }: Entry): Alternative[] {
  if (!options) return [];
  return COMMON_QUIRKS.map(([quirk, off, on]) => {
    const quirks = { ...options.quirks, [quirk]: !options.quirks[quirk] };
    return {
      label: quirks[quirk] ? on : off,
      isCurrent: false,
      choice: () => ({ machine: "chip8", options: { ...options, quirks } }),
    };
  });
}

export function speedsFor({ options }: Entry): Alternative[] {
  if (!options) return [];
  return [...new Set([...SPEEDS, options.speed])].sort((a, b) => a - b).map((speed) => ({
    label: `${speed} a frame`,
    isCurrent: speed === options.speed,
    choice: () => ({ machine: "chip8", options: { ...options, speed } }),
  }));
}

/** Restarts a file on another interpreter. The round in progress stays in the Saves dialog. */
export async function reinterpret(
  library: Library,
  entry: Entry,
  { machine, options }: Setup,
): Promise<void> {
  const given = await library.contentOf(entry);
  const id = idOf(machine, given.media);
  // An entry that was stored before `asOpened` existed takes its present options as `asOpened`.
  const asOpened = entry.asOpened ??
    (entry.options && { machine: entry.machine, options: entry.options });
  const other = {
    ...entry,
    id,
    machine,
    asOpened,
    options: machine === "vip" ? undefined : options,
  };
  const fault = await library.tryPlaying(other, true, given);
  notify(fault ?? { text: `Started again on the ${MACHINES[machine].shortName}.`, brief: true });
}

export function doubtNotice(
  library: Library,
  entry: Entry,
  { question, ...other }: NonNullable<Choice["doubt"]>,
): Notice {
  return {
    text: `It is not clear ${question}. Does it look wrong?`,
    action: { label: "Try the other way", run: () => reinterpret(library, entry, other) },
  };
}

/** Offers the later CHIP-8 for a file that suits it better, but has only ever run on the VIP. */
export async function betterMachineNotice(
  library: Library,
  entry: Entry,
  bytes: Uint8Array,
): Promise<Notice | undefined> {
  const hasTried = entriesOfFile(library, entry).length > 1;
  if (entry.machine !== "vip" || hasTried) return;
  const choice = await chooseFor(bytes);
  if (choice.machine === "vip") return;
  return {
    text: `${entry.name} was written for a later CHIP-8. Your VIP saves will stay here.`,
    action: { label: "Play it that way", run: () => reinterpret(library, entry, choice) },
  };
}

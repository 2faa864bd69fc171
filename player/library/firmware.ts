/** Adds, removes and switches genuine ROMs while a page is running. */

import { signal } from "@preact/signals";
import type { Rom } from "../../emu/files/roms.ts";
import type { MachineId } from "../../emu/machine.ts";
import { MACHINES } from "../../emu/machines.ts";
import type { Host } from "../host.ts";
import { type Notice, notify, reasonOf } from "../notices.ts";
import { deleteRoms, firmwareOf, storeRoms } from "../store/roms.ts";
import { readFiles } from "./read_files.ts";

/** Counts the changes to the stored ROMs, so that components which read it render again. */
export const romChanges = signal(0);

export function isOnGenuine({ session }: Host): boolean {
  return session.round.value?.run.cartridge.roms !== undefined;
}

/**
 * Switches the firmware for the running program only, and restarts it. The round in progress stays
 * in the Saves dialog.
 */
export async function switchProgram(host: Host, genuine: boolean): Promise<void> {
  host.status.setPreferences({ genuineFor: { [host.session.cartridge.value!.id]: genuine } });
  await restartOn(host, genuine);
}

/**
 * Switches the firmware for a machine. That affects the running program, and every program for
 * which the user has not made a separate choice.
 */
export async function switchMachine(host: Host, machine: MachineId, on: boolean): Promise<void> {
  const { status, session } = host;
  const others = status.preferences.value.genuine.filter((each) => each !== machine);
  const running = session.cartridge.value;
  const isRunning = running?.game.machine === machine;
  status.setPreferences({
    genuine: on ? [...others, machine] : others,
    genuineFor: isRunning ? { [running.id]: undefined } : {},
  });
  if (isRunning) await restartOn(host, on);
}

async function restartOn(host: Host, genuine: boolean): Promise<void> {
  if (genuine === isOnGenuine(host)) return;
  const refuse = (why: string): void =>
    notify({ text: `The firmware was not switched: ${why}.`, tone: "bad" });
  try {
    notify(await host.session.restart());
    if (genuine === isOnGenuine(host)) return;
    const { lacks } = await firmwareOf(host.session.cartridge.value!.game.machine);
    refuse(lacks ?? "this game runs only on genuine ROMs");
  } catch (error) {
    refuse(reasonOf(error));
  }
}

/** Stores the ROMs among these files and ignores the rest. */
export async function takeRoms(host: Host, files: readonly File[]): Promise<Notice> {
  const { roms } = await readFiles(files);
  if (roms.length > 0) return await addRoms(host, roms);
  const holder = files.length > 1 ? "None of these files holds a" : `${files[0].name} holds no`;
  return { text: `${holder} VIP, CPC or SAM ROM.`, tone: "bad" };
}

/** Stores ROMs. Returns a notice that says which sets are complete and what the others lack. */
export async function addRoms(host: Host, roms: readonly Rom[]): Promise<Notice> {
  try {
    await storeRoms(roms);
  } catch {
    return { text: "This browser will not store the ROMs.", tone: "bad" };
  }
  romChanges.value++;
  const sentences: string[] = [];
  let action: Notice["action"];
  for (const machine of new Set(roms.map((rom) => rom.machine))) {
    const { lacks } = await firmwareOf(machine);
    const sequel = lacks ? `, but ${lacks}` : ", for programs that need them";
    sentences.push(`${MACHINES[machine].spec.name} ROMs kept${sequel}.`);
    if (!lacks && host.session.cartridge.value?.game.machine === machine && !isOnGenuine(host)) {
      action = { label: "Use them now", run: () => switchProgram(host, true) };
    }
  }
  return { text: sentences.join(" "), action };
}

export async function removeRoms(host: Host, machine: MachineId): Promise<void> {
  await deleteRoms(machine);
  romChanges.value++;
  if (!(await firmwareOf(machine)).images) await switchMachine(host, machine, false);
}

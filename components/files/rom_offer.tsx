import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { MachineId } from "../../emu/machine.ts";
import { MACHINES } from "../../emu/machines.ts";
import type { Host } from "../../player/host.ts";
import { romChanges, switchProgram, takeRoms } from "../../player/library/firmware.ts";
import { firmwareOf } from "../../player/store/roms.ts";
import { Picker } from "./picker.tsx";
import { useLoaded } from "./use_loaded.ts";

interface Props {
  host: Host;
  machine: MachineId;
  start?(): unknown;
}

/** Asks for the genuine ROMs that a program needs, and starts it only once the set is complete. */
export function RomOffer(
  { host, machine, start = () => switchProgram(host, true) }: Props,
): VNode | null {
  const firmware = useLoaded(() => firmwareOf(machine), [machine, romChanges.value]);
  const fault = useSignal("");
  if (!firmware) return null;
  const { own, lacks } = firmware;
  if (!lacks) {
    return <button type="button" class="button primary" onClick={start}>Use genuine ROMs</button>;
  }
  const take = async (files: File[]): Promise<void> => {
    const { text, tone } = await takeRoms(host, files);
    fault.value = tone === "bad" ? text : "";
    if (!(await firmwareOf(machine)).lacks) start();
  };
  const needed = own.length > 0
    ? `On this device, ${lacks}.`
    : `It takes ${MACHINES[machine].roms?.whole}.`;
  return (
    <>
      <p role="status">{fault} {needed}</p>
      <Picker take={take} primary>Add your ROMs</Picker>
    </>
  );
}

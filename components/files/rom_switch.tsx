import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { MachineId } from "../../emu/machine.ts";
import { MACHINES } from "../../emu/machines.ts";
import { canStart } from "../../player/firmware_choice.ts";
import type { Host } from "../../player/host.ts";
import {
  isOnGenuine,
  removeRoms,
  romChanges,
  switchMachine,
  switchProgram,
  takeRoms,
} from "../../player/library/firmware.ts";
import { firmwareOf } from "../../player/store/roms.ts";
import { Picker } from "./picker.tsx";
import { useLoaded } from "./use_loaded.ts";

interface Props {
  host: Host;
  machine: MachineId;
  /** Whether the switch applies to the running program or to every program on the machine. */
  scope: "program" | "machine";
}

/** Shows which of a machine's genuine ROMs are present or missing, and switches them on and off. */
export function RomSwitch({ host, machine, scope }: Props): VNode | null {
  const firmware = useLoaded(() => firmwareOf(machine), [machine, romChanges.value]);
  const fault = useSignal("");
  const isRemoving = useSignal(false);
  const { spec: { name }, roms } = MACHINES[machine];
  if (!firmware || !roms) return null;
  const { images, lacks, own } = firmware;
  const others = images ? "This site’s own." : `None here. A whole set is ${roms.whole}.`;
  const held = own.length > 0 ? `Yours: ${own.join(", ")}.` : others;
  const missing = (own.length > 0 || images) && lacks &&
    `${lacks[0].toUpperCase()}${lacks.slice(1)}.`;
  const take = async (files: File[]): Promise<void> => {
    const { text, tone } = await takeRoms(host, files);
    fault.value = tone === "bad" ? text : "";
  };
  const remove = (): unknown => (isRemoving.value = false, removeRoms(host, machine));
  const isForProgram = scope === "program";
  const isOn = isForProgram
    ? isOnGenuine(host)
    : !!images && host.status.preferences.value.genuine.includes(machine);
  return (
    <div class="rom-switch" role="group" aria-label={`${name} ROMs`}>
      <label class="switch">
        <input
          type="checkbox"
          disabled={!canStart(
            firmware,
            isForProgram ? host.session.cartridge.value?.media?.kind : undefined,
          )}
          checked={isOn}
          onChange={({ currentTarget: { checked } }) =>
            isForProgram ? switchProgram(host, checked) : switchMachine(host, machine, checked)}
        />
        {isForProgram ? "Genuine ROMs for this game" : `Genuine ${name} for everything`}
      </label>
      <p role="status">
        {fault.value && <b>{fault.value}</b>} {held} {missing} {isRemoving.value && (
          <b>
            Games that were saved on them will not open until they are back.
          </b>
        )}
      </p>
      <div class="row">
        {lacks && !isRemoving.value && <Picker take={take}>Add ROMs</Picker>}
        {own.length > 0 && (
          <button
            type="button"
            class="button"
            onClick={() => isRemoving.value = !isRemoving.value}
          >
            {isRemoving.value ? "Keep them" : "Remove"}
          </button>
        )}
        {isRemoving.value && (
          <button type="button" class="button" onClick={remove}>Remove them</button>
        )}
      </div>
    </div>
  );
}

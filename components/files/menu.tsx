import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";
import type { MachineId } from "../../emu/machine.ts";
import { MACHINE_IDS, MACHINES } from "../../emu/machines.ts";
import type { Library } from "../../player/library/library.ts";

interface Props {
  library?: Library;
  label: string;
  value: string;
  /** Handles a choice. If it resolves to false, the value is taken as a bare machine's id. */
  choose?(value: string): Promise<boolean>;
  children: ComponentChildren;
}

/** The drop-down menu under the screen of `play/`. */
export function Menu({ library, label, value, choose, children }: Props): VNode {
  const byPointer = useRef(false);
  const take = async (select: HTMLSelectElement): Promise<void> => {
    const { player } = library!.host;
    const chosen = select.value;
    // Some options are actions, which must not stay selected.
    select.value = value;
    // After a pointer choice the game gets the focus. A keyboard user stays in the menu.
    if (byPointer.current) player.takeFocus();
    try {
      if (!await choose?.(chosen)) await library!.playBare(chosen as MachineId);
    } catch (fault) {
      player.fail(fault);
    }
  };
  return (
    <select
      aria-label={label}
      disabled={!library}
      value={value}
      onPointerDown={() => byPointer.current = true}
      onKeyDown={() => byPointer.current = false}
      onChange={({ currentTarget }) => take(currentTarget)}
    >
      {children}
    </select>
  );
}

export function MachineOptions(): VNode {
  return (
    <>{MACHINE_IDS.map((id) => <option key={id} value={id}>{MACHINES[id].spec.name}</option>)}</>
  );
}

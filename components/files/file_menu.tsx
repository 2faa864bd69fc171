import type { VNode } from "preact";
import { MACHINES } from "../../emu/machines.ts";
import { reinterpret } from "../../player/library/interpreters.ts";
import type { Library } from "../../player/library/library.ts";
import { padChoices } from "../../player/library/pads.ts";
import { choosePad } from "../../player/library/choose_pad.ts";
import { barDialog } from "../../player/library/questions.ts";
import type { Entry } from "../../player/library/stored_entries.ts";
import { alternativeNamed, InterpreterOptions } from "./interpreter_options.tsx";
import { MachineOptions, Menu } from "./menu.tsx";

const PAD_PREFIX = "pad ";
const EDIT = "edit";

/** The menu that chooses the playing file's pad or interpreter, or leaves it for a bare machine. */
export function FileMenu({ library, entry }: { library: Library; entry: Entry }): VNode {
  const pads = padChoices(MACHINES[entry.machine].spec, entry.ownPad);
  if (Object.keys(library.host.session.cartridge.value!.game.pads).length > 0) {
    pads[0].label = "The game’s pad";
  }
  const choose = async (value: string): Promise<boolean> => {
    const other = alternativeNamed(entry, value);
    if (other) {
      const { bytes } = library.host.session.cartridge.value!.media!;
      await reinterpret(library, entry, await other.choice(bytes));
    } else if (value === EDIT) barDialog.value = "pad";
    else if (!value.startsWith(PAD_PREFIX)) return false;
    else await choosePad(library, { ...entry, pad: value.slice(PAD_PREFIX.length) });
    return true;
  };
  return (
    <Menu
      library={library}
      label="Pad or machine"
      value={PAD_PREFIX + (entry.pad ?? pads[0].id)}
      choose={choose}
    >
      <optgroup label="Play this with">
        {pads.map(({ id, label }) => <option key={id} value={PAD_PREFIX + id}>{label}</option>)}
        <option value={EDIT}>Edit the pad…</option>
      </optgroup>
      <InterpreterOptions entry={entry} />
      <optgroup label="Leave it for a bare machine">
        <MachineOptions />
      </optgroup>
    </Menu>
  );
}

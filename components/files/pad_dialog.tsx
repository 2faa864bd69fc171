import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { labelOf } from "../../emu/explorer/pad.ts";
import { type Direction, DIRECTIONS, keyNames, keysOn } from "../../emu/keys.ts";
import { choosePad } from "../../player/library/choose_pad.ts";
import { searchForKeys } from "../../player/library/key_search.ts";
import type { Library } from "../../player/library/library.ts";
import { OWN_PAD } from "../../player/library/pads.ts";
import { MOST_BUTTONS, type Pad } from "../../player/run/game.ts";
import { Sheet } from "../player/sheet.tsx";

const ARROWS = { up: "↑ Up", down: "↓ Down", left: "← Left", right: "→ Right" };
const SEARCHING = "Trying each key…";

/** Edits the playing file's own pad, which starts as whatever pad is showing. */
export function PadDialog({ library, close }: { library: Library; close(): void }): VNode {
  const { player } = library.host;
  const entry = library.playing.value!;
  const { spec } = player.run!.machine;
  const draft = useSignal<Pad>(player.pad ?? entry.ownPad ?? { buttons: [] });
  const outcome = useSignal("");
  const isOpen = useRef(true);
  useEffect(() => () => void (isOpen.current = false), []);
  const { directions = {}, diagonals, buttons } = draft.value;
  const ways = DIRECTIONS.filter((way) => directions[way]);
  const isPaired = !directions.up === !directions.down && !directions.left === !directions.right;

  const search = async (): Promise<void> => {
    outcome.value = SEARCHING;
    const found = await searchForKeys(player.run!, "here", () => isOpen.current, {
      readme: library.readme.peek()?.text,
    });
    if (found?.pad) draft.value = found.pad;
    outcome.value = found?.doubt ? `Not sure of the keys: ${found.doubt}.` : "These are its keys.";
  };
  const use = (): void => {
    const steering = Object.fromEntries(ways.map((way) => [way, directions[way]]));
    const main = { ...ways.length > 0 && { directions: steering, diagonals }, buttons };
    const more = draft.value.more?.filter(({ key }) => !keysOn(main).includes(key));
    const ownPad = more?.length ? { ...main, more } : main;
    choosePad(library, { ...entry, pad: OWN_PAD, ownPad });
    close();
  };
  const keyField = (label: string, key: string | undefined, set: (key: string) => void): VNode => (
    <label key={label}>
      {label}
      <select value={key ?? ""} onChange={({ currentTarget }) => set(currentTarget.value)}>
        <option value="">None</option>
        {keyNames(spec).sort((a, b) => +(a.length > 1) - +(b.length > 1) || (a < b ? -1 : 1))
          .map((name) => <option key={name} value={name}>{labelOf(name)}</option>)}
      </select>
    </label>
  );
  const setWay = (way: Direction) => (key: string): void => {
    draft.value = { ...draft.value, directions: { ...directions, [way]: key } };
  };
  const setButton = (index: number) => (key: string): void => {
    const changed = buttons.toSpliced(index, 1, ...key ? [{ key, label: labelOf(key) }] : []);
    const once = changed.filter((button, at) => button.key !== key || at === index);
    draft.value = { ...draft.value, buttons: once };
  };
  const slots = Math.min(buttons.length + 1, MOST_BUTTONS - (draft.value.more ? 1 : 0));

  return (
    <Sheet player={player} title="Your pad" onClose={close}>
      <div class="pad-keys">
        {DIRECTIONS.map((way) => keyField(ARROWS[way], directions[way], setWay(way)))}
        {Array.from({ length: slots }, (_, at) =>
          keyField(`Button ${at + 1}`, buttons[at]?.key, setButton(at)))}
      </div>
      {ways.length === DIRECTIONS.length && (
        <label class="switch">
          <input
            type="checkbox"
            checked={diagonals}
            onChange={({ currentTarget }) =>
              draft.value = { ...draft.value, diagonals: currentTarget.checked }}
          />
          Diagonals too
        </label>
      )}
      <p class="outcome" role="status">
        {isPaired ? outcome : "Each direction needs its opposite."}
      </p>
      <div class="row">
        <button
          type="button"
          class="button primary"
          disabled={!isPaired || ways.length + buttons.length === 0}
          onClick={use}
        >
          Use this pad
        </button>
        <button
          type="button"
          class="button"
          disabled={outcome.value === SEARCHING}
          onClick={search}
        >
          Find keys
        </button>
      </div>
    </Sheet>
  );
}

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { keyNames } from "../../emu/keys.ts";
import type { Host } from "../../player/host.ts";
import { gamepadKeys } from "../../player/input/gamepad_keys.ts";
import type { PlayerKeys } from "../../player/run/game.ts";

/** Lets the user choose a keyboard key or a gamepad control for each of a game's actions. */
export function KeyMapping({ host }: { host: Host }): VNode {
  const { status, player } = host;
  const { cartridge: { id, game }, machine: { spec } } = player.run!;
  const keyMap = status.preferences.value.keyMaps[id] ?? {};
  const gamepads = host.gamepads.value;
  const gamepadCount = gamepads?.count.value ?? 0;
  /** The machine key that the user is now choosing a control for. */
  const waiting = useSignal<string | undefined>();

  const pads = player.chosenPad ? [player.chosenPad] : Object.values(game.pads);
  const sides = (pads.length > 0 ? pads : [undefined]).map((pad) => gamepadKeys(spec, pad));
  const actions = new Map<string, string>();
  if (pads.length > 0 || gamepadCount > 0) addActions(actions, sides.map(([first]) => first), "");
  addActions(actions, pads.map(({ more = [] }) => ({ buttons: more })), "");
  if (gamepadCount > 1 || pads.some(({ playerTwo }) => playerTwo)) {
    addActions(actions, sides.map(([, second]) => second), "Player 2 ");
  }
  for (const key of [...Object.values(keyMap), waiting.value]) {
    if (key && !actions.has(key)) actions.set(key, key);
  }

  const store = (changed: Record<string, string>): void =>
    status.setPreferences({ keyMaps: { [id]: changed } });
  /** Replaces the action's earlier choice on the same device, and keeps those on other devices. */
  const assign = (code: string): void => {
    const key = waiting.value!;
    waiting.value = undefined;
    const others = Object.entries(keyMap).filter(([other, pressed]) =>
      pressed !== key || deviceOf(other) !== deviceOf(code)
    );
    store({ ...Object.fromEntries(others), [code]: key });
  };
  const captureKey = (event: KeyboardEvent): void => {
    if (!waiting.value) return;
    if (event.key !== "Tab") event.preventDefault();
    if (event.key === "Tab" || event.key === "Escape") waiting.value = undefined;
    else assign(event.code);
  };
  useLayoutEffect(() => {
    if (!gamepads || !waiting.value) return;
    gamepads.capture = assign;
    return () => gamepads.capture = undefined;
  });
  const choicesFor = (key: string): string =>
    Object.keys(keyMap).filter((code) => keyMap[code] === key)
      .map((code) => code.replace(/^(Key|Digit)/, "")).join(", ") || key;

  return (
    <details class="key-mapping">
      <summary>Keys and gamepads</summary>
      <p>
        Choose an action, then press the key or the gamepad button that you want for it.{" "}
        {gamepadCount === 0 && "A gamepad connects when you press one of its buttons."}
      </p>
      <div class="key-map" onKeyDown={captureKey}>
        {[...actions].map(([key, label]) => (
          <button
            key={key}
            // A key that was picked from the list needs the focus, to hear the keyboard.
            ref={(button) => void (waiting.value === key && button?.focus())}
            type="button"
            class="button"
            onClick={() => waiting.value = key}
            onKeyUp={(event) => keyMap[event.code] === key && event.preventDefault()}
            onBlur={() => waiting.value === key && (waiting.value = undefined)}
          >
            {label} <small>{waiting.value === key ? "Press one…" : choicesFor(key)}</small>
          </button>
        ))}
      </div>
      <div class="key-map">
        <select
          class="button"
          aria-label="Another key"
          value=""
          onChange={({ currentTarget }) => waiting.value = currentTarget.value}
        >
          <option value="">Another key…</option>
          {keyNames(spec).filter((key) => !actions.has(key)).sort()
            .map((key) => <option key={key}>{key}</option>)}
        </select>
        <button
          type="button"
          class="button"
          disabled={Object.keys(keyMap).length === 0}
          onClick={() => store({})}
        >
          Reset keys
        </button>
      </div>
    </details>
  );
}

/**
 * Adds each machine key to `actions` with the first label found for it. Directions come before
 * buttons.
 */
function addActions(actions: Map<string, string>, pads: PlayerKeys[], prefix: string): void {
  const named = [
    ...pads.flatMap(({ directions }) => Object.entries(directions ?? {})),
    ...pads.flatMap(({ buttons }) => buttons.map(({ key, label }) => [label, key])),
  ];
  for (const [label, key] of named) {
    if (!actions.has(key)) actions.set(key, prefix + label.replace(/^./, (c) => c.toUpperCase()));
  }
}

function deviceOf(code: string): string {
  return code.match(/^Gamepad \d+/)?.[0] ?? "keyboard";
}

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { isKeypad } from "../emu/keys.ts";
import type { KeyCap, MachineSpec } from "../emu/machine.ts";
import { typedAs } from "../player/input/keypad_block.ts";
import type { Pad } from "../player/run/game.ts";

const MODIFIERS = ["SHIFT", "CONTROL", "SYMBOL"];
const LETTER_ROWS = [
  "1 2 3 4 5 6 7 8 9 0",
  "Q W E R T Y U I O P",
  "A S D F G H J K L",
  "SHIFT Z X C V B N M DELETE",
];
const BOTTOM_ROW = ["SPACE", "LEFT", "UP", "DOWN", "RIGHT", "RETURN"];
const SYMBOLS = `",.$%&'()=:;!?#@+-*/<>^_\\|[]{}~£\`©`;
const LAYER_NAMES = ["ABC", "#+=", "More"];
const SIGNS: Record<string, string> = { SHIFT: "⇧", DELETE: "⌫", RETURN: "↵" };

/** `with` is the key that must be held too, to give a symbol. */
type Cap = KeyCap & { with?: string };

/** A machine's keys as plain data, which a page can carry before it has the machine. */
export interface Keys extends Pick<MachineSpec, "name" | "keyboard"> {
  chords: Record<string, readonly string[] | undefined>;
}

export function keysOf(spec: MachineSpec): Keys {
  const { name, keyboard, chordFor } = spec;
  // A game may want the joystick even where the keyboard has to show, so it comes as one more row.
  const stick = Object.values(spec.joystick ?? {}).filter((key) => key.length > 1)
    .map((key) => ({ key, label: key.replace("_", " ") }));
  const chords = [...SYMBOLS].map((symbol) => [symbol, chordFor(symbol)]);
  return {
    name,
    keyboard: stick.length > 0 ? [...keyboard, stick] : keyboard,
    chords: Object.fromEntries(chords),
  };
}

/**
 * The machine's whole keyboard. That is too wide for a phone, so it has three layers: letters,
 * symbols and the remaining keys. On a CHIP-8 keypad, each key also shows which key of the user's
 * keyboard presses it, which depends on the game's `pads`.
 */
export function Keyboard({ spec, pads = [] }: { spec: Keys; pads?: (Pad | undefined)[] }): VNode {
  const layer = useSignal(0);
  const latched = useSignal<string | undefined>();
  const hasKeypad = isKeypad(spec);
  const rows: readonly (readonly Cap[])[] = hasKeypad ? spec.keyboard : layersOf(spec)[layer.value];
  const nextLayer = (layer.value + 1) % LAYER_NAMES.length;

  const keyButton = (cap: Cap): VNode => {
    const isModifier = MODIFIERS.includes(cap.key);
    // A modifier that is tapped holds for the next key, since one thumb cannot press both.
    const used = (): void => {
      latched.value = isModifier && latched.value !== cap.key ? cap.key : undefined;
    };
    const legend = latched.value === "SHIFT" && !cap.with && cap.shifted || SIGNS[cap.key] ||
      cap.label || cap.key;
    return (
      <button
        key={`${cap.key} ${cap.with}`}
        type="button"
        class={cap.key.length > 1 ? `named ${cap.key.toLowerCase()}` : undefined}
        data-key={cap.key}
        data-typed={hasKeypad ? typedAs(spec, pads, cap.key) : undefined}
        data-with={isModifier ? undefined : cap.with ?? latched.value}
        aria-label={SIGNS[cap.key] ? cap.key : undefined}
        aria-pressed={isModifier ? latched.value === cap.key : undefined}
        onPointerUp={used}
        onClick={(event) => event.detail === 0 && used()}
      >
        {legend}
      </button>
    );
  };

  return (
    <div
      class={`pad-main keys${hasKeypad ? " keypad" : ""}`}
      data-pad={hasKeypad ? "slide" : "type"}
      role="group"
      aria-label={`${spec.name} keyboard`}
    >
      {rows.map((row, index) => <div key={index}>{row.map(keyButton)}</div>)}
      {!hasKeypad && (
        <div>
          {keyButton(capOf(spec, "ESCAPE"))}
          <button
            type="button"
            class="named layer"
            onPointerUp={() => layer.value = nextLayer}
            onClick={(event) => event.detail === 0 && (layer.value = nextLayer)}
          >
            {LAYER_NAMES[nextLayer]}
          </button>
          {BOTTOM_ROW.map((key) => keyButton(capOf(spec, key)))}
        </div>
      )}
    </div>
  );
}

function capOf({ keyboard }: Keys, key: string): Cap {
  return keyboard.flat().find((cap) => cap.key === key)!;
}

function layersOf(spec: Keys): Cap[][][] {
  const caps = spec.keyboard.flat();
  const letters = LETTER_ROWS.map((row) => row.split(" ").map((key) => capOf(spec, key)));
  letters[2].push(...symbolCaps(spec, '"'));
  const elsewhere = [...letters.flat().map(({ key }) => key), "ESCAPE", ...BOTTOM_ROW];
  const others = caps.filter(({ key }) => key.length > 1 && !elsewhere.includes(key))
    .map((cap) => cap.key.startsWith("F") ? { key: cap.key } : cap);
  const symbols = [...symbolCaps(spec, SYMBOLS.slice(1)), { key: "DELETE" }];
  return [letters, inFourRows(symbols), inFourRows(others)];
}

function symbolCaps(spec: Keys, symbols: string): Cap[] {
  return [...symbols].flatMap((label) => {
    const chord = spec.chords[label];
    return chord ? [{ key: chord.at(-1)!, with: chord.at(-2), label }] : [];
  });
}

function inFourRows(caps: Cap[]): Cap[][] {
  const edge = (row: number): number => Math.ceil(caps.length * row / 4);
  return [0, 1, 2, 3].map((row) => caps.slice(edge(row), edge(row + 1)));
}

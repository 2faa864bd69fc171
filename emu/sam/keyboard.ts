import type { KeyCap } from "../machine.ts";

/** Lines 0 to 7 are selected by address lines A8 to A15, and line 8 when none of them is. */
export const KEY_MATRIX: readonly (readonly string[])[] = [
  "SHIFT Z X C V F1 F2 F3",
  "A S D F G F4 F5 F6",
  "Q W E R T F7 F8 F9",
  "1 2 3 4 5 ESCAPE TAB CAPS",
  "0 9 8 7 6 - + DELETE",
  'P O I U Y = " F0',
  "RETURN L K J H ; : EDIT",
  "SPACE SYMBOL M N B , . INV",
  "CONTROL UP DOWN LEFT RIGHT",
].map((line) => line.split(" "));

const UNSHIFTED = '1234567890-+=";:,.';
const SHIFTED = "!@#$%&'()~/*_©";
const SYMBOL_KEYS = "QWRTFGHLX9";
const SYMBOLS = "<>[]{}^£?|";

const LABELS: Record<string, string> = {
  ESCAPE: "ESC",
  DELETE: "DEL",
  CONTROL: "CNTRL",
  SYMBOL: "SYM",
  UP: "↑",
  DOWN: "↓",
  LEFT: "←",
  RIGHT: "→",
};

function capOf(key: string): KeyCap {
  const shifted = key === "INV" ? "\\" : SHIFTED[UNSHIFTED.indexOf(key)];
  if (shifted) return { key, shifted };
  return LABELS[key] ? { key, label: LABELS[key] } : { key };
}

/** The main block, then the function keys as one more row. */
export const KEY_CAPS: readonly (readonly KeyCap[])[] = [
  "ESCAPE 1 2 3 4 5 6 7 8 9 0 - + DELETE",
  'TAB Q W E R T Y U I O P = " RETURN',
  "CAPS A S D F G H J K L ; : EDIT",
  "SHIFT Z X C V B N M , . INV",
  "SYMBOL CONTROL SPACE LEFT UP DOWN RIGHT",
  "F0 F1 F2 F3 F4 F5 F6 F7 F8 F9",
].map((row) => row.split(" ").map(capOf));

export function chordFor(character: string): readonly string[] | undefined {
  if (character.length !== 1) return undefined;
  if (character === " ") return ["SPACE"];
  if (character === "\n" || character === "\r") return ["RETURN"];
  if (character === "\\") return ["SHIFT", "INV"];
  if (/[A-Z]/.test(character)) return ["SHIFT", character];
  if (/[a-z]/.test(character) || UNSHIFTED.includes(character)) return [character.toUpperCase()];
  if (SHIFTED.includes(character)) return ["SHIFT", UNSHIFTED[SHIFTED.indexOf(character)]];
  if (SYMBOLS.includes(character)) return ["SYMBOL", SYMBOL_KEYS[SYMBOLS.indexOf(character)]];
  return undefined;
}

import type { KeyCap } from "../machine.ts";

/** The matrix. A key's number, as `INKEY` takes it, is its line times 8 plus its place. */
export const KEY_LINES: readonly (readonly string[])[] = [
  "UP RIGHT DOWN F9 F6 F3 ENTER F.",
  "LEFT COPY F7 F8 F5 F1 F2 F0",
  "CLR [ RETURN ] F4 SHIFT \\ CONTROL",
  "^ - @ P ; : / .",
  "0 9 O I L K M ,",
  "8 7 U Y H J N SPACE",
  "6 5 R T G F B V",
  "4 3 E W S D C X",
  "1 2 ESCAPE Q TAB A CAPS Z",
  "JOY_UP JOY_DOWN JOY_LEFT JOY_RIGHT FIRE FIRE2 FIRE3 DELETE",
].map((line) => line.split(" "));

const UNSHIFTED = "1234567890-^@[:;],./\\";
const SHIFTED = "!\"#$%&'()_=£|{*+}<>?`";

const LABELS: Record<string, string> = {
  ESCAPE: "ESC",
  DELETE: "DEL",
  CONTROL: "CTRL",
  "F.": ".",
  UP: "↑",
  DOWN: "↓",
  LEFT: "←",
  RIGHT: "→",
};

function capOf(key: string): KeyCap {
  const place = key.length === 1 ? UNSHIFTED.indexOf(key) : -1;
  if (place >= 0) return { key, shifted: SHIFTED[place] };
  return LABELS[key] ? { key, label: LABELS[key] } : { key };
}

/** The 6128's main block, then its keypad as one more row. */
export const KEY_CAPS: readonly (readonly KeyCap[])[] = [
  "ESCAPE 1 2 3 4 5 6 7 8 9 0 - ^ CLR DELETE",
  "TAB Q W E R T Y U I O P @ [ RETURN",
  "CAPS A S D F G H J K L : ; ]",
  "SHIFT Z X C V B N M , . / \\",
  "CONTROL COPY SPACE ENTER LEFT UP DOWN RIGHT",
  "F0 F1 F2 F3 F4 F5 F6 F7 F8 F9 F.",
].map((row) => row.split(" ").map(capOf));

export function chordFor(character: string): readonly string[] | undefined {
  if (character.length !== 1) return undefined;
  if (character === " ") return ["SPACE"];
  if (character === "\n" || character === "\r") return ["RETURN"];
  if (/[a-z]/.test(character) || UNSHIFTED.includes(character)) return [character.toUpperCase()];
  if (/[A-Z]/.test(character)) return ["SHIFT", character];
  if (character === "~") return ["CONTROL", "2"];
  const place = SHIFTED.indexOf(character);
  return place < 0 ? undefined : ["SHIFT", UNSHIFTED[place]];
}

import { keyNames } from "../../emu/keys.ts";
import type { Direction, Pad } from "../run/game.ts";
import type { Cartridge } from "../run/run.ts";
import type { Player } from "../player.ts";
import { keyInBlock } from "./keypad_block.ts";

const NAMED_KEYS: Record<string, string> = {
  " ": "SPACE",
  Enter: "RETURN",
  Backspace: "DELETE",
  Delete: "CLR",
  Insert: "COPY",
  CapsLock: "CAPS",
};

/** These elements need the keyboard for themselves. */
const OWN_KEYS = "input, select, dialog, [data-now]:focus-visible";
const ZOOM_KEY = /^[-+=0]$/;

/** Listens on the player alone, so that the page scrolls by key until the player has the focus. */
export function listenToKeyboard(player: Player): void {
  const { root, input } = player;

  root.addEventListener("keydown", (event) => {
    const target = event.target as Element;
    const isControlKey = event.key === " " || event.key === "Enter";
    if (event.metaKey || event.key === "Tab" || target.closest(OWN_KEYS)) return;
    if (isControlKey && target.closest("button, a")) return;
    // While the user is reading the manual, keys scroll the page and do not play.
    const isAway = player.pauses.has("away") || root.hasAttribute("data-reading");
    const keys = !isAway && keysFor(player, event);
    if (!keys) return;
    // Control goes to the machine, but the browser keeps its shortcuts too.
    if (!event.ctrlKey) event.preventDefault();
    if (event.repeat) return;
    // The machine may type a symbol with other modifiers than this keyboard, so these are released.
    if (/^[^\p{L} ]$/u.test(event.key)) {
      for (const modifier of ["ShiftLeft", "ShiftRight"]) input.release(modifier);
      if (event.getModifierState("AltGraph")) input.release("ControlLeft");
    }
    // A Mac reports Caps Lock as held for as long as it is lit.
    if (event.key === "CapsLock") input.tap(keys);
    else {
      // The key's last keyup may have gone to another window.
      input.release(event.code);
      input.hold(event.code, keys);
    }
  });
  addEventListener("keyup", (event) => {
    // A Mac sends no keyup for keys let go while Cmd is down.
    if (event.key === "Meta") input.releaseAll();
    else input.release(event.code);
  });
  root.addEventListener("focusout", ({ relatedTarget }) => {
    if (!root.contains(relatedTarget as Node | null)) input.releaseAll();
  });
  // If the focused button is removed, as when the pad changes, the game would stop getting keys.
  let focused: Element | undefined;
  root.addEventListener("focusin", ({ target }) => focused = target as Element);
  new MutationObserver(() => {
    if (focused?.isConnected === false && document.activeElement === document.body) {
      player.takeFocus();
    }
  }).observe(root, { childList: true, subtree: true });
  addEventListener("blur", () => input.releaseAll());
  root.addEventListener("pointerdown", ({ target }) => {
    if ((target as Element).closest("[data-pad], [data-screen]")) player.takeFocus();
  });
}

/**
 * People press Escape to close things, and in a published game it would break into BASIC. A user's
 * own file keeps the key, whatever it has been taught.
 */
function takesEscape({ id, game }: Cartridge, pad: Pad | undefined): boolean {
  return game.cues.length === 0 || id.startsWith("file/") ||
    [pad?.buttons, pad?.more].flat().some((button) => button?.key === "ESCAPE");
}

function keysFor(player: Player, event: KeyboardEvent): readonly string[] | undefined {
  const { run, pad, preferences } = player;
  if (!run) return undefined;
  const { spec } = run.machine;
  const { key, code } = event;
  const remapped = preferences.keyMaps[run.cartridge.id]?.[code];
  if (remapped) return [remapped];
  if (key === "Escape" && !takesEscape(run.cartridge, pad)) return undefined;
  if (event.altKey && key.length > 1) return undefined;
  if (event.ctrlKey && !event.getModifierState("AltGraph")) {
    const keysInPlay = pad?.buttons.map((button) => button.key) ?? keyNames(spec);
    if (!keysInPlay.includes("CONTROL") || ZOOM_KEY.test(key)) return undefined;
  }

  // This comes before the arrows, which the number pad also gives when Num Lock is off.
  const placed = keyInBlock(spec, player.allPads, code);
  if (placed) return [placed];
  const way = key.match(/^Arrow(.+)/)?.[1].toLowerCase() as Direction | undefined;
  const steered = way && pad?.directions?.[way];
  if (steered) return [steered];
  // On AZERTY the digit row gives symbols. A game with a pad wants the digits.
  const digit = code.match(/^Digit(\d)/)?.[1];
  if (digit && !event.shiftKey && (pad || !spec.chordFor(key))) return [digit];

  const name = NAMED_KEYS[key] ?? (way ?? key).toUpperCase();
  const exists = keyNames(spec).includes(name);
  if (key === " " || key === "Enter") {
    const [first] = pad?.buttons ?? [];
    const has = (buttons?: { key: string }[]): boolean =>
      !!buttons?.some(({ key }) => key === name);
    // Space and Enter press the pad's first button, unless the program may want those very keys.
    // Space always presses FIRE, since the user's keyboard has no other key for it.
    const isOwn = (has(pad?.more) || pad?.grows && exists) &&
      (key !== " " || first?.key !== "FIRE");
    if (first && !has(pad?.buttons) && !isOwn) return [first.key];
  }
  // Letters go by name, so that Caps Lock on the user's keyboard changes nothing.
  return exists ? [name] : key.length === 1 ? spec.chordFor(key) : undefined;
}

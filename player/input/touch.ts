import type { Player } from "../player.ts";

const HAPTIC_MS = 8;
const PRESSABLE = "[data-key], [data-pad] [data-with]";

/**
 * Makes every `[data-key]` inside a `[data-pad]` press that key. `data-with` lists other keys to
 * hold with it, such as a latched SHIFT. A diagonal has only `data-with`, which lists its two
 * directions.
 */
export function listenToPad(player: Player): void {
  const { root, input } = player;
  /**
   * The pointers that are down on the pad. Each maps to the element that it first touched, or to
   * null if it may not slide to other keys.
   */
  const pointers = new Map<number, Element | null>();
  const padOf = ({ target }: Event): Element | null => (target as Element).closest("[data-pad]");

  const keysAt = (element: Element | null): string[] => {
    const { key, with: others } = element?.closest<HTMLElement>(PRESSABLE)?.dataset ?? {};
    return [...others?.split(" ") ?? [], ...key ? [key] : []];
  };
  const press = (pointerId: number, element: Element | null): void => {
    if (input.hold(pointerId, keysAt(element)) && player.preferences.haptics) {
      // Before the first tap ends, browsers refuse to vibrate and log an error.
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(HAPTIC_MS);
    }
  };
  const lift = ({ pointerId }: PointerEvent): void => {
    if (pointers.delete(pointerId)) input.release(pointerId);
  };

  root.addEventListener("pointerdown", (event) => {
    const pad = padOf(event);
    if (!pad || event.button !== 0) return;
    // A thumb that rolls on a keyboard must not type the next letter too.
    const slides = pad.getAttribute("data-pad") === "slide";
    pointers.set(event.pointerId, slides ? event.target as Element : null);
    press(event.pointerId, event.target as Element);
  });
  addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    // When the game changes its pad under a finger, the new key there has not been pressed.
    if (!pointers.get(pointerId)?.isConnected) return;
    // A touch's events all target its first element, so the element under it has to be looked up.
    // Over a gap the touch keeps its key, or a wobble at the edge would count as a second tap.
    const element = document.elementFromPoint(clientX, clientY);
    const inGap = element?.closest("[data-pad]") && !element.closest(`${PRESSABLE}, [data-rest]`);
    if (!inGap) press(pointerId, element);
  });
  addEventListener("pointerup", lift);
  addEventListener("pointercancel", lift);

  // Keyboards and screen readers click without a pointer.
  root.addEventListener("click", (event) => {
    if (event.detail === 0 && padOf(event)) input.tap(keysAt(event.target as Element));
  });
  for (const type of ["touchstart", "mousedown", "contextmenu"]) {
    root.addEventListener(type, (event) => padOf(event) && event.preventDefault(), {
      passive: false,
    });
  }
}

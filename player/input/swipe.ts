import { directionOf } from "../../emu/keys.ts";
import type { Player } from "../player.ts";

const SWIPE_PX = 24;
/** A finger that stays down this long after a swipe keeps walking. A flick is one step. */
const HOLD_AFTER_MS = 300;

/** Steers by swiping on the screen, when the user has chosen that. */
export function listenToSwipes(player: Player): void {
  const screen = player.root.querySelector<HTMLElement>("[data-screen]")!;
  let anchor: { id: number; x: number; y: number; key?: string } | undefined;
  let holdTimer: ReturnType<typeof setTimeout> | undefined;

  const letGo = (): void => {
    clearTimeout(holdTimer);
    player.input.release("swipe");
  };
  screen.addEventListener("pointerdown", ({ pointerId: id, clientX: x, clientY: y }) => {
    if (player.preferences.swipe) anchor = { id, x, y };
  });
  addEventListener("pointermove", ({ pointerId: id, clientX: x, clientY: y }) => {
    if (anchor?.id !== id || Math.hypot(x - anchor.x, y - anchor.y) < SWIPE_PX) return;
    const key = player.pad?.directions?.[directionOf(x - anchor.x, y - anchor.y)];
    if (key && key !== anchor.key) {
      letGo();
      player.input.tap([key]);
      holdTimer = setTimeout(() => player.input.hold("swipe", [key]), HOLD_AFTER_MS);
    }
    anchor = { id, x, y, key };
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    addEventListener(type, ({ pointerId }) => {
      if (anchor?.id !== pointerId) return;
      anchor = undefined;
      letGo();
    });
  }
}

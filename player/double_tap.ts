/** How soon and how near a second tap must be to count as part of the same gesture. */
export const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;

/**
 * Ignores the second tap of a double tap if the first tap removed its button, since the second
 * would land on whichever control took the button's place.
 */
export function guardDoubleTaps(root: HTMLElement): void {
  let last: { x: number; y: number; timeStamp: number; button: Element | null } | undefined;
  let isDropped = false;

  root.addEventListener("pointerdown", (event) => {
    const { x, y, timeStamp } = event;
    isDropped = last?.button?.isConnected === false && timeStamp - last.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PX;
    if (isDropped) event.stopImmediatePropagation();
    else last = { x, y, timeStamp, button: (event.target as Element).closest("button") };
  }, true);
  root.addEventListener("click", (event) => {
    if (!isDropped || event.detail === 0) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, true);
}

/** How soon and how near a second tap must be to count as part of the same gesture. */
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;

/** Drops the second half of a double tap if the first half has put another control under it. */
export function guardDoubleTaps(root: HTMLElement): void {
  let last:
    | { x: number; y: number; timeStamp: number; control: Element; words: string }
    | undefined;
  let isDropped = false;

  root.addEventListener("pointerdown", (event) => {
    const { x, y, timeStamp } = event;
    const control = (event.target as Element).closest("button, a");
    isDropped = last !== undefined && timeStamp - last.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PX && control?.textContent !== last.words &&
      // A thumb may go straight on to the next key, and a tool may be switched on and off again.
      (!last.control.isConnected || control === last.control && control.matches("[data-key]"));
    if (isDropped) event.stopImmediatePropagation();
    else last = control ? { x, y, timeStamp, control, words: control.textContent } : undefined;
  }, true);
  root.addEventListener("click", (event) => {
    if (!isDropped || event.detail === 0) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, true);
}

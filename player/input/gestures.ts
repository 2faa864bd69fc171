const FOR_PLAYING = "[data-player], [data-press], a.try";
const FOR_READING = ".spine, [data-now]";
/**
 * A touch counts as a user activation when it ends, and browsers differ over which event marks
 * that.
 */
const ACTIVATING = ["pointerup", "touchend", "click", "keydown"];

/**
 * Reports each gesture that plays the game, and whether the browser counts it as the user
 * activation that sound and the wake lock need. On iOS a swipe does not count.
 */
export function onGesture(report: (isActivation: boolean) => void): void {
  const listener = (event: Event): void => {
    // The event's path includes the pressed element, even if the press has removed it from the
    // page.
    const isWithin = (selector: string): boolean =>
      event.composedPath().some((each) => each instanceof Element && each.matches(selector));
    if (!isWithin(FOR_PLAYING) || isWithin(FOR_READING)) return;
    if (navigator.userActivation?.isActive !== false) report(true);
    else if (event.type === "touchend") report(false);
  };
  for (const type of ACTIVATING) addEventListener(type, listener);
}

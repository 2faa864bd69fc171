/**
 * Remembers the reader's place by element, not by pixels, since turning a phone reflows the text.
 */

import { pageScroller } from "./pwa/framed.ts";

const BLOCKS = ".manual > :not(section), .manual > section > *";

/** Returns a function that scrolls back to the line that is now at the top of the manual's view. */
export function markReadingPlace(): () => void {
  const block = [...document.querySelectorAll(BLOCKS)]
    .findLast((each) => each.clientHeight > 0 && distanceInto(each) >= 0) ??
    document.querySelector(BLOCKS)!;
  // A place above the first block counts as the manual's start, or returning would stop short of it.
  const share = Math.max(distanceInto(block), 0) / block.clientHeight;
  return () => pageScroller().scrollBy(0, share * block.clientHeight - distanceInto(block));
}

/**
 * How many pixels of a block have scrolled past the top of the readable area. That area starts
 * below the picture while the picture is pinned to the top of the window.
 */
function distanceInto(block: Element): number {
  const covered = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;
  return covered - block.getBoundingClientRect().top;
}

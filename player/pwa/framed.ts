/**
 * A host may frame the page with `scrolling="no"`, which the page can neither see nor override. So
 * in any frame the body scrolls in place of the window. base.css has the rules for that.
 */

export function markIfFramed(): void {
  document.documentElement.toggleAttribute("data-framed", self !== top);
}

/** The element whose `scrollTop` is the reader's place in the page. */
export function pageScroller(): HTMLElement {
  return self === top ? document.documentElement : document.body;
}

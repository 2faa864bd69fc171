/** Shortens a section of the manual to the few lines that fit between the picture and the pad. */

import type { Direction, Pad } from "./run/game.ts";

/** The parts of a section that can be read at a glance in a small space. */
const PROSE = ":scope > :is(p, ul, ol, blockquote, .table), :scope > .machine-text p";
const ARROWS: Record<Direction, string> = { up: "↑", down: "↓", left: "←", right: "→" };
const SENTENCE_END = /[.!?]["”)]?(?=\s|$)/g;

/** Copies a section's text, or one `page` of its story. Keys are named as they are on `pad`. */
export function excerptOf(section: Element, page?: number, pad?: Pad): Element[] {
  const storyPage = page && section.querySelectorAll(".machine-text > div")[page - 1];
  return [...storyPage ? storyPage.children : section.querySelectorAll(PROSE)]
    // The pad is just below, so a table of keys would only repeat it.
    .filter((part) => !(pad && isTableOfKeys(part)))
    .map((part) => inertCopy(part, matchMedia("(pointer: coarse)").matches ? pad : undefined))
    .filter((part) => part.textContent.trim());
}

function isTableOfKeys(part: Element): boolean {
  const rows = [...part.querySelectorAll("tbody tr")];
  return rows.length > 0 && rows.every((row) => row.querySelector(".keycap"));
}

/**
 * Copies text with its links and buttons made plain, so that a stray tap near the pad does nothing.
 */
function inertCopy(part: Element, touchPad: Pad | undefined): Element {
  const copy = part.cloneNode(true) as Element;
  copy.removeAttribute("tabindex");
  for (const unwanted of copy.querySelectorAll(".try, img")) unwanted.remove();
  for (const control of copy.querySelectorAll<HTMLElement>("a, button")) {
    const onPad = touchPad && !control.dataset.with && nameOnPad(touchPad, control.dataset.press);
    const words = document.createElement(onPad ? "kbd" : "span");
    words.append(...onPad ? [onPad] : control.childNodes);
    control.replaceWith(words);
  }
  return copy;
}

function nameOnPad({ directions = {}, buttons }: Pad, key?: string): string | undefined {
  const direction = Object.entries(directions).find(([, each]) => each === key)?.[0] as Direction;
  return ARROWS[direction] ?? buttons.find((button) => button.key === key)?.label;
}

/**
 * Cuts the text in a box after the last paragraph, list item or table that fits. If none fits, it
 * cuts after the last table row or sentence that fits. If not even one sentence fits, the text
 * stays whole and scrolls.
 */
export function cutToFit(box: Element): void {
  if (box.scrollHeight <= box.clientHeight) return;
  const { bottom } = box.getBoundingClientRect();
  const overflow = new Range();
  overflow.selectNodeContents(box);
  // The text never ends at a colon, since what the colon introduces would be missing.
  const lastFitting = (selector: string): Element | undefined =>
    [...box.querySelectorAll(selector)].findLast((block) =>
      block.getBoundingClientRect().bottom <= bottom && !block.textContent.endsWith(":")
    );
  const lastBlock = lastFitting("p, li, .table") ?? lastFitting("tbody tr");
  if (lastBlock) overflow.setStartAfter(lastBlock);
  else {
    const stop = sentenceEndsIn(box).findLast((end) => end.getBoundingClientRect().bottom < bottom);
    if (!stop) return;
    overflow.setStart(stop.endContainer, stop.endOffset);
  }
  overflow.deleteContents();
}

function sentenceEndsIn(box: Element): Range[] {
  const ends: Range[] = [];
  const texts = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode());) {
    for (const { index, 0: mark } of text.textContent!.matchAll(SENTENCE_END)) {
      const end = new Range();
      end.setStart(text, index);
      end.setEnd(text, index + mark.length);
      ends.push(end);
    }
  }
  return ends;
}

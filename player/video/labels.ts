import type { Rectangle } from "../../emu/machine.ts";
import type { Player } from "../player.ts";
import type { OverlayItem } from "../run/game.ts";
import { Overlay, type Placed } from "../run/overlay.ts";
import type { Run } from "../run/run.ts";

interface Label {
  item: OverlayItem;
  shape?: HTMLElement;
  words?: HTMLElement;
  shown?: Placed;
}

/** Words with less than this fraction in view count as cut off. */
const LEAST_WORDS_IN_VIEW = 0.97;

/** Draws a game's overlay, in step with the picture. The page is touched only when an item changes. */
export class Labels {
  readonly #layer = document.createElement("div");
  /** Marks the words that the edge of a close-up cuts through, so that the styles can hide them. */
  readonly #edgeWatcher: IntersectionObserver;
  #overlay: Overlay | undefined;
  #view: Rectangle | undefined;
  #labels: Label[] = [];

  constructor(readonly player: Player) {
    this.#layer.className = "labels";
    // The labels are hidden from screen readers, which get the same information from the hint.
    this.#layer.ariaHidden = "true";
    player.root.querySelector("[data-screen]")!.append(this.#layer);
    this.#edgeWatcher = new IntersectionObserver((entries) => {
      for (const { target, intersectionRatio } of entries) {
        target.toggleAttribute("data-cut", intersectionRatio < LEAST_WORDS_IN_VIEW);
      }
    }, { root: player.root.querySelector(".stage"), threshold: LEAST_WORDS_IN_VIEW });
  }

  /** Call after each picture. */
  show(run: Run): void {
    const { view } = this.player.display!;
    if (this.#overlay?.run !== run || this.#view !== view) {
      this.#view = view;
      this.#overlay = new Overlay(run);
      this.#labels = this.#overlay.items.map((item) => labelFor(item, view));
      const elements = this.#labels.flatMap(({ shape, words }) => [shape ?? [], words ?? []]);
      this.#layer.replaceChildren(...elements.flat());
      this.#edgeWatcher.disconnect();
      for (const { words } of this.#labels) if (words) this.#edgeWatcher.observe(words);
    }
    for (const label of this.#labels) {
      const { shape, words, shown } = label;
      const placed = label.shown = this.#overlay.place(label.item);
      if (placed?.x === shown?.x && placed?.y === shown?.y && placed?.text === shown?.text) {
        continue;
      }
      for (const element of [shape, words]) element?.toggleAttribute("hidden", !placed);
      if (!placed) continue;
      const [x, y] = inLayer(placed.x - view.x, placed.y - view.y, view);
      if (shape) shape.style.translate = `${x} ${y}`;
      if (!words) continue;
      words.style.setProperty("--x", x);
      words.style.setProperty("--y", y);
      if (placed.text !== shown?.text) words.textContent = placed.text;
    }
  }
}

/** Converts lengths in the picture's pixels to CSS lengths that scale with the layer. */
function inLayer(across: number, down: number, view: Rectangle): [string, string] {
  return [`${100 * across / view.width}cqw`, `${100 * down / view.height}cqh`];
}

function labelFor(item: OverlayItem, view: Rectangle): Label {
  const { shape, text, textAt = "centre", colour = "", x, y } = item;
  const [width, height] = inLayer(item.width ?? 0, item.height ?? 0, view);
  const part = (tag: string, data: DOMStringMap): HTMLElement => {
    const element = document.createElement(tag);
    element.hidden = true;
    Object.assign(element.dataset, data);
    element.style.color = colour;
    element.style.setProperty("--w", width);
    element.style.setProperty("--h", height);
    element.toggleAttribute("data-moves", typeof x !== "number" || typeof y !== "number");
    return element;
  };
  return {
    item,
    shape: shape && part("div", { shape }),
    words: text ? part("span", { textAt }) : undefined,
  };
}

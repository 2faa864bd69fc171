/**
 * Decides how much of the picture is shown: whether to include the border, and whether to zoom in
 * on the game's close-up.
 */

import type { Player } from "../player.ts";
import { allHold } from "../run/conditions.ts";
import { pixelOf } from "../run/overlay.ts";
import type { Run } from "../run/run.ts";
import { viewInUse } from "./border.ts";
import { isFullWindow } from "./full_window.ts";

const BORDER_CHECK_MS = 400;
/** The border is cropped again only after this long unused, so that the picture does not jump. */
const BORDER_LINGER_MS = 5000;

export class Framing {
  #checkedAtMs = -Infinity;
  #usedAtMs = 0;

  constructor(readonly player: Player) {
    isFullWindow.subscribe(() => player.run && this.#updateCloseUp(player.run));
  }

  /** Call after each picture. */
  update(run: Run): void {
    this.#updateCloseUp(run);
    const nowMs = performance.now();
    const isDue = nowMs - this.#checkedAtMs >= BORDER_CHECK_MS || this.player.pauses.size > 0;
    if (!isDue) return;
    this.#checkedAtMs = nowMs;
    const { spec, view } = this.player.display!;
    const wanted = viewInUse(spec, run.machine.picture.pixels);
    const grows = wanted.width > view.width || wanted.height > view.height;
    const isSame = wanted.width === view.width && wanted.height === view.height;
    if (grows || isSame) this.#usedAtMs = nowMs;
    if (grows || nowMs - this.#usedAtMs > BORDER_LINGER_MS) this.player.reframe(wanted);
  }

  /**
   * Updates the close-up. CSS does the enlarging, from positions given as fractions of the
   * picture's width.
   */
  #updateCloseUp(run: Run): void {
    const { root, display } = this.player;
    const { closeUp } = run.cartridge.game;
    const isClose = isFullWindow.peek() && closeUp && allHold(closeUp.when ?? {}, run);
    root.toggleAttribute("data-close-up", Boolean(isClose));
    if (!isClose) return;
    const { view, canvas } = display!;
    const shares = closeUp.follow.map((place) => (pixelOf(place, run) - view.x) / view.width);
    const { style } = canvas.parentElement!;
    root.style.setProperty("--zoom", String(Math.max(view.width / closeUp.width, 1)));
    style.setProperty("--subject", String(shares[0]));
    style.setProperty("--middle", String((Math.min(...shares) + Math.max(...shares)) / 2));
  }
}

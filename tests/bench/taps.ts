/** A steady thumb, for the rows that measure play. */

import type { Locator, Page } from "playwright-core";
import type { BenchGame } from "./games.ts";
import type { Phone } from "./phone.ts";

export const TAP_EVERY_MS = 500;
const HOLD_MS = 80;

export type Tapper = (count: number) => Promise<void>;

export async function enterGame({ page }: Phone, siteUrl: string, game: BenchGame): Promise<void> {
  await page.goto(siteUrl + game.path + game.fragment);
  await page.locator("[data-offline=ready]").waitFor({ state: "attached" });
  await keepMatch(page);
  for (const key of game.opening) {
    await page.waitForTimeout(2500);
    await page.locator(`[data-key="${key}"]`).tap();
  }
  await page.waitForTimeout(5000);
}

/** Answers the choice of match, if there is one, with the game's own defaults. */
export async function keepMatch(page: Page): Promise<void> {
  const twoPlayers = page.getByRole("button", { name: "Two players" });
  if (await twoPlayers.count()) await twoPlayers.tap();
}

export function padTapper(phone: Phone, keys: string[]): Promise<Tapper> {
  return tapper(phone, keys.map((key) => phone.page.locator(`[data-key="${key}"]`)));
}

/** Raw touches, since finding elements would be charged to the renderer. */
export async function tapper({ page, cdp }: Phone, keys: Locator[]): Promise<Tapper> {
  const boxes = await Promise.all(keys.map((key) => key.boundingBox()));
  let taps = 0;
  return async (count) => {
    for (let startMs = performance.now(); count-- > 0; startMs += TAP_EVERY_MS) {
      const { x, y, width, height } = boxes[taps++ % boxes.length]!;
      const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
      await cdp.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
      await page.waitForTimeout(HOLD_MS);
      await cdp.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await page.waitForTimeout(Math.max(startMs + TAP_EVERY_MS - performance.now(), 0));
    }
  };
}

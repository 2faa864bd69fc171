/** How long a first visit takes to be ready offline, and whether saving the site delays a game. */

import { GAMES } from "./games.ts";
import { markMs, withPhone } from "./phone.ts";
import { median, repeat, report } from "./report.ts";
import { serveCounting } from "./server.ts";
import { SlowLink } from "./slow_link.ts";

/** Saving has begun by then, and is far from done. */
const LOOKING_MS = 2000;

export async function benchPrecache(site: string): Promise<void> {
  const { name, path } = GAMES[1];
  const server = await serveCounting(site, { link: new SlowLink() });
  const visits = await repeat(3, () =>
    withPhone(false, async ({ page }) => {
      server.sent.length = 0;
      await page.goto(server.url + path, { waitUntil: "commit" });
      await page.locator("[data-offline=ready]").waitFor({ timeout: 60_000 });
      const readyMs = await page.evaluate(() => performance.now());
      return { readyMs, playableMs: await markMs(page, "playable") };
    }));
  report({
    measure: `${name}: cold link to "Ready offline"`,
    value: median(visits.map(({ readyMs }) => readyMs)) / 1000,
    unit: "s",
  });
  report({ measure: "Until then: requests", value: server.sent.length, unit: "" });
  report({
    measure: "Until then: gzip",
    value: server.sent.reduce((sum, bytes) => sum + bytes) / 1000,
    unit: "kB",
  });

  const fromHome = await repeat(3, () =>
    withPhone(false, async ({ page }) => {
      await page.goto(server.url, { waitUntil: "commit" });
      await page.waitForTimeout(LOOKING_MS);
      await page.goto(server.url + path, { waitUntil: "commit" });
      await page.waitForTimeout(1500);
      return await markMs(page, "playable");
    }));
  await server.close();
  report({
    measure: `${name}: cold link to playable, slowed at the server`,
    value: median(visits.map(({ playableMs }) => playableMs)),
    unit: "ms",
  });
  report({
    measure: "The same, while the site is being saved",
    value: median(fromHome),
    unit: "ms",
  });
}

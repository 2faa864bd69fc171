/** How long the explorer takes over CPC discs: on `play/`, and in `inlay new`. */

import { execFileSync } from "node:child_process";
import { basename, join } from "node:path";
import process from "node:process";
import type { Page } from "playwright-core";
import { ownPath } from "../../site/root.ts";
import { onHost, withPhone } from "./phone.ts";
import { median, report } from "./report.ts";
import { serveCounting } from "./server.ts";

interface Search {
  /** From the picker's change until the pad has its directions, or until the search ends. */
  padMs: number;
  endMs: number;
  /** The longest wait between two of the browser's frames, once the game was running. */
  longestGapMs: number;
}

async function searchOn(page: Page, disc: string): Promise<Search> {
  const timing = onHost(page, ({ player }) =>
    new Promise<Search>((resolve) => {
      let [began, last, padMs, longestGapMs] = [0, 0, 0, 0];
      addEventListener("change", () => began ||= performance.now(), { capture: true });
      const look = (): void => {
        const now = performance.now();
        const isSearching = document.body.textContent!.includes("Finding its keys");
        if (began && player.pad?.directions) padMs ||= now - began;
        if (last) longestGapMs = Math.max(longestGapMs, now - last);
        if (last && !isSearching) {
          return resolve({ padMs: padMs || now - began, endMs: now - began, longestGapMs });
        }
        if (isSearching) last = now;
        requestAnimationFrame(look);
      };
      look();
    }));
  await page.getByLabel("Open a file").setInputFiles(disc);
  return timing;
}

/** The shell reports the processor time of its children, with all of their threads. */
function secondsOfNew(disc: string, games: string): number {
  const command = [
    process.execPath,
    "run",
    "-A",
    ownPath("main.ts"),
    "new",
    disc,
    "--games",
    games,
  ];
  const times = execFileSync("sh", ["-c", '"$@" >/dev/null; times', "sh", ...command], {
    encoding: "utf8",
  });
  return [...times.matchAll(/(\d+)m([\d.]+)s/g)]
    .reduce((sum, [, minutes, seconds]) => sum + 60 * Number(minutes) + Number(seconds), 0);
}

/** Each disc must start one program without asking which. */
export async function benchPads(site: string, scratch: string, discs: string[]): Promise<void> {
  const server = await serveCounting(site);
  const searches: Search[] = [];
  for (const disc of discs) {
    searches.push(
      await withPhone(false, async ({ page }) => {
        await page.goto(`${server.url}play/`);
        await page.locator("[data-offline=ready]").waitFor();
        return searchOn(page, disc);
      }),
    );
  }
  await server.close();
  const rows = (measure: string, values: number[], unit: string, atMost?: number): void => {
    report({ measure: `${measure}, median disc`, value: median(values), unit, atMost });
    report({ measure: `${measure}, slowest disc`, value: Math.max(...values), unit, atMost });
  };
  rows("play/: a CPC disc's pad", searches.map(({ padMs }) => padMs / 1000), "s", 2);
  rows("play/: the end of the search", searches.map(({ endMs }) => endMs / 1000), "s");
  rows("play/: longest frame meanwhile", searches.map(({ longestGapMs }) => longestGapMs), "ms");
  const seconds = discs.map((disc) => secondsOfNew(disc, join(scratch, `pads-${basename(disc)}`)));
  rows("inlay new: CPU for a CPC disc", seconds, "s", 2);
}

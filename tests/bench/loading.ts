/** From a cold link to playable and complete, for our pages and for a peer's. */

import { resolve } from "node:path";
import { decode } from "fast-png";
import { encodeReplay, replayOf } from "../../player/links/replay.ts";
import { startRun } from "../../site/folder/scene.ts";
import { ownGame, playAtRandom } from "../support/random_play.ts";
import { markMs, type Phone, rendererMsPerSecond, withPhone } from "./phone.ts";
import { median, repeat, report } from "./report.ts";
import { type CountingServer, serveCounting } from "./server.ts";
import { GAMES } from "./games.ts";

const SETTLE_MS = 4000;

const OWN_FILES = {
  name: "play/",
  path: "play/",
  kilobytes: 120,
  playableMs: 1000,
  completeMs: 1000,
  paintMs: undefined,
};

function reportMs(measure: string, value: number, atMost?: number): void {
  report({ measure, value, unit: "ms", atMost });
}

/** Visits a page three times, and returns a function that gives the median of each measure. */
async function coldVisits(
  server: CountingServer,
  path: string,
): Promise<(field: keyof ColdVisit) => number> {
  const runs = await repeat(3, () => withPhone(true, (phone) => coldVisit(phone, server, path)));
  return (field) => median(runs.map((run) => run[field]));
}

/** These figures have no budget, since the peers are measured with gzip. */
export async function benchBrotli(site: string): Promise<void> {
  const server = await serveCounting(site, { brotli: true });
  for (const { name, path } of [...GAMES, OWN_FILES]) {
    const middle = await coldVisits(server, path);
    reportMs(`${name}, with Brotli: cold link to playable`, middle("playableMs"));
    reportMs(`${name}, with Brotli: cold link to complete`, middle("completeMs"));
    report({
      measure: `${name}: Brotli until complete`,
      value: middle("bytes") / 1000,
      unit: "kB",
    });
  }
  await server.close();
}

/** `peerMs` is the CPC's peer's time in this run. The CPC and the SAM aim at half of it. */
export async function benchLoading(site: string, peerMs?: number): Promise<void> {
  const server = await serveCounting(site);
  const cold = (path: string): ReturnType<typeof coldVisits> => coldVisits(server, path);
  for (const { name, path, kilobytes, playableMs, completeMs, paintMs } of [...GAMES, OWN_FILES]) {
    const middle = await cold(path);
    const hasPeer = peerMs && ["CPC", "SAM"].includes(name);
    reportMs(`${name}: manual painted`, middle("paintMs"), paintMs);
    reportMs(
      `${name}: cold link to playable`,
      middle("playableMs"),
      hasPeer ? Math.round(peerMs / 2) : playableMs,
    );
    reportMs(`${name}: cold link to complete`, middle("completeMs"), completeMs);
    report({
      measure: `${name}: gzip until complete`,
      value: middle("bytes") / 1000,
      unit: "kB",
      atMost: kilobytes,
    });
  }
  for (const { name, path, slug } of GAMES.slice(1)) {
    for (const [kind, fragment] of Object.entries(await linksTo(slug))) {
      reportMs(
        `${name}: ${kind}, cold, to playable`,
        (await cold(path + fragment))("playableMs"),
        1000,
      );
    }
  }
  await withPhone(false, async ({ page }) => {
    await page.goto(server.url);
    await page.locator("[data-offline=ready]").waitFor();
    await server.close();
    for (const { name, path } of GAMES) {
      const times = await repeat(3, async () => {
        await page.goto(server.url);
        await page.goto(server.url + path);
        return markMs(page, "complete");
      });
      report({
        measure: `${name}: installed, offline, to complete`,
        value: median(times),
        unit: "ms",
        atMost: 200,
      });
    }
  });
}

async function linksTo(slug: string): Promise<Record<string, string>> {
  const run = playAtRandom(startRun(await ownGame(slug), { seed: 1 }), 6000);
  return {
    "a challenge": "#s.seed=77&beat=450",
    "a challenge on the first edition": "#v=1&s.seed=77&beat=450",
    "a replay": `#replay=${encodeReplay(replayOf(run))}`,
  };
}

interface ColdVisit {
  bytes: number;
  paintMs: number;
  playableMs: number;
  completeMs: number;
}

async function coldVisit(
  { page }: Phone,
  server: CountingServer,
  path: string,
): Promise<ColdVisit> {
  await page.goto(server.url + path, { waitUntil: "commit" });
  // Watching the page as it loads would take processor time from it.
  await page.waitForTimeout(1500);
  const [playableMs, completeMs] = [await markMs(page, "playable"), await markMs(page, "complete")];
  const requested = await page.evaluate(
    (until) =>
      performance.getEntriesByType("resource").filter(({ startTime }) => startTime < until).map((
        { name },
      ) => name),
    completeMs,
  );
  const paths = [server.url + path, ...requested].map((url) => new URL(url).pathname);
  const bytes = paths.reduce((sum, each) => sum + (server.sizes.get(each) ?? 0), 0);
  return { bytes, playableMs, completeMs, paintMs: await markMs(page, "first-contentful-paint") };
}

/** A peer sets no mark, so it is usable at the first frame that looks like its settled screen. */
export async function benchPeer(name: string, dir: string, path: string): Promise<number> {
  const server = await serveCounting(resolve(dir));
  const runs = await repeat(
    3,
    () => withPhone(true, (phone) => peerVisit(phone, server.url + path)),
  );
  await server.close();
  const bytes = [...server.sizes.values()].reduce((sum, size) => sum + size, 0);
  const usableMs = median(runs.map(([ms]) => ms));
  report({ measure: `${name}: gzip`, value: bytes / 1000, unit: "kB" });
  reportMs(`${name}: cold link to usable`, usableMs);
  report({
    measure: `${name}: renderer CPU`,
    value: median(runs.map(([, cpu]) => cpu)),
    unit: "ms/s",
  });
  return usableMs;
}

async function peerVisit(phone: Phone, url: string): Promise<[usableMs: number, cpu: number]> {
  const { page, cdp } = phone;
  const frames: { atMs: number; png: string }[] = [];
  cdp.on("Page.screencastFrame", ({ data, metadata, sessionId }) => {
    frames.push({ atMs: metadata.timestamp! * 1000, png: data });
    cdp.send("Page.screencastFrameAck", { sessionId }).catch(() => {});
  });
  await cdp.send("Page.startScreencast", { format: "png", maxWidth: 200, maxHeight: 440 });
  await page.goto(url, { waitUntil: "networkidle", timeout: 60_000 });
  await page.waitForTimeout(SETTLE_MS);
  await cdp.send("Page.stopScreencast");
  const cpu = await rendererMsPerSecond(phone, () => page.waitForTimeout(SETTLE_MS));
  const settled = pixelsOf(frames.at(-1)!.png);
  const usable = frames.find(({ png }) => differingShare(pixelsOf(png), settled) < SETTLED_SHARE)!;
  return [usable.atMs - await page.evaluate(() => performance.timeOrigin), cpu];
}

/** Leaves room for a cursor or a small animation. */
const SETTLED_SHARE = 0.004;

function pixelsOf(png: string): ArrayLike<number> {
  return decode(Uint8Array.fromBase64(png)).data;
}

function differingShare(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let differing = 0;
  for (let at = 0; at < b.length; at++) if (!(Math.abs(a[at] - b[at]) < 24)) differing++;
  return differing / b.length;
}

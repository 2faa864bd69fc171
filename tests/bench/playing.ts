/** How quickly play answers, through the page. */

import type { Page } from "playwright-core";
import { type BenchGame, GAMES } from "./games.ts";
import { markMs, onHost, type Phone, withPhone } from "./phone.ts";
import { median, repeat, report } from "./report.ts";
import { serveCounting } from "./server.ts";
import { enterGame, keepMatch, padTapper } from "./taps.ts";

const SLOWDOWN = 4;

export async function benchPlaying(site: string): Promise<void> {
  const server = await serveCounting(site);
  for (const game of GAMES) {
    await withPhone(false, async (phone) => {
      await enterGame(phone, server.url, game);
      await benchLatency(phone, game);
      await benchSlowPhone(phone, game);
      await benchSaving(phone.page, game);
    });
  }
  await withPhone(false, benchEmptyPage);
  const waits = await repeat(3, () => withPhone(false, (phone) => mazeWaitMs(phone, server.url)));
  report({
    measure: "CPC: wait for a Volt Maze level",
    value: median(waits),
    unit: "ms",
    atMost: 500,
  });
  await server.close();
}

async function benchLatency(phone: Phone, { name, moves }: BenchGame): Promise<void> {
  await onHost(phone.page, ({ player }) => {
    const run = player.run!;
    const { setKey } = run;
    let touchedMs = 0;
    addEventListener("pointerdown", ({ timeStamp }) => touchedMs = timeStamp, true);
    run.setKey = (key, down) => {
      setKey.call(run, key, down);
      // By then the frame that saw the key has been run and drawn.
      if (down) queueMicrotask(() => performance.measure("touch", { start: touchedMs }));
    };
  });
  await (await padTapper(phone, moves))(7);
  const delays = await phone.page.evaluate(() =>
    performance.getEntriesByName("touch").map(({ duration }) => duration)
  );
  report({
    measure: `${name}: touch to the drawn frame that saw it`,
    value: median(delays),
    unit: "ms",
    atMost: 16.7,
  });
}

async function benchSlowPhone(phone: Phone, { name, moves }: BenchGame): Promise<void> {
  const { page, cdp } = phone;
  await onHost(page, ({ session }) => session.restart());
  await keepMatch(page);
  await cdp.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  await page.waitForTimeout(2000);
  const watching = onHost(page, async ({ player }) => {
    const run = player.run!;
    let [longestTaskMs, longestGapMs, lastMs, frames] = [0, 0, performance.now(), 0];
    new PerformanceObserver((tasks) => {
      for (const { duration } of tasks.getEntries()) {
        longestTaskMs = Math.max(longestTaskMs, duration);
      }
    }).observe({ type: "longtask" });
    const { runFrame } = run;
    run.runFrame = (outputs) => {
      if (run.cue?.pace !== "fast") frames++;
      longestGapMs = Math.max(longestGapMs, performance.now() - lastMs);
      lastMs = performance.now();
      runFrame.call(run, outputs);
    };
    await new Promise((done) => setTimeout(done, 12_000));
    return { longestTaskMs, longestGapMs, speed: frames / 12 / run.machine.spec.framesPerSecond };
  });
  for (const key of GAMES.find((game) => game.name === name)!.opening) {
    await (await padTapper(phone, [key]))(1);
    await page.waitForTimeout(1500);
  }
  await (await padTapper(phone, moves))(8);
  const { longestTaskMs, longestGapMs, speed } = await watching;
  await cdp.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  const slowed = `${name}, CPU slowed ${SLOWDOWN} times`;
  report({ measure: `${slowed}: speed, counting waits as lost`, value: speed * 100, unit: "%" });
  report({
    measure: `${slowed}: longest task over 50 ms`,
    value: longestTaskMs,
    unit: "ms",
    atMost: 0,
  });
  report({
    measure: `${slowed}: longest gap in sound's supply`,
    value: longestGapMs,
    unit: "ms",
    atMost: 70,
  });
}

/** Chromium's CPU throttle sometimes holds up a timer by itself. This shows by how much. */
async function benchEmptyPage({ page, cdp }: Phone): Promise<void> {
  await cdp.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  const longestGapMs = await page.evaluate(async () => {
    let longestMs = 0;
    for (let tick = 0; tick < 1000; tick++) {
      const fromMs = performance.now();
      await new Promise((done) => setTimeout(done, 40));
      longestMs = Math.max(longestMs, performance.now() - fromMs);
    }
    return longestMs;
  });
  report({
    measure: `An empty page, CPU slowed ${SLOWDOWN} times: longest 40 ms timer`,
    value: longestGapMs,
    unit: "ms",
  });
}

async function benchSaving(page: Page, { name }: BenchGame): Promise<void> {
  const [saveMs, rewindMs] = await onHost(page, async ({ session }) => {
    session.round.value!.run.runFrame({ picture: false, sound: false });
    const began = performance.now();
    await session.saveNow();
    const saved = performance.now();
    for (let step = 0; step < 20; step++) session.round.value!.rewind!.back(6);
    return [saved - began, (performance.now() - saved) / 20];
  });
  report({ measure: `${name}: a save, until stored`, value: saveMs, unit: "ms" });
  report({ measure: `${name}: a step of rewind`, value: rewindMs, unit: "ms" });
}

/** The first level, when the interpreter is coldest. */
async function mazeWaitMs({ page }: Phone, siteUrl: string): Promise<number> {
  await page.goto(siteUrl + GAMES[1].path);
  await markMs(page, "playable");
  await page.waitForTimeout(4000);
  const waiting = onHost(page, async ({ status }) => {
    const paceBecomes = (fast: boolean): Promise<number> =>
      new Promise((done) =>
        status.cue.subscribe((cue) => (cue?.pace === "fast") === fast && done(performance.now()))
      );
    const began = await paceBecomes(true);
    return await paceBecomes(false) - began;
  });
  await page.locator('[data-key="SPACE"]').tap();
  return waiting;
}

/**
 * `deno task soak [MINUTES] [SEED]`: random play on each game through the real page, with rewind
 * and saving on and the clock hurried. Exits 1 if a game goes wrong or the heap outgrows its budget.
 */

import assert from "node:assert/strict";
import { serveFolder } from "../../site/dev/serve.ts";
import { launchChromium } from "../support/browser.ts";
import {
  button,
  centreOf,
  CPC,
  live,
  ownSite,
  PHONE,
  SAM,
  until,
  VIP,
  withHost,
} from "../support/pages.ts";
import { faultIn, makeMonkey } from "./monkey.ts";

const HEAP_BUDGET_MB = 50;
const REPORTS = 6;
/** Each stretch of play ends with a rewind. */
const STRETCH_MINUTES = 2;

/** Runs in the page. While `hurry.onTick` is set, ticks come at once and each moves the clock on. */
function installHurriedClock() {
  const TICK_MS = 50;
  const hurry = globalThis.hurry = { onTick: undefined };
  const realNow = performance.now.bind(performance);
  const { requestAnimationFrame, setTimeout, clearTimeout } = globalThis;
  const channel = new MessageChannel();
  const waiting = new Set();
  let skippedMs = 0;
  let isPosted = false;
  performance.now = () => realNow() + skippedMs;
  channel.port1.onmessage = () => {
    skippedMs += TICK_MS;
    const due = [...waiting];
    isPosted = false;
    for (const callback of due) if (waiting.delete(callback)) callback(performance.now());
    hurry.onTick?.();
  };
  const soon = (callback) => {
    waiting.add(callback);
    if (!isPosted) channel.port2.postMessage(0);
    isPosted = true;
    return callback;
  };
  globalThis.requestAnimationFrame = (callback) =>
    (hurry.onTick ? soon : requestAnimationFrame)(callback);
  globalThis.setTimeout = (callback, ms) =>
    hurry.onTick && ms < TICK_MS ? soon(callback) : setTimeout(callback, ms);
  globalThis.clearTimeout = (timer) => waiting.delete(timer) || clearTimeout(timer);
}

/** Runs in the page. */
function playStretch({ player, session }, { minutes, monkey, faultIn }) {
  const endMs = performance.now() + minutes * 60_000;
  let cueChanges = 0;
  let { cue } = player.run;
  let finished;
  const screen = () => player.run.machine.screenMemory().join();
  const screenBefore = screen();
  return new Promise((resolve) => {
    const finish = (fault) => {
      clearInterval(watch);
      globalThis.hurry.onTick = undefined;
      player.input.releaseAll();
      resolve({ fault, cueChanges, hasMoved: screen() !== screenBefore });
    };
    // A paused player asks for no ticks.
    const watch = setInterval(() => {
      if (session.round.value.result.value) session.restart();
      else if (player.pauses.size > 0) {
        finish(`paused: ${[...player.pauses]} ${player.fault ?? ""}`);
      }
    }, 1000);
    globalThis.hurry.onTick = () => {
      const { run } = player;
      // A finished round gives way to the next, as if Play again were pressed.
      if (session.round.value.result.value && run !== finished) (finished = run, session.restart());
      player.onKeyInstead = undefined;
      if (run.cue !== cue) cueChanges++;
      cue = run.cue;
      player.input.hold("monkey", monkey(run));
      const fault = session.isSaving.value ? faultIn(run) : "saving failed";
      const isUnderWay = session.round.value.phase.value === "playing" && run.frame > 300 &&
        run.cue?.pace !== "fast";
      if (fault || (performance.now() > endMs && isUnderWay)) finish(fault);
    };
  });
}

async function holdRewind(page) {
  const { x, y } = await centreOf(button(page, "Rewind"));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await until(page, ({ player }) => player.pauses.has("rewind"));
  await page.waitForTimeout(200);
  await page.mouse.up();
  await until(
    page,
    ({ player, session }) => !player.pauses.size && session.round.value.marks.includes("rewind"),
  );
}

async function heapOf(cdp) {
  await cdp.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await cdp.send("Runtime.getHeapUsage");
  return { objects: usedSize / 1e6, buffers: backingStorageSize / 1e6 };
}

async function soak(page, url, minutes, seed) {
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack));
  await page.addInitScript(installHurriedClock);
  await page.goto(url);
  await live(page);
  await button(page, "More").tap();
  const cdp = await page.context().newCDPSession(page);

  const stretches = Math.ceil(minutes / STRETCH_MINUTES);
  let cueChanges = 0;
  for (let stretch = 1; stretch <= stretches; stretch++) {
    const outcome = await withHost(
      page,
      `(host, { minutes, seed }) => (${playStretch})(
        host, { minutes, monkey: (${makeMonkey})(seed), faultIn: ${faultIn} })`,
      { minutes: STRETCH_MINUTES, seed: seed + stretch },
    );
    assert.equal(outcome.fault, undefined);
    assert.deepEqual(errors, []);
    // A lucky walk among the mines can last for minutes under one cue.
    assert.ok(outcome.cueChanges > 0 || outcome.hasMoved, "the game has stopped answering");
    cueChanges += outcome.cueChanges;
    await holdRewind(page);
    if (stretch % Math.ceil(stretches / REPORTS) && stretch > 1 && stretch < stretches) continue;
    const { objects, buffers } = await heapOf(cdp);
    console.log(
      `${String(stretch * STRETCH_MINUTES).padStart(5)} min: ${(objects + buffers).toFixed(1)} MB`,
      `(objects ${objects.toFixed(1)}, ArrayBuffers ${buffers.toFixed(1)}),`,
      `${cueChanges} changes of cue`,
    );
    assert.ok(objects + buffers < HEAP_BUDGET_MB, `the heap is over ${HEAP_BUDGET_MB} MB`);
  }
  await checkResume(page);
}

async function checkResume(page) {
  const frame = await withHost(page, async ({ player, session }) => {
    player.setPaused("user", true);
    await session.saveNow();
    return player.run.frame;
  });
  await page.reload();
  await live(page);
  assert.equal(await withHost(page, ({ player }) => player.run.frame), frame, "the save is lost");
  console.log(`  sane, and resumed at frame ${frame}`);
}

const [minutes = 60, seed = 1] = Deno.args.map(Number);
if (!(minutes > 0 && Number.isInteger(seed))) {
  console.error("Usage: deno task soak [MINUTES] [SEED]");
  Deno.exit(2);
}
const server = await serveFolder(await ownSite());
const browser = await launchChromium();
for (const path of [VIP, CPC, SAM]) {
  console.log(path);
  const page = await browser.newPage(PHONE);
  await soak(page, server.url + path, minutes, seed).catch((error) => {
    console.error(`  FAILED: ${error.message}`);
    Deno.exitCode = 1;
  });
  await page.close();
}
await browser.close();
await server.close();

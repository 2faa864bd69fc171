/** Browser tests: a built site on loopback, and a user's verbs for its pages. */

import assert from "node:assert/strict";
import { DOUBLE_TAP_MS } from "../../player/double_tap.ts";
import { WARM_UP_MS } from "../../player/pwa/newer_build.ts";
import { serveFolder } from "../../site/dev/serve.ts";
import { ownPath } from "../../site/root.ts";
import { launchLightChromium } from "./browser.ts";
import { pauseBetweenStepsMs, strained } from "./strain.ts";
import { tempDir } from "./temp_dir.ts";

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1440, height: 900 } };
export const VIP = "games/most-dangerous-game/";
export const CPC = "games/volt-maze/";
export const SAM = "games/mines-of-magrathea/";

export async function inlay(...args) {
  const command = new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", ownPath("main.ts"), ...args],
  });
  const { code, stdout, stderr } = await command.output();
  return {
    code,
    stdout: new TextDecoder().decode(stdout),
    stderr: new TextDecoder().decode(stderr),
  };
}

export async function buildInto(out, ...args) {
  const { code, stderr } = await inlay("build", "--out", out, ...args);
  assert.equal(code, 0, stderr);
  return out;
}

let built;

/** The test task builds the site once for every file. */
export function ownSite() {
  return built ??= Deno.env.get("INLAY_SITE") ??
    buildInto(tempDir());
}

/** One for all of a batch's tests, since starting it costs more than most of them. */
let launched;
Deno.test.afterAll(async () => await (await launched)?.close());

/**
 * A test with its own profiles and server. `visit(path, options)` opens a page in a new profile and
 * waits for its player; `visit(path, { context })` opens another tab. An uncaught error or a breach
 * of the content security policy fails the test.
 */
export function browserTest(name, body, { site = ownSite, base = "/" } = {}) {
  Deno.test(name, async () => {
    const dir = await site();
    const [server, browser] = await Promise.all([
      serveFolder(dir, base),
      launched ??= launchLightChromium(pauseBetweenStepsMs),
    ]);
    const errors = [];
    const visit = async (path, { context, before, ...options } = {}) => {
      context ??= await browser.newContext({
        serviceWorkers: "block",
        ...options.viewport ? {} : PHONE,
        ...options,
      }).then(strained);
      context.setDefaultTimeout(20_000);
      const page = await context.newPage();
      page.on("pageerror", (error) => errors.push(error.stack));
      page.on(
        "console",
        (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()),
      );
      await before?.(page);
      await page.goto(new URL(path, server.url).href);
      if (options.javaScriptEnabled !== false && await hasPlayer(page)) await live(page);
      return page;
    };
    try {
      await body({ visit, server, browser, dir });
      assert.deepEqual(errors, []);
    } catch (cause) {
      const pages = browser.contexts().flatMap((context) => context.pages());
      const reports = await Promise.all(pages.map(describePage));
      throw new Error(["The open pages were:", ...reports, ...errors].join("\n"), { cause });
    } finally {
      await Promise.all(browser.contexts().map((context) => context.close()));
      await server.close();
    }
  });
}

/** A page that has loaded and is now loading again must be a player's, moving to a newer build. */
function hasPlayer(page) {
  return page.evaluate(() =>
    document.readyState !== "complete" || document.querySelector("[data-player]") !== null
  ).catch(() => true);
}

/** What a page shows, so that a failure on another machine can be understood from its log. */
async function describePage(page) {
  const shown = await page.locator("[data-player]").evaluate(
    ({ host, dataset, machine }) => ({
      state: dataset.state,
      pauses: [...host?.player.pauses ?? []],
      game: host?.player.run?.cartridge.id,
      frame: host?.player.run?.frame,
      screen: machine?.screenText().join(" ").replace(/\s+/g, " "),
      messages: [...document.querySelectorAll(".notice, dialog[open], [data-result]")]
        .map(({ innerText }) => innerText.slice(0, 120)),
    }),
    undefined,
    { timeout: 2000 },
  ).catch(() => "no player");
  return `${page.url().slice(0, 120)} ${JSON.stringify(shown)}`;
}

/** Waits until the islands are alive. */
export function live(page) {
  return page.locator(":is([data-state=running], [data-state=paused]) .tools:enabled, .card")
    .first().waitFor();
}

export function untilState(page, state) {
  return page.locator(`[data-player][data-state=${state}]`).waitFor({ state: "attached" });
}

export function untilHint(page, text) {
  return page.locator(".hint > p", { hasText: text }).waitFor();
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export function padKey(page, key) {
  return page.locator(`[data-key="${key}"]`);
}

/** Real touch events. `touch(type, points)` takes CDP's names: touchStart, touchMove, touchEnd. */
export async function fingers(page) {
  const cdp = await page.context().newCDPSession(page);
  return (type, touchPoints = []) => cdp.send("Input.dispatchTouchEvent", { type, touchPoints });
}

/** If the choice of match is in the pad's place, two players are chosen first. */
export async function tapKeys(page, ...keys) {
  if (await button(page, "Two players").count()) await twoPlayers(page);
  for (const key of keys) await padKey(page, key).tap();
}

/** Passes the hunted's turn in Most Dangerous Game, so that there is a game to lose. */
export async function playATurn(page) {
  await tapKeys(page, "0");
  await untilHint(page, "Hunter");
  await untilTurnOpens(page);
}

/** Answers the choice that opens Most Dangerous Game, which has no pad until then. */
export async function twoPlayers(page) {
  await button(page, "Two players").click();
  return page;
}

/** For a moment after a turn begins, a tap counts as left over from the turn before. */
export async function untilTurnOpens(page) {
  await untilFramesPass(page, 26);
  await until(page, ({ player }) => player.run.read("activity") === 1);
}

export async function untilFramesPass(page, frames) {
  const from = await withHost(page, ({ player }) => player.run.frame);
  await until(page, ({ player }, frame) => player.run.frame >= frame, from + frames);
}

/** A tap that comes sooner than a person could read is taken for half of a double tap. */
export async function untilDoubleTapIsOver(page) {
  const endMs = await page.evaluate(() => performance.now()) + DOUBLE_TAP_MS;
  await until(page, (_, endMs) => performance.now() > endMs, endMs);
}

/**
 * Pauses before the tap, as a person does. Chromium warms up the old worker for links that have
 * just come into view, and doing so during an update stalls it.
 */
export async function acceptUpdate(page) {
  const update = button(page, "Update to the new version");
  await update.scrollIntoViewIfNeeded();
  await page.waitForTimeout(WARM_UP_MS);
  await update.tap();
}

/** Calls a function in the page with the running `Host`. */
export function withHost(page, work, argument) {
  return page.evaluate(
    `(${work})(document.querySelector("[data-player]").host, ${JSON.stringify(argument)})`,
  );
}

/** Polls in the page, whose policy forbids the `eval` that Playwright's own waiting uses. */
export async function until(page, holds, argument) {
  const polling = `async (_, argument) => {
    for (let tries = 0; tries < 1500; tries++) {
      const result = await (${holds})(document.querySelector("[data-player]").host, argument);
      if (result) return result;
      await new Promise((done) => setTimeout(done, 20));
    }
  }`;
  return await withHost(page, polling, argument) ?? assert.fail(`never held: ${holds}`);
}

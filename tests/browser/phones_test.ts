/** Rules that phones have and a desktop Chromium lacks are played by scripts in the page. */

import assert from "node:assert/strict";
import puppeteer from "puppeteer-core";
import { serveFolder } from "../../site/dev/serve.ts";
import { eventually } from "../engines/engine.ts";
import { Visitor } from "../engines/visitor.ts";
import { findChromium } from "../support/browser.ts";
import {
  browserTest,
  button,
  centreOf,
  CPC,
  fingers,
  ownSite,
  padKey,
  PHONE,
  tapKeys,
  until,
  VIP,
} from "../support/pages.ts";

/** Only a tap is an activation, as it lifts. Only an activation gets a first wake lock. */
function actAsIos() {
  const ios = globalThis.ios = { contexts: 0, locks: [], refusals: 0 };
  const userActivation = { isActive: false, hasBeenActive: false };
  let hasMoved = false;
  addEventListener("pointerdown", () => hasMoved = userActivation.isActive = false, true);
  addEventListener("pointermove", () => hasMoved = true, true);
  addEventListener("touchend", () => {
    userActivation.isActive = !hasMoved;
    userActivation.hasBeenActive ||= !hasMoved;
  }, true);
  const request = () => {
    if (!userActivation.isActive) return Promise.reject(ios.refusals++);
    ios.locks.push({ release() {} });
    return Promise.resolve(ios.locks.at(-1));
  };
  const parts = { userActivation, audioSession: { type: "auto" }, wakeLock: { request } };
  for (const [name, value] of Object.entries(parts)) {
    Object.defineProperty(navigator, name, { value });
  }
  globalThis.AudioContext = class extends AudioContext {
    constructor(options) {
      super(options);
      ios.contexts++;
    }
  };
}

const asIos = (page) => page.addInitScript(actAsIos);
const soundOf = (page) => page.evaluate(() => [ios.contexts, navigator.audioSession.type]);

browserTest("reading opens no sound, and only Unmute overrides the switch", async ({ visit }) => {
  const page = await visit(CPC, { before: asIos });
  await page.locator("[data-now]").tap();
  await page.getByRole("link", { name: "Manual" }).tap();
  await page.locator(".tagline").tap();
  await page.getByRole("link", { name: "back to the game" }).tap();
  assert.deepEqual(await soundOf(page), [0, "auto"]);
  await tapKeys(page, "E");
  assert.deepEqual(await soundOf(page), [1, "ambient"]);
  await button(page, "Mute").tap();
  await button(page, "Unmute").tap();
  assert.equal((await soundOf(page))[1], "playback");
});

browserTest("a wake lock that is refused or taken back is asked for again", async ({ visit }) => {
  const page = await visit(CPC, { before: asIos });
  await page.getByRole("link", { name: "Manual" }).tap();
  await page.getByRole("link", { name: "back to the game" }).tap();
  const touch = await fingers(page);
  await touch("touchStart", [await centreOf(padKey(page, "E"))]);
  await until(page, () => ios.refusals > 0);
  await touch("touchEnd");
  await until(page, () => ios.locks.length === 1);
  await page.evaluate(() => ios.locks[0].onrelease());
  await tapKeys(page, "E");
  await until(page, () => ios.locks.length === 2);
});

browserTest("someone who only swipes is asked for the tap that sound needs", async ({ visit }) => {
  const page = await visit(CPC, { before: asIos });
  await page.evaluate(() =>
    document.querySelector("[data-player]").host.status.setPreferences({ swipe: true })
  );
  const touch = await fingers(page);
  const { x, y } = await centreOf(page.locator("[data-screen]"));
  await touch("touchStart", [{ x, y }]);
  await touch("touchMove", [{ x: x + 60, y }]);
  await touch("touchEnd");
  await button(page, "Sound on").waitFor();
  assert.deepEqual(await soundOf(page), [0, "auto"]);
  await button(page, "Sound on").tap();
  await until(page, (host) => host.wantsSound && ios.locks.length === 1);
});

browserTest("the embed fits a phone's page, and may share and stay awake", async ({ visit }) => {
  const page = await visit(CPC);
  await button(page, "More").tap();
  await button(page, "Share").tap();
  await page.getByRole("radio", { name: "Embed" }).check();
  const html = await page.locator("dialog input[readonly]").inputValue();
  // Another port is another origin, where the frame has only what its `allow` gives it.
  await using host = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    () =>
      new Response(`<!doctype html><meta name="viewport" content="width=device-width">${html}`, {
        headers: { "content-type": "text/html" },
      }),
  );
  await page.goto(`http://127.0.0.1:${host.addr.port}/`);
  await page.frameLocator("iframe").locator(".tools:enabled").waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  const allowed = await page.frames()[1].evaluate(() => document.featurePolicy.allowedFeatures());
  await page.close();
  for (const name of ["clipboard-write", "screen-wake-lock"]) assert.ok(allowed.includes(name));
  // Chromium on Linux has no share sheet to allow.
  assert.match(html, /allow="[^"]*web-share/);
});

browserTest("the editor works in the half that a keyboard leaves", async ({ visit }) => {
  const page = await visit(CPC);
  await button(page, "Read and edit the source").tap();
  const area = page.getByRole("textbox", { name: "Source" });
  await area.tap();
  await area.fill('10 PRINT "HELLO"\n20 GOTO 20');
  // A keyboard covers the page without laying it out again. The browser scrolls to the caret.
  await page.locator(".editor .code").evaluate((code) => code.scrollIntoView());
  for (
    const [part, selector] of [[page.locator(".editor .code"), "textarea"], [
      button(page, "Run"),
      "button",
    ]]
  ) {
    const { x, y, width, height } = await part.boundingBox();
    assert.ok(y >= -1 && y + height <= PHONE.viewport.height / 2, `the ${selector} is covered`);
    const onTop = await page.evaluate(
      ([x, y]) => document.elementFromPoint(x, y).closest("textarea, button")?.localName,
      [x + width / 2, y + 10],
    );
    assert.equal(onTop, selector);
  }
  await button(page, "Run").tap();
  await until(
    page,
    ({ player }) => player.run.machine.screenText().join().includes("HELLO") && !player.pauses.size,
  );
});

// Playwright turns the back-forward cache off, and cannot follow a page into it.
Deno.test("a game comes back from the back-forward cache, paused and playable", async () => {
  await using cleanUp = new AsyncDisposableStack();
  const opened = async (opening) => cleanUp.adopt(await opening, (each) => each.close());
  const server = await opened(serveFolder(await ownSite()));
  const browser = await opened(puppeteer.launch({
    executablePath: await findChromium(),
    args: ["--disable-quic", ...Deno.uid() === 0 ? ["--no-sandbox"] : []],
    defaultViewport: { ...PHONE.viewport, hasTouch: true },
  }));
  const page = await browser.newPage();
  const visitor = new Visitor({
    open: (url) => page.goto(url),
    evaluate: (expression) => page.evaluate(expression),
    tap: (x, y) => page.touchscreen.tap(x, y),
    pointer: "touch",
  });
  const untilPhase = (phase) =>
    visitor.until(({ player }, phase) => player.run.read("phase") === phase, phase);
  await visitor.openGame(server.url + VIP);
  await visitor.untilPresent("[data-offline=ready]");
  await untilPhase(1);
  await visitor.tap('.matches [aria-label="Two players"]');
  await visitor.tapKey("0");
  await untilPhase(2);
  await visitor.call(() => addEventListener("pageshow", ({ persisted }) => seen.kept = persisted));

  await page.goto(server.url);
  await page.goBack();
  assert.equal(await visitor.call(() => globalThis.seen?.kept), true, "the page was loaded afresh");
  await visitor.untilPresent(".paused");
  await visitor.tap(".paused");
  await eventually("the hunter to take aim", async () => {
    await visitor.tapKey("0");
    return visitor.withHost(({ player }) => player.run.read("phase") !== 2);
  });
  await visitor.until(({ wantsSound, session }) => wantsSound && session.isSaving.value);
  await visitor.assertNoFaults();
});

import assert from "node:assert/strict";
import {
  browserTest,
  button,
  centreOf,
  DESKTOP,
  fingers,
  live,
  padKey,
  playATurn,
  SAM,
  tapKeys,
  until,
  untilHint,
  untilState,
  VIP,
  withHost,
} from "../support/pages.ts";

const eventCount = (page) => withHost(page, ({ player }) => player.run.journal.events.length / 3);
const read = (page, name) => withHost(page, ({ player }, name) => player.run.read(name), name);
const isGuest = (page) => withHost(page, ({ session }) => session.round.value.kind.type !== "own");

async function reload(page) {
  await page.reload();
  await live(page);
}

/** Holds a key with a thumb that trembles, until `done` settles. */
async function tremble(page, key, done) {
  const touch = await fingers(page);
  const { x, y } = await centreOf(padKey(page, key));
  await touch("touchStart", [{ x, y }]);
  await done();
  for (const step of [20, -2, 2]) await touch("touchMove", [{ x: x + step, y }]);
  await touch("touchEnd");
  await page.waitForTimeout(300);
}

browserTest("a game in progress waits after the page has been hidden", async ({ visit }) => {
  const page = await visit(VIP);
  await playATurn(page);
  for (const value of [true, false]) {
    await page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  }
  await button(page, "Paused").waitFor();
  await tremble(page, "8", () => untilState(page, "running"));
  assert.equal(await eventCount(page), 2, "the touch that resumes is not a move");
});

browserTest("a pad that changes under a finger presses nothing", async ({ visit }) => {
  const page = await visit(SAM);
  await until(page, ({ player }) => player.run.read("phase") === 1);
  await tapKeys(page, "1");
  await untilHint(page, "debt");
  await tremble(page, "N", () => padKey(page, "O").waitFor());
  assert.deepEqual(await withHost(page, ({ player }) => player.run.journal.inputs), ["1", "N"]);
});

browserTest("a setting changed while paused survives a reload", async ({ visit }) => {
  const page = await visit(VIP);
  await playATurn(page);
  await button(page, "Pause").tap();
  await withHost(page, ({ session }) => session.changeSetting("wallChance", 255));
  await reload(page);
  assert.equal(await read(page, "wallChance"), 255);
});

browserTest(
  "your own settings are not taken for a link, after a reload or Back",
  async ({ visit }) => {
    const page = await visit(VIP, DESKTOP);
    await page.locator(".matches .primary").click();
    await until(page, ({ player }) => player.run.read("computer") === 1);
    await reload(page);
    assert.deepEqual([await isGuest(page), await read(page, "computer")], [false, 1]);

    await page.getByRole("link", { name: "Variations" }).click();
    await button(page, "Turns: more").click();
    await until(page, ({ player }) => player.run.read("turnsLeft") === 26);
    await page.goBack();
    await page.waitForURL(/game\/$/);
    assert.deepEqual([await isGuest(page), await read(page, "turnsLeft")], [false, 26]);
  },
);

browserTest("a save opens though its tail could not be written", async ({ visit }) => {
  const page = await visit(VIP);
  await page.evaluate(() => Storage.prototype.setItem = () => assert.fail());
  await playATurn(page);
  await withHost(page, ({ session }) => session.saveNow());
  await reload(page);
  await untilHint(page, "Hunter");
});

browserTest(
  "the game keeps the keyboard when a focused button goes, and not out of sight",
  async ({ visit }) => {
    const page = await visit(SAM, { viewport: { width: 600, height: 800 } });
    await until(page, ({ player }) => player.run.read("phase") === 1);
    await padKey(page, "1").press("Enter");
    await untilHint(page, "debt");
    await page.locator("[data-screen]:focus").waitFor();
    await page.evaluate(() => scrollTo(0, 1000));
    await page.locator("[data-reading]").waitFor();
    await page.keyboard.press("ArrowDown");
    await until(page, ({ player }) => scrollY > 1000 && player.input.queue.isEmpty);
  },
);

browserTest("a host that forbids gamepads costs nothing else", async ({ visit }) => {
  const before = (page) => page.addInitScript(() => navigator.getGamepads = () => assert.fail());
  await playATurn(await visit(VIP, { before }));
});

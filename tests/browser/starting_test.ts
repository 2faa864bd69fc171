import assert from "node:assert/strict";
import {
  browserTest,
  CPC,
  live,
  PHONE,
  SAM,
  tapKeys,
  until,
  untilState,
  VIP,
  withHost,
} from "../support/pages.ts";

/** Opens a page whose app does not arrive until `release` is called. */
async function visitWithoutApp({ browser, server }, path) {
  const page = await browser.newPage({ ...PHONE, serviceWorkers: "block" });
  const { promise, resolve: release } = Promise.withResolvers();
  const keyMaps = { "volt-maze": { KeyX: "ESCAPE" } };
  await page.addInitScript(
    (text) => localStorage["inlay:/preferences"] = text,
    JSON.stringify({ keyMaps }),
  );
  await page.route("**/game-*.js", (route) => promise.then(() => route.continue()));
  await page.goto(server.url + path, { waitUntil: "commit" });
  await untilState(page, "running");
  return { page, release };
}

const pictureOf = (page) =>
  page.locator("[data-screen] canvas").evaluate((canvas) => canvas.toDataURL());

browserTest(
  "each game plays on its first script alone, and goes on when the app arrives",
  async (site) => {
    const openings = [
      [
        `${VIP}#v=1&s.turns=7`,
        "0",
        ({ player }) => player.run.read("phase") === 2 && player.run.read("turnsLeft") === 7,
      ],
      [CPC, "SPACE", ({ player }) => player.run.read("phase") === 3],
      [SAM, "2", ({ player }) => player.run.read("skillInUse") === 2],
    ];
    for (const [path, key, hasMovedOn] of openings) {
      const { page, release } = await visitWithoutApp(site, path);
      await page.waitForTimeout(path === CPC ? 4000 : 1500);
      const before = await pictureOf(page);
      await tapKeys(page, key);
      while (await pictureOf(page) === before) await page.waitForTimeout(50);
      await page.waitForTimeout(1000);
      assert.equal(await page.locator("[data-player]").getAttribute("data-state"), "running", path);
      release();
      await live(page);
      await until(page, hasMovedOn);
      await until(page, (host) => host.wantsSound);
      await page.close();
    }
  },
);

browserTest(
  "a game that needs more than its first script waits for the app, and loses no key",
  async (site) => {
    const { page, release } = await visitWithoutApp(site, CPC);
    await page.locator("[data-screen]").focus();
    for (let press = 0; press < 2; press++) await page.keyboard.press("x", { delay: 200 });
    await untilState(page, "paused");
    release();
    await live(page);
    await untilState(page, "running");
    await until(page, ({ player }) => player.run.machine.screenText().join().includes("Break"));
    assert.equal(await withHost(page, ({ status }) => status.pauses.value.length), 0);
  },
);

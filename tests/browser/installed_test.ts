import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { chromium } from "playwright-core";
import { folderOf } from "../site/support.ts";
import { findChromium } from "../support/browser.ts";
import {
  browserTest,
  button,
  playATurn,
  twoPlayers,
  until,
  untilHint,
  VIP,
  withHost,
} from "../support/pages.ts";

browserTest(
  "the installed app opens offline in its own window, and goes on with a game",
  async ({ server }) => {
    // An app is installed in a profile, which the other tests do without.
    await using profile = await chromium.launchPersistentContext(folderOf(), {
      executablePath: await findChromium(),
      hasTouch: true,
    });
    const [tab] = profile.pages();
    await tab.goto(server.url + VIP);
    await tab.getByText("Ready offline").waitFor();
    await playATurn(await twoPlayers(tab));
    await tab.goto(server.url);
    const cdp = await profile.newCDPSession(tab);
    assert.deepEqual((await cdp.send("Page.getInstallabilityErrors")).installabilityErrors, []);
    const manifestId = server.url;
    await cdp.send("PWA.install", { manifestId });
    await cdp.send("PWA.changeAppUserSettings", { manifestId, displayMode: "standalone" });
    await server.close();

    const [app] = await Promise.all([
      profile.waitForEvent("page"),
      cdp.send("PWA.launch", { manifestId }),
    ]);
    await app.getByText("Continue").waitFor();
    assert.ok(await app.evaluate(() => matchMedia("(display-mode: standalone)").matches));
    await app.getByRole("link", { name: "Most Dangerous Game" }).click();
    await untilHint(app, "Hunter");
  },
);

browserTest("only a deliberate save asks for lasting storage", async ({ visit }) => {
  const before = (page) =>
    page.addInitScript(() => {
      navigator.storage.persist = () => Promise.resolve(localStorage.asked = true);
    });
  const hasAsked = (page) => page.evaluate(() => "asked" in localStorage);
  const own = await visit("play/", { before });
  const file = {
    name: "a.bas",
    mimeType: "text/plain",
    buffer: Buffer.from('10 MODE 1:INK 1,2:PRINT "A"\n'),
  };
  await own.locator("input[type=file]").first().setInputFiles(file);
  await until(
    own,
    async ({ session }) => (await session.store.database.keys()).includes("choice/play"),
  );

  const page = await visit(VIP, { before, context: own.context() });
  await playATurn(await twoPlayers(page));
  await withHost(page, ({ session }) => session.saveNow());
  assert.equal(await hasAsked(page), false);
  await button(page, "More").tap();
  await button(page, "Saves").tap();
  await button(page, "Save in Slot 1").tap();
  await page.getByText("Saved in Slot 1").waitFor();
  assert.equal(await hasAsked(page), true);
});

import assert from "node:assert/strict";
import { browserTest, button, live, PHONE, playATurn, twoPlayers, VIP } from "../support/pages.ts";

const IPHONE = { ...PHONE, userAgent: "Mozilla/5.0 (iPhone) Safari/605.1.15" };
const card = (page, game) => page.locator(`[data-game=${game}]`);
const store = (page, values) =>
  page.evaluate((entries) => {
    for (const [key, value] of entries) localStorage[`inlay:/${key}`] = JSON.stringify(value);
  }, Object.entries(values));

browserTest(
  "the home page leads back to a game, and to today's course",
  async ({ visit, server }) => {
    const page = await visit(VIP, {
      timezoneId: "UTC",
      permissions: ["clipboard-read", "clipboard-write"],
    });
    await playATurn(await twoPlayers(page));
    await store(page, {
      "kept/volt-maze": { best: 1330 },
      "days/volt-maze": { "2027-02-27": 5, "2027-02-28": 20, "2027-03-01": 450 },
    });
    await page.clock.setFixedTime("2027-03-01T12:00Z");
    await page.goto(server.url);
    await card(page, "most-dangerous-game").getByText("Continue").waitFor();
    await card(page, "volt-maze").getByText("Best").waitFor();
    assert.deepEqual(await page.locator(".badges").allTextContents(), [
      "",
      "Best 1,330",
      "",
    ]);
    const course = card(page, "volt-maze").getByRole("link", { name: "Today’s course" });
    assert.match(await course.innerText(), /450 · 3-day streak/);

    await page.evaluate(() => navigator.share = undefined);
    await button(page, "Share today’s course of Volt Maze").tap();
    await page.getByText("Link copied").waitFor();
    assert.equal(
      await page.evaluate(() => navigator.clipboard.readText()),
      `Volt Maze · 1 Mar 2027\n🕹️ 450 points\n🔥 3-day streak\n${server.url}games/volt-maze/#day=2027-03-01`,
    );

    await page.clock.setFixedTime("2027-03-02T12:00Z");
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await course.getByText("3-day streak", { exact: true }).waitFor();
    await course.tap();
    await live(page);
    assert.match(page.url(), /day=2027-03-02/);
    await page.getByText("Today’s course").first().waitFor();
  },
);

browserTest("saves are carried from Safari to the installed iOS app", async ({ visit, server }) => {
  const safari = await visit("", IPHONE);
  await store(safari, {
    "kept/volt-maze": { best: 70 },
    favourites: { "volt-maze": 1 },
    played: { "volt-maze": 9 },
  });
  await safari.getByText("The app has its own storage").waitFor();
  await safari.getByRole("link", { name: "Export saves" }).tap();
  const [file] = await Promise.all([
    safari.waitForEvent("download"),
    button(safari, "Export").tap(),
  ]);

  const before = (page) => page.addInitScript(() => navigator.standalone = true);
  const app = await visit("", { ...IPHONE, before });
  const offer = app.getByRole("link", { name: "Import saves from Safari" });
  await offer.tap();
  await app.getByRole("dialog").getByLabel("Import").setInputFiles(await file.path());
  await app.getByText("Imported").first().waitFor();
  await app.goto(server.url);
  await app.getByText("Best 70").waitFor();
  assert.deepEqual(
    await app.evaluate(() => [localStorage["inlay:/favourites"], localStorage["inlay:/played"]]),
    ['{"volt-maze":1}', '{"volt-maze":9}'],
  );
});

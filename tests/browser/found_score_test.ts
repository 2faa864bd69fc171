import assert from "node:assert/strict";
import { open, reload, untilScreen } from "../files/page_verbs.ts";
import { browserTest, until } from "../support/pages.ts";
import { CATCHER } from "../values/support.ts";

browserTest("a listing on play/ gets its score and its end with no help", async ({ visit }) => {
  const page = await visit("play/");
  const hasScore = (host) => host.player.run?.cartridge.game.score !== undefined;
  await open(page, { "catcher.bas": CATCHER.replace("RND<0.3", "RND<2") });
  await page.getByText("Inlay has guessed at the score").waitFor();
  await until(page, hasScore);
  await reload(page);
  await until(page, hasScore);
  await untilScreen(page, "SCORE 0");
  await page.locator("[data-screen]").focus();
  for (const [key, shown] of [["o", "SCORE 10"], ["p", "LIVES 2"], ["p", "LIVES 1"]]) {
    await page.keyboard.press(key);
    await untilScreen(page, shown);
  }
  await page.keyboard.press("p");
  assert.match(await page.locator("[data-result]").innerText(), /\b10\b/);
});

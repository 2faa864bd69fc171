import assert from "node:assert/strict";
import { downloaded, open, reload, untilScreen } from "../files/page_verbs.ts";
import { OLD_READMES, PROGRAMS, SOURCES, TWO_PROGRAMS, zip } from "../files/samples.ts";
import { browserTest, button } from "../support/pages.ts";

browserTest("an old readme is read, and can be had as it came", async ({ visit }) => {
  const page = await visit("play/");
  for (const { bytes, words } of Object.values(OLD_READMES)) {
    await open(page, { "game.zip": zip({ "game.bas": SOURCES.cpc, "README.TXT": bytes }) });
    await page.locator("#readme", { hasText: words }).waitFor();
  }
  await reload(page);
  await page.locator("#readme", { hasText: "was read as cp437" }).waitFor();
  const { name, bytes } = await downloaded(page, "Download the original");
  assert.deepEqual([name, bytes], ["README.TXT", OLD_READMES.cp437.bytes]);
});

browserTest(
  "a disc of several programs that came in a zip asks which to start",
  async ({ visit }) => {
    const page = await visit("play/");
    await open(page, { "all.zip": zip({ "cpc.bas": PROGRAMS.cpc, "two.dsk": TWO_PROGRAMS }) });
    await page.getByRole("dialog").getByRole("button", { name: "cpc.bas" }).click();
    await untilScreen(page, "CPC 2");
    await page.locator(".own-files b", { hasText: "two.dsk" }).click();
    await button(page, "TWO.BAS").click();
    await untilScreen(page, "SECOND");
  },
);

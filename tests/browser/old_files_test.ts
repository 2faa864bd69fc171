import assert from "node:assert/strict";
import { join } from "node:path";
import { downloaded, open, reload, untilScreen } from "../files/page_verbs.ts";
import { OLD_READMES, PROGRAMS, SOURCES, TWO_PROGRAMS, zip } from "../files/samples.ts";
import { folderOf } from "../site/support.ts";
import { browserTest, buildInto, button, inlay, PHONE } from "../support/pages.ts";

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

async function importedSite() {
  const dir = folderOf({
    "in/cave.ch8": PROGRAMS.vip,
    "in/README.md": "# Cave\n\nMade for a jam.\n\n## Controls\n\nSteer round the rocks.\n",
  });
  await inlay("new", join(dir, "in"), "--games", join(dir, "games"));
  return await buildInto(join(dir, "dist"), "--games", join(dir, "games"));
}

browserTest("an imported game shows its instructions beside play", async ({ visit }) => {
  const page = await visit("games/cave/", PHONE);
  assert.equal(await page.locator("[data-now]").innerText(), "Steer round the rocks.");
}, { site: importedSite });

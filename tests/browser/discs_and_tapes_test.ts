import assert from "node:assert/strict";
import {
  downloaded,
  libraryNames,
  open,
  reload,
  untilScreen,
  untilStored,
} from "../files/page_verbs.ts";
import { TWO_SIDES } from "../files/samples.ts";
import { browserTest, buildInto, button, DESKTOP, until } from "../support/pages.ts";
import { tempDir } from "../support/temp_dir.ts";

async function type(page, text: string) {
  await page.locator("[data-screen]").focus();
  await page.keyboard.type(text);
}

/** A reloaded game waits to be resumed. */
async function reloadAndResume(page) {
  await reload(page);
  await until(page, ({ player }) => player.run && (player.setPaused("user", false), true));
}

const inDrive = (page, label) => page.getByRole("button", { name: label, pressed: true }).waitFor();

browserTest("two sides are one game, and one tap turns the disc over", async ({ visit }) => {
  const page = await visit("play/");
  await open(page, TWO_SIDES);
  await inDrive(page, "Side A");
  await button(page, "Side B").tap();
  await type(page, "s");
  await untilStored(page, "disc/", "MINE");
  await reloadAndResume(page);
  await inDrive(page, "Side B");
  await type(page, "c");
  await untilScreen(page, "MINE");
  assert.deepEqual(await libraryNames(page), ["Quest"]);

  await button(page, "Rename Quest").tap();
  await page.getByLabel("Name", { exact: true }).fill("Game v1.2");
  await button(page, "Done").tap();
  await button(page, "Disc").tap();
  const { name, bytes } = await downloaded(page, "Download the original");
  assert.deepEqual([name, bytes], ["Game v1.2 (Side B).dsk", Object.values(TWO_SIDES)[1]]);
});

browserTest("the disc switch covers no key, on a small phone or on a desk", async ({ visit }) => {
  for (const device of [{ viewport: { width: 320, height: 568 }, hasTouch: true }, DESKTOP]) {
    const page = await visit("play/", device);
    await open(page, TWO_SIDES);
    await page.locator(".file-bar select option", { hasText: "Edit the pad" }).waitFor({
      state: "attached",
    });
    await page.locator(".file-bar select").selectOption("Keyboard");
    const side = await button(page, "Side B").boundingBox();
    assert.ok(side.y + side.height <= (await page.locator("[data-key]").first().boundingBox()).y);
  }
});

const dir = tempDir();

async function siteWithTwoSides() {
  const folder = `${dir}/games/quest`;
  Deno.mkdirSync(folder, { recursive: true });
  const [program, ...otherDiscs] = Object.keys(TWO_SIDES);
  const game = { title: "Quest", machine: "cpc", program, otherDiscs };
  for (const [name, bytes] of Object.entries(TWO_SIDES)) {
    Deno.writeFileSync(`${folder}/${name}`, bytes);
  }
  Deno.writeTextFileSync(`${folder}/game.json`, JSON.stringify(game));
  Deno.writeTextFileSync(`${folder}/manual.md`, "## Playing\n\nTurn the disc over.\n");
  await buildInto(`${dir}/site`, "--games", `${dir}/games`);
  return `${dir}/site`;
}

browserTest("a published game has its second side with no connection", async ({ visit }) => {
  const page = await visit("games/quest/");
  await inDrive(page, "Side A");
  await page.context().setOffline(true);
  await button(page, "Side B").tap();
  await type(page, "c");
  await untilScreen(page, "LEVEL2");
}, { site: siteWithTwoSides });

browserTest("a new disc stays in the drive over Restart", async ({ visit }) => {
  const page = await visit("play/", DESKTOP);
  await button(page, "Disc").click();
  await button(page, "New disc").click();
  await page.locator(".notice", { hasText: "Disc 1 is in the drive" }).waitFor();
  await type(page, '10 print 6*7\nsave"x"\n');
  await untilStored(page, "disc/file/cpc-blank", "BAS");
  await button(page, "Restart").click();
  await page.locator(".notice", { hasText: "Restarted" }).waitFor();
  await type(page, 'run"x"\n');
  await untilScreen(page, " 42");
});

browserTest(
  "what is saved to tape outlasts a reload, and downloads as a tape",
  async ({ visit }) => {
    const page = await visit("play/", DESKTOP);
    await button(page, "Disc").waitFor();
    await type(page, '10 print 6*7\n|tape\nsave"x"\n');
    await untilScreen(page, "Saving X block 1");
    await untilStored(page, "tape/bare/cpc");
    await reloadAndResume(page);
    await type(page, 'new\nrun"x"\n');
    await untilScreen(page, " 42");
    await button(page, "Disc").click();
    const { name, bytes } = await downloaded(page, "Download the tape");
    assert.equal(name, "Amstrad CPC (saved).cdt");

    const elsewhere = await visit("play/", DESKTOP);
    await open(elsewhere, { [name]: bytes });
    await untilScreen(elsewhere, " 42");
  },
);

browserTest("play/ says on its first screen what can be opened", async ({ visit }) => {
  for (const height of [664, 844]) {
    const page = await visit("play/", { viewport: { width: 390, height }, hasTouch: true });
    const words = page.locator("[data-player]").getByText("Open a disc, a tape");
    await words.waitFor();
    const [text, keys] = [
      await words.boundingBox(),
      await page.locator("[data-key]").first().boundingBox(),
    ];
    assert.ok(text.y + text.height <= keys.y);
    await open(page, TWO_SIDES);
    await words.waitFor({ state: "detached" });
  }
});

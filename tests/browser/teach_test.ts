import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { downloaded, open, reload, untilScreen } from "../files/page_verbs.ts";
import { folderOf, inlayIn, startServer } from "../site/support.ts";
import {
  browserTest,
  button,
  centreOf,
  fingers,
  tapKeys,
  until,
  untilDoubleTapIsOver,
  untilFramesPass,
  untilHint,
  untilState,
  withHost,
} from "../support/pages.ts";
import { DODGER, MINER } from "../teach/programs.ts";

const SMALL_PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };

const panelOf = (page) => page.getByRole("region", { name: "Teach" });
const untilSaid = (page, words) => panelOf(page).getByRole("status").getByText(words).waitFor();

async function say(page, ...names) {
  for (const name of names) {
    await button(panelOf(page), name).tap();
    if (name.length > 1) await untilDoubleTapIsOver(page);
  }
}

/** Waits until the program has had time to act on the key. */
async function play(page, ...keys) {
  for (const key of keys) {
    await withHost(page, ({ player }, key) => player.input.tap([key]), key);
    await untilFramesPass(page, 25);
  }
}

const useFirstPlace = (page) => panelOf(page).locator(".choices button").first().tap();

browserTest(
  "a file is taught by touch, and keeps it over a reload and in its folder",
  async ({ visit }) => {
    const page = await visit("play/", SMALL_PHONE);
    await open(page, { "miner.bas": MINER });
    await untilScreen(page, "green screen");
    await button(page, "Teach").tap();
    await play(page, "N", "P");
    await say(page, "What is the score now?", ..."0025", "Find");
    await untilSaid(page, "not sure yet");
    await play(page, "P", "P", "P", "P");
    await say(page, "Type it again", ..."999", "Find");
    await untilSaid(page, "No place that is left held 999");
    await say(page, ..."0125", "Find");
    await untilState(page, "running");
    await useFirstPlace(page);
    await untilSaid(page, "knows the score");

    await play(page, "O");
    await say(page, "I just lost a life", "Type the number", "2", "Find");
    await useFirstPlace(page);
    await untilHint(page, "2 lives left");
    await page.keyboard.down("Escape");
    await until(page, ({ player }) => player.run.keysDown.has("ESCAPE"));
    await page.keyboard.up("Escape");
    await play(page, "N");

    await say(page, "Start here", "A “Try it”");
    await page.getByLabel("Try it").fill("<b>Two</b> lives");
    await say(page, "Save", "Start here", "A figure");
    await page.locator(".still").tap();
    await page.getByLabel("Label 1").fill("The shaft");
    await say(page, "Save");
    await untilSaid(page, "that figure");
    await untilState(page, "running");

    await play(page, "P", "O", "O");
    await say(page, "This is game over");
    await untilSaid(page, "“GAME OVER” first showed");
    await say(page, "Save");
    await page.locator("[data-result]", { hasText: "150" }).waitFor();

    await reload(page);
    await page.locator(".figure", { hasText: "The shaft" }).locator('img[src^="data:image/png"]')
      .waitFor({ state: "attached" });
    await page.getByRole("link", { name: "<b>Two</b> lives" }).click();
    await untilHint(page, "2 lives left");
    await untilScreen(page, "0125 **");

    await page.evaluate(() => scrollTo(0, 0));
    await button(page, "Teach").tap();
    await say(page, "Extras");
    const { name, bytes } = await downloaded(page, "Download as a game folder");
    const dir = folderOf({ [name]: bytes });
    const made = await inlayIn(dir, "new", name);
    assert.equal(made.code, 0, made.stderr);
    assert.match(
      readFileSync(join(dir, "games/miner/game.json"), "utf8"),
      /"format": "bcd"[^]*"GAME OVER"/,
    );
    assert.match(readFileSync(join(dir, "games/miner/manual.md"), "utf8"), /figure:screen/);
  },
);

browserTest(
  "the panel covers neither pad nor picture, and a hold or a POKE helps the round",
  async ({ visit }) => {
    const page = await visit("play/", SMALL_PHONE);
    await open(page, { "miner.bas": MINER });
    await untilScreen(page, "green screen");
    await button(page, "Teach").tap();
    await panelOf(page).waitFor();
    for (const [width, height] of [[320, 568], [390, 844], [844, 390], [1440, 900], [390, 664]]) {
      await page.setViewportSize({ width, height });
      const covered = await panelOf(page).evaluate((panel) => {
        const own = panel.getBoundingClientRect();
        return [...document.querySelectorAll("[data-key], .screen, .tools button")].filter(
          (other) => {
            const { left, right, top, bottom } = other.getBoundingClientRect();
            const overlaps = left < own.right - 1 && right > own.left + 1 && top < own.bottom - 1 &&
              bottom > own.top + 1;
            return overlaps || bottom > innerHeight + 1;
          },
        ).map((other) => other.dataset.key ?? other.className);
      });
      assert.deepEqual(covered, [], `${width}x${height}`);
    }
    await play(page, "N");
    await untilScreen(page, "***");
    // The search looks at memory twice a second, and would miss a life that was briefer than that.
    await untilFramesPass(page, 75);
    await play(page, "O");
    await untilScreen(page, "0000 ** ");
    await say(page, "I just lost a life", "Type the number", "2", "Find");
    await useFirstPlace(page);
    await say(page, "Extras", "Hold lives");
    await play(page, "O", "O", "O");
    await untilHint(page, "2 lives left");
    await say(page, "Hold lives", "POKE");
    await page.getByLabel("Address,value").fill("&9100,300");
    await say(page, "Poke");
    await untilSaid(page, "from 0 to 255");
    await page.getByLabel("Address,value").fill("&9100,1");
    await say(page, "Poke");
    await untilHint(page, "1 life left");
    await play(page, "O");
    await say(page, "This is game over", "Save");
    await page.locator("[data-result]").waitFor();
    await button(page, "More").tap();
    await button(page, "Records").tap();
    await page.getByRole("dialog").getByText(/POKE|helped/i).waitFor();
  },
);

browserTest(
  "under dev the panel writes the folder with no reload, and Undo puts it back",
  async ({ visit }) => {
    const written = `{
  // Written by hand.
  "title": "Dodger", "machine": "vip",
  "program": "dodger.asm",
  "pads": { "main": { "buttons": [{ "key": "5", "label": "Gain" }, { "key": "4", "label": "Lose" }] } } // Two keys.
}
`;
    const dir = folderOf({
      "games/dodger/game.json": written,
      "games/dodger/dodger.asm": DODGER,
      "games/dodger/manual.md": "## Rules\n\nDodge.\n",
    });
    const path = (name) => join(dir, "games/dodger", name);
    const read = (name) => readFileSync(path(name), "utf8");
    const server = await startServer(dir, "dev", "--port", "0");
    try {
      while ((await (await fetch(`${server.url}__inlay/state`)).json()).build === "");
      const page = await visit(`${server.url}games/dodger/`, SMALL_PHONE);
      let loads = 0;
      page.on("load", () => loads++);
      await button(page, "Teach").tap();
      for (const [score, question] of [["7", "What is the score now?"], ["14", "Type it again"]]) {
        await tapKeys(page, "5");
        await untilFramesPass(page, 30);
        await say(page, question, ...score, "Find");
      }
      await useFirstPlace(page);
      await say(page, "Show this passage here", "Any time", "Next");
      await page.getByLabel("The passage").selectOption({ label: "Write a new one" });
      await page.getByLabel("Its heading").fill("Crosses");
      await page.getByLabel("Its words").fill("Keep *clear*.");
      await say(page, "Save");
      await page.locator(".manual #crosses", { hasText: "Keep *clear*." }).waitFor({
        state: "attached",
      });
      await until(page, ({ player }) => player.run.cue?.section === "crosses");

      await untilState(page, "running");
      await tapKeys(page, "4");
      await untilFramesPass(page, 30);
      await say(page, "This is game over");
      const { x, y } = await centreOf(page.locator(".still"));
      const touch = await fingers(page);
      await touch("touchStart", [{ x: x - 40, y: y - 30 }]);
      await touch("touchMove", [{ x: x + 40, y: y + 30 }]);
      // The browser swallows a tap that follows a flick, so the finger comes to rest first.
      await page.waitForTimeout(150);
      await touch("touchMove", [{ x: x + 41, y: y + 30 }]);
      await touch("touchEnd");
      await untilSaid(page, "That part first showed");
      await say(page, "Save");
      await page.locator("[data-result]", { hasText: "14" }).waitFor();
      assert.match(
        read("game.json"),
        /by hand[^]*\] \} \}, \/\/ Two keys[^]*"variable": "v6"[^]*"digest"/,
      );

      for (let left = 3; left > 0; left--) await say(page, "Undo");
      await button(page, "Undo").waitFor({ state: "detached" });
      assert.equal(read("game.json"), written);
      assert.equal(read("manual.md"), "## Rules\n\nDodge.\n");
      assert.equal(await page.locator("#crosses").count(), 0);
      assert.equal(loads, 0);

      await Promise.all([
        page.waitForEvent("load"),
        writeFileSync(path("manual.md"), "## Edited\n"),
      ]);
      await panelOf(page).waitFor();
    } finally {
      await server.stop();
    }
  },
);

import assert from "node:assert/strict";
import { compile } from "../chip8/support.ts";
import {
  libraryNames,
  open,
  reload,
  untilNotice,
  untilRunning,
  untilScreen,
} from "../files/page_verbs.ts";
import { browserTest, button, DESKTOP, PHONE, tapKeys, until, withHost } from "../support/pages.ts";

const SHOW = "CLS / LD F, V1 / DRW V2, V2, 5";
/** Draws 4 on a later interpreter and 0 on a VIP, and its code hardly says which it wants. */
const DOUBTFUL = compile(`LD V0, 0 / LD V1, 8 / SHR V1, V0 / ${SHOW} / JP $`);
/** Shows a count that it keeps in the flags, and adds each key to it. */
const COUNTER = compile(
  `HIGH / LD V1, R / again: ${SHOW} / LD V3, K / ADD V1, V3 / LD R, V1 / JP again`,
);

const menu = (page) => page.locator(".file-bar select");

browserTest(
  "a doubtful CHIP-8 file has its other way one tap off, and keeps it",
  async ({ visit }) => {
    const page = await visit("play/", PHONE);
    await open(page, { "a.ch8": DOUBTFUL });
    await untilScreen(page, "4");
    await button(page, "Try the other way").tap();
    await untilNotice(page, "Started again on the VIP");
    await untilScreen(page, "0");
    await reload(page);
    await open(page, { "again.ch8": DOUBTFUL });
    await page.locator(".own-files [aria-current=true]", { hasText: "again.ch8" }).waitFor();
    await untilRunning(page, "file/vip");

    assert.deepEqual(await libraryNames(page), ["again.ch8"]);

    // With only its VIP entry left, it is like a file that release 1 stored.
    await withHost(page, async ({ session: { store } }) => {
      const key = (await store.database.keys()).find((key) => key.startsWith("library/file/chip8"));
      await store.database.change(key, () => ({ [key]: undefined }));
    });
    await reload(page);
    await untilNotice(page, "written for a later CHIP-8");
    await button(page, "Play it that way").tap();
    await untilScreen(page, "4");
    await button(page, "Remove again.ch8").tap();
    await button(page, "Remove").tap();
    await page.locator(".own-files").waitFor({ state: "detached" });
  },
);

/** The colour of the screen's far corner, where these programs draw nothing. */
function untilPaper(page, rgb) {
  return until(page, (host, rgb) => {
    const canvas = host.player.root.querySelector("canvas");
    const copy = new OffscreenCanvas(1, 1).getContext("2d");
    copy.drawImage(canvas, 0.8 * canvas.width, 0.8 * canvas.height, 1, 1, 0, 0, 1, 1);
    return copy.getImageData(0, 0, 1, 1).data.slice(0, 3).join() === rgb.join();
  }, rgb);
}

browserTest(
  "each file has its own colours, and its author's options come back",
  async ({ visit }) => {
    const page = await visit("play/", PHONE);
    const withOptions = (name, program, backgroundColor) => ({
      [`${name}.ch8`]: program,
      [`${name}.json`]: JSON.stringify({ tickrate: 123, backgroundColor, fillColor: "#ffffff" }),
    });
    await open(page, withOptions("red", COUNTER, "#880000"));
    await untilPaper(page, [0x88, 0, 0]);
    await open(page, withOptions("blue", DOUBTFUL, "#000088"));
    await untilPaper(page, [0, 0, 0x88]);

    await menu(page).selectOption("COSMAC VIP");
    await untilRunning(page, "file/vip");
    await reload(page);
    await menu(page).selectOption("CHIP-48");
    await untilPaper(page, [0, 0, 0x88]);
    await menu(page).selectOption("As it came");
    await until(page, (host) => host.player.run.machine.save().parts.processor?.speed === 123);
    assert.deepEqual(await libraryNames(page), ["blue.ch8", "red.ch8"]);
  },
);

browserTest("flags and options outlast a round and a visit", async ({ visit }) => {
  const page = await visit("play/", PHONE);
  await open(page, { "count.sc8": COUNTER });
  await untilRunning(page, "file/chip8");
  await tapKeys(page, "7");
  await untilScreen(page, "7");
  await menu(page).selectOption("500 a frame");
  const speedIs = (host, speed) => host.player.run?.machine.save().parts.processor?.speed === speed;
  await untilNotice(page, "Started again");
  await untilScreen(page, "7");
  await reload(page);
  await until(page, speedIs, 500);
  await untilScreen(page, "7");
});

browserTest("Q, W and E are 4, 5 and 6", async ({ visit }) => {
  const page = await visit("play/", DESKTOP);
  await open(page, { "count.sc8": COUNTER });
  await untilRunning(page, "file/chip8");
  await page.locator("[data-screen]").focus();
  for (const [key, sum] of [["q", "4"], ["w", "9"], ["e", "F"]]) {
    await page.keyboard.press(key);
    await untilScreen(page, sum);
  }
});

/** What a stranger on a phone meets, from the home page to the first game over. */

import assert from "node:assert/strict";
import { folderOf, GAME, gameFiles } from "../site/support.ts";
import { audit } from "../support/audit.ts";
import { layoutFaults, SIZES } from "../support/layout.ts";
import {
  browserTest,
  buildInto,
  button,
  centreOf,
  CPC,
  DESKTOP,
  live,
  padKey,
  PHONE,
  playATurn,
  SAM,
  tapKeys,
  twoPlayers,
  until,
  untilFramesPass,
  untilHint,
  VIP,
  withHost,
} from "../support/pages.ts";

const phoneOf = (width, height) => ({ ...PHONE, viewport: { width, height } });
const SHORT_PHONE = phoneOf(390, 664);
const read = (page, name) => withHost(page, ({ player }, name) => player.run.read(name), name);
const inputsOf = (page) => withHost(page, ({ player }) => player.run.journal.inputs);
const passageOf = (page) => page.locator("[data-now]").innerText();
const untilPhase = (page, phase) =>
  until(page, ({ player }, phase) => player.run.read("phase") === phase, phase);

async function doubleTap(page, target) {
  const { x, y } = await centreOf(target);
  // An event is stamped as it is made, so a busy test machine cannot pull the two taps apart.
  await page.evaluate(async ([clientX, clientY]) => {
    const [first, second] = [1, 2].map((detail) =>
      ["pointerdown", "pointerup", "click"]
        .map((type) => new PointerEvent(type, { bubbles: true, clientX, clientY, detail }))
    );
    const pressed = document.elementFromPoint(clientX, clientY);
    for (const event of first) pressed.dispatchEvent(event);
    const under = () => document.elementFromPoint(clientX, clientY);
    while (pressed.isConnected || !under().closest("[data-key]:not([data-idle])")) {
      await new Promise(requestAnimationFrame);
    }
    for (const event of second) under().dispatchEvent(event);
  }, [x, y]);
}

/** Walks Ford into a mine, or a Volt Maze player into a wall, until the last screen is still. */
async function lose(page) {
  await withHost(page, ({ player }) => player.fastForward = true);
  await until(page, ({ player: { run, input }, session }) => {
    const ways = Object.values(run.pad.directions ?? {});
    const way = run.cartridge.game.machine === "cpc" ? "O" : ways[Math.floor(Math.random() * 4)];
    if (!run.cue.over && way && input.queue.isEmpty) input.tap([way]);
    if (run.cue.pad === "go-on") input.tap(["SPACE"]);
    return session.round.value.isFrozen.value;
  });
  await withHost(page, ({ player }) => player.fastForward = false);
  // The card ignores taps at first, and Playwright would scroll the page while it retried one.
  await until(page, () => document.querySelector(".result .button")?.getAnimations().length === 0);
}

browserTest("the home page's first screen has each game, and its Play", async ({ visit }) => {
  const page = await visit("");
  for (const [width, height] of [[320, 568], [844, 390], [1366, 650], [390, 664]]) {
    await page.setViewportSize({ width, height });
    const bottoms = await page.locator(".go").evaluateAll((all) =>
      all.map((each) => each.getBoundingClientRect().bottom <= innerHeight)
    );
    assert.deepEqual(bottoms, [true, true, true], `${width}x${height}`);
  }
  const { x, y } = await centreOf(page.locator("[data-game=volt-maze] .go"));
  await page.touchscreen.tap(x, y);
  await live(page);
  assert.ok(page.url().endsWith(CPC));
});

browserTest("one tap starts each game", async ({ visit }) => {
  const vip = await visit(VIP, SHORT_PHONE);
  await vip.locator(".matches .primary").tap();
  await until(vip, ({ player }) => player.run.read("computer") === 1);
  await untilHint(vip, "Run for the exit");

  for (const [path, phase] of [[CPC, 3], [SAM, 8]]) {
    const page = await visit(path, SHORT_PHONE);
    await until(page, ({ player: { run } }) => run.cue.waits);
    await page.locator(".actions button").first().tap();
    await untilPhase(page, phase);
    await page.locator('[data-key="SPACE"][data-idle]').waitFor();
    assert.equal(await page.locator(".cross [data-idle]").count(), 0);
  }
});

browserTest("the passage ends cleanly, and names keys as the device does", async ({ visit }) => {
  const page = await visit(`${CPC}#s.seed=7`);
  await tapKeys(page, "SPACE");
  await untilHint(page, "Reach the exit");
  assert.match(await passageOf(page), /↑ ↓ ← →/);
  const lengths = new Set();
  for (let height = 560; height < 860; height += 20) {
    await page.setViewportSize({ width: 320, height });
    await until(page, () => {
      const now = document.querySelector("[data-now]");
      return now.scrollHeight <= now.clientHeight && /\.$/.test(now.textContent);
    });
    lengths.add((await passageOf(page)).length);
  }
  assert.ok(lengths.size > 1, "more room should show more");

  const narrowDesk = await visit(`${CPC}#s.seed=7`, { viewport: { width: 500, height: 900 } });
  await padKey(narrowDesk, "SPACE").click();
  await untilHint(narrowDesk, "Reach the exit");
  assert.match(await passageOf(narrowDesk), /E up D down/);
});

browserTest("Manual opens the manual after a swipe that stopped short of it", async ({ visit }) => {
  const page = await visit(CPC);
  const placeOfManual = async () => {
    await page.locator(".to-manual").tap();
    await page.locator("[data-reading]").waitFor();
    return (await page.locator(".manual").boundingBox()).y;
  };
  await page.evaluate(() => scrollTo(0, innerHeight / 2));
  await page.locator("[data-reading]").waitFor();
  const { y: afterSwipe } = await page.locator(".manual").boundingBox();
  await page.locator(".to-game").evaluate((link) => link.click());
  await page.locator("[data-player]:not([data-reading])").waitFor();
  assert.ok(await placeOfManual() < afterSwipe - 50);
});

browserTest("a close-up shows no part of a label that it cuts off", async ({ visit }) => {
  const page = await visit(VIP, SHORT_PHONE);
  await page.locator(".matches .primary").tap();
  await until(page, ({ player }) => player.run.read("computer") === 1);
  const exit = page.locator(".labels span", { hasText: "Exit" });
  await exit.waitFor();
  await button(page, "Full window").tap();
  await exit.waitFor({ state: "hidden" });
  await button(page, "Shrink").tap();
  await exit.waitFor();
});

browserTest("full window, upright, is a closer view that follows the player", async ({ visit }) => {
  const page = await visit(`${CPC}#s.seed=7`, {
    before: (page) => page.addInitScript(() => delete Element.prototype.requestFullscreen),
  });
  await tapKeys(page, "SPACE");
  await untilPhase(page, 3);
  const picture = () => page.locator("canvas").boundingBox();
  const [before, key] = [await picture(), await padKey(page, "P").boundingBox()];
  await button(page, "Full window").tap();
  const close = await picture();
  assert.ok(close.height > 1.8 * before.height && close.x === 0);
  assert.deepEqual(await padKey(page, "P").boundingBox(), key);
  await withHost(page, ({ player: { run } }) => {
    run.machine.poke(run.cartridge.game.memory.column.address, 38);
  });
  await until(page, () => {
    const { right } = document.querySelector("canvas").getBoundingClientRect();
    return Math.abs(right - innerWidth) < 1;
  });
  assert.equal(await withHost(page, ({ player }) => player.pauses.size), 0);
});

browserTest("the border comes back when a program draws there", async ({ visit }) => {
  const page = await visit(CPC, DESKTOP);
  await button(page, "Read and edit the source").click();
  await page.getByRole("textbox", { name: "Source" })
    .fill('10 OUT &BC00,2:OUT &BD00,49\n20 PRINT "OVERSCAN":GOTO 20');
  await button(page, "Run").click();
  await until(page, ({ player }) => player.display.view.width === 768);
});

browserTest("the last screen's own question can be answered", async ({ visit }) => {
  const volt = await visit(CPC, DESKTOP);
  await volt.locator("[data-screen]").press("x");
  await untilPhase(volt, 3);
  await lose(volt);
  await volt.keyboard.press("k");
  await untilPhase(volt, 3);

  const mines = await visit(`${SAM}#s.skill=4&s.firstCave=173`, DESKTOP);
  await untilPhase(mines, 2);
  await mines.locator("[data-screen]").press("Space");
  for (const [answer, phase] of [["y", 6], ["n", 2]]) {
    await untilPhase(mines, 8);
    await lose(mines);
    await mines.keyboard.press("q");
    assert.ok(await mines.locator("[data-result]").isVisible());
    await mines.keyboard.press(answer);
    await untilPhase(mines, phase);
  }
  await untilFramesPass(mines, 30);
  assert.deepEqual(await inputsOf(mines), []);
});

browserTest("Play again repeats a choice of skill, and not a look at the story", async (site) => {
  const page = await site.visit(`${SAM}#s.firstCave=173`);
  await untilPhase(page, 1);
  await tapKeys(page, "S");
  await untilPhase(page, 4);
  await untilFramesPass(page, 30);
  await tapKeys(page, "P");
  await untilPhase(page, 8);
  await lose(page);
  await button(page, "Play again").tap();
  await untilPhase(page, 8);
  assert.deepEqual(await inputsOf(page), ["SPACE"]);

  await button(page, "Restart").tap();
  await untilPhase(page, 1);
  await tapKeys(page, "3");
  await untilPhase(page, 3);
  await untilFramesPass(page, 30);
  await tapKeys(page, "N");
  await untilPhase(page, 15);
  await untilFramesPass(page, 30);
  await tapKeys(page, "SPACE");
  await untilPhase(page, 8);
  await lose(page);
  await button(page, "Play again").tap();
  await untilPhase(page, 3);
  assert.equal(await read(page, "skillInUse"), 3);
});

browserTest("someone who chose to hunt is not given the runner's rule", async ({ visit }) => {
  const page = await visit(VIP);
  const card = page.locator(".matches");
  assert.match(await card.innerText(), /A hunter is after you/);
  await button(page, "Other matches").tap();
  await button(page, "Hunt the computer: Easy").press("Enter");
  await untilPhase(page, 2);
  await button(page, "Restart").tap();
  await card.getByText("Hunt the computer: Easy").waitFor();
  assert.doesNotMatch(await card.innerText(), /Reach the exit|A hunter is after you/);
});

browserTest("the second half of a double tap does not press what has appeared", async (site) => {
  const vip = await site.visit(VIP, phoneOf(320, 568));
  await untilPhase(vip, 1);
  await doubleTap(vip, button(vip, "Two players"));
  await untilFramesPass(vip, 20);
  assert.deepEqual(await inputsOf(vip), []);

  const mines = await site.visit(SAM);
  await untilPhase(mines, 1);
  await tapKeys(mines, "2");
  await untilHint(mines, "debt");
  await doubleTap(mines, padKey(mines, "Y"));
  await untilPhase(mines, 4);
  assert.deepEqual(await inputsOf(mines), ["2", "Y"]);
});

browserTest("a first keycap in the manual starts a match, and says which", async ({ visit }) => {
  for (const key of ["6", "0"]) {
    const page = await visit(VIP);
    await page.locator(`.manual [data-press="${key}"]`).first().tap();
    await page.locator(".notice", { hasText: "Run from the computer: Easy" }).waitFor();
    assert.deepEqual([await read(page, "computer"), await inputsOf(page)], [1, []]);
  }
});

browserTest("a setting that was refused can be typed again", async ({ visit }) => {
  const page = await visit(VIP, DESKTOP);
  await page.getByRole("spinbutton", { name: "Turns" }).click();
  for (const text of ["300", "20"]) {
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.type(text, { delay: 60 });
    await page.keyboard.press("Enter");
    if (text === "300") await page.locator(".settings [role=alert]").waitFor();
  }
  await until(page, ({ player }) => player.run.read("turnsLeft") === 20);
});

browserTest("the manual's numbers are true of any setting, even while paused", async (site) => {
  const page = await site.visit(VIP);
  await playATurn(page);
  await button(page, "Pause").tap();
  const change = (name, value) =>
    withHost(page, ({ session }, [name, value]) => session.changeSetting(name, value), [
      name,
      value,
    ]);
  await change("bulletRange", 0);
  await page.locator("#shooting", { hasText: "It flies any distance" }).waitFor();
  await change("stride", 2);
  await page.locator("#keys", { hasText: "Moves 2 squares" }).waitFor();
  assert.doesNotMatch(await page.locator("#the-hunted").innerText(), /3 squares/);
  await change("hunterMoves", 7);
  await page.locator("[data-now]", { hasText: "7 moves" }).waitFor();
});

browserTest("the manual keeps its place when the phone is turned", async ({ visit }) => {
  const page = await twoPlayers(await visit(VIP));
  await page.locator(".contents").getByRole("link", { name: "History" }).tap();
  await page.getByRole("link", { name: "back to the game" }).tap();
  await page.setViewportSize({ width: 844, height: 390 });
  await page.getByRole("link", { name: "Manual" }).tap();
  const { y } = await page.locator("#history").boundingBox();
  assert.ok(Math.abs(y) < 60, `History is at ${y}`);
});

browserTest("Undo fits beside the choice of match, and its full list fits", async ({ visit }) => {
  const page = await visit(VIP);
  await playATurn(page);
  for (const name of ["Restart", "Other matches"]) {
    if (name === "Other matches") await button(page, "Dismiss").tap();
    await button(page, name).tap();
    await button(page, name === "Restart" ? "Undo" : "Hunt the computer: Hard").waitFor();
    await assertFitsEverywhere(page, name);
  }
});

async function assertFitsEverywhere(page, what, sizes = [[1366, 650], ...SIZES]) {
  for (const [width, height] of sizes) {
    await page.setViewportSize({ width, height });
    assert.deepEqual(await page.evaluate(layoutFaults, 44), [], `${what} ${width}x${height}`);
  }
  await page.setViewportSize(SHORT_PHONE.viewport);
}

browserTest("a challenge says what was sent, and its result says who won", async ({ visit }) => {
  const page = await visit(`${SAM}#s.seed=400005&s.firstCave=173&beat=1234567`, SHORT_PHONE);
  const briefing = page.locator(".briefing");
  assert.match(await briefing.innerText(), /A friend scored 1,234,567 dollars\sBeat that/);
  assert.equal(await button(page, "Back to my game").count(), 0);
  await untilPhase(page, 2);
  await assertFitsEverywhere(page, "briefing");
  await tapKeys(page, "SPACE");
  await briefing.waitFor({ state: "detached" });
  await untilPhase(page, 8);
  await lose(page);
  const card = page.locator("[data-result]");
  assert.equal(await card.getByRole("heading").textContent(), "Your friend wins");
  assert.match(await card.innerText(), /1,234,567\sYour friend[^]*stepped on a hidden mine/);
  await assertFitsEverywhere(page, "result");
  await audit(page, { within: "[data-player]" });
  await button(page, "Play again").tap();
  await untilPhase(page, 6);
});

browserTest("a notice leaves room on a short phone for why the game ended", async ({ visit }) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await visit(`${SAM}#s.skill=4&s.firstCave=173`, { ...SHORT_PHONE, permissions });
  await untilPhase(page, 2);
  await tapKeys(page, "SPACE");
  await untilPhase(page, 8);
  await lose(page);
  // A brief notice would go before every size had been tried.
  await page.evaluate(() => globalThis.setTimeout = () => 0);
  await button(page, "Share").tap();
  await page.getByText("Link copied").waitFor();
  assert.match(await page.locator("[data-result]").innerText(), /stepped on a hidden mine/);
  const sizes = [[390, 664], [360, 640], [430, 640], [430, 700], [320, 568]];
  await assertFitsEverywhere(page, "notice", sizes);
  assert.ok(await page.getByText("Link copied").isVisible());
});

browserTest("a day's result is a few lines for a chat", async ({ visit, server }) => {
  const before = async (page) => {
    await page.clock.setFixedTime("2027-03-01T12:00Z");
    await page.addInitScript(() => navigator.share = (message) => void (globalThis.sent = message));
  };
  const page = await visit(`${CPC}#day=2027-03-01`, { before, timezoneId: "UTC" });
  await page.locator(".briefing", { hasText: "Today’s course" }).waitFor();
  await tapKeys(page, "SPACE");
  await untilPhase(page, 3);
  await lose(page);
  await button(page, "Share").tap();
  const { text, url } = await page.evaluate(() => sent);
  assert.equal(text, "Volt Maze · 1 Mar 2027\n🕹️ 0 points · Out of HP on level 1");
  assert.ok(url.startsWith(server.url + CPC) && url.includes("day=2027-03-01"));
});

browserTest("running out of turns shows 0, and Play again keeps the match", async ({ visit }) => {
  const page = await visit(VIP);
  await withHost(page, ({ nextRound }) => nextRound.start({ computer: 2, turns: 1 }));
  await withHost(page, ({ player }) => player.fastForward = true);
  await until(page, ({ player: { run, input }, session }) => {
    if (run.frame > (globalThis.tapAt ?? 0) && !run.cue.over) {
      globalThis.tapAt = run.frame + 90;
      input.tap(["0"]);
    }
    return session.round.value.isFrozen.value;
  });
  assert.deepEqual([await read(page, "phase"), await read(page, "turnsLeft")], [8, 0]);
  await page.getByText("before the turns ran out").last().waitFor();
  await button(page, "Play again").tap();
  await until(page, ({ player }) => player.run.read("turnsLeft") === 1);
  assert.deepEqual([await page.locator(".matches").count(), await read(page, "computer")], [0, 2]);
});

browserTest("the replay bar is centred under the picture", async ({ visit }) => {
  const page = await visit(VIP);
  await playATurn(page);
  for (const name of ["More", "Share"]) await button(page, name).tap();
  await page.getByRole("radio", { name: "Replay" }).check();
  const viewer = await visit(await page.locator("dialog input[readonly]").inputValue());
  for (const [width, height] of [[390, 664], [1366, 650]]) {
    await viewer.setViewportSize({ width, height });
    const [bar, picture] = await Promise.all(
      [".replay input", "canvas"].map((selector) => centreOf(viewer.locator(selector))),
    );
    assert.ok(Math.abs(bar.x - picture.x) < 1, `${bar.x} against ${picture.x}`);
  }
});

const UNGUIDED_MANUAL = `## Keys

| | |
| --- | --- |
| Left | [[4]] |
| Right | [[6]] |

## Instructions

Catch the fruit. These are its prices:

| Fruit | Points |
| --- | --- |
${"| Plum | 10 |\n".repeat(30)}`;

browserTest("a game with no cues shows its instructions, and no cut table", async ({ visit }) => {
  const page = await visit("games/fruit/");
  await page.locator("[data-now]", { hasText: "Catch the fruit" }).waitFor();
  const rows = await page.locator("[data-now] tbody tr").count();
  assert.ok(rows > 1 && rows < 30, `${rows} rows`);
  assert.doesNotMatch(await passageOf(page), /Left/);
  await page.setViewportSize({ width: 320, height: 480 });
  await page.locator("[data-now] table").waitFor({ state: "detached" });
  assert.equal(await passageOf(page), "Catch the fruit.");
}, {
  site() {
    const pads = { walk: { directions: { left: "4", right: "6" } } };
    const files = { "game.json": { ...GAME, pads }, "manual.md": UNGUIDED_MANUAL };
    return buildInto(folderOf(), "--games", `${folderOf(gameFiles("fruit", files))}/fruit`);
  },
});

let bare;
const bareSite = () =>
  bare ??= buildInto(
    folderOf(),
    "--games",
    folderOf(gameFiles("fruit", {
      "game.json": {
        ...GAME,
        author: "Ann",
        pads: { walk: { directions: { left: "4", right: "6" } } },
      },
      "manual.md": "## Keys\n\n| | |\n| --- | --- |\n| Left | [[4]] |",
    })),
  );

browserTest("a manual with no prose leaves the passage to its cover", async ({ visit }) => {
  const page = await visit("games/fruit/");
  await page.locator("[data-now]", { hasText: "Ann" }).waitFor();
}, { site: bareSite });

browserTest("with no closer view, full window turns a phone's picture, or asks", async (site) => {
  const before = (page) =>
    page.addInitScript(() => {
      Element.prototype.requestFullscreen = () => Promise.resolve();
      screen.orientation.lock = (to) => Promise.resolve(document.title = to);
    });
  const android = await site.visit("games/fruit/", { before });
  await button(android, "Full window").tap();
  await until(android, () => document.title === "landscape");
  assert.equal(await android.locator(".notice").count(), 0);

  const iphone = await site.visit("games/fruit/", {
    before: (page) =>
      page.addInitScript(() => {
        delete Element.prototype.requestFullscreen;
        delete ScreenOrientation.prototype.lock;
      }),
  });
  const widthOfPicture = async () => (await iphone.locator("canvas").boundingBox()).width;
  await button(iphone, "Full window").tap();
  await iphone.locator(".notice", { hasText: "on its side" }).waitFor();
  const upright = await widthOfPicture();
  await iphone.setViewportSize({ width: 844, height: 390 });
  assert.ok(await widthOfPicture() > 1.3 * upright);
}, { site: bareSite });

browserTest("in a computer's full window, a card covers no tool", async ({ visit }) => {
  const page = await visit(VIP, { viewport: { width: 1200, height: 780 } });
  await button(page, "Full window").click();
  assert.deepEqual(await page.evaluate(layoutFaults, 44), []);
});

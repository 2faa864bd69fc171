import assert from "node:assert/strict";
import {
  browserTest,
  button,
  centreOf,
  CPC,
  DESKTOP,
  fingers,
  padKey,
  tapKeys,
  until,
  untilHint,
  untilTurnOpens,
  VIP,
  withHost,
} from "../support/pages.ts";

/** Against the computer there is no change of side, at which held and waiting keys are dropped. */
const SOLO = `${VIP}#v=2&s.computer=1`;

const untilDown = (page, ...keys) =>
  until(page, ({ player }, keys) => [...player.run.keysDown].sort().join() === keys.join(), keys);

/** The keys that the machine has been given, in order. */
const presses = (page) =>
  withHost(
    page,
    ({ player: { run: { journal: { inputs, events } } } }) =>
      events.flatMap((input, at) => at % 3 === 1 && events[at + 1] ? [inputs[input]] : []),
  );

const untilIdle = (page) => until(page, ({ player }) => player.input.queue.isEmpty);

browserTest(
  "two fingers hold two keys, a thumb slides, and a cancelled touch lets go",
  async ({ visit }) => {
    const page = await visit(SOLO);
    const touch = await fingers(page);
    const at = async (key, id) => ({ ...await centreOf(padKey(page, key)), id });
    await touch("touchStart", [await at("4", 0)]);
    await touch("touchStart", [await at("4", 0), await at("0", 1)]);
    await untilDown(page, "0", "4");
    await touch("touchMove", [await at("2", 0), await at("0", 1)]);
    await untilDown(page, "0", "2");
    assert.equal(await padKey(page, "2").getAttribute("data-down"), "");
    await touch("touchEnd", [await at("0", 1)]);
    await untilDown(page, "2");
    await touch("touchCancel");
    await untilDown(page);
    assert.deepEqual(await page.evaluate(() => [scrollY, visualViewport.scale]), [0, 1]);
  },
);

browserTest("taps quicker than a frame all arrive, once each and in order", async ({ visit }) => {
  const page = await visit(`${VIP}#v=1&s.wallChance=0&s.huntedMoves=7`);
  const touch = await fingers(page);
  const keys = ["6", "6", "8", "4", "4", "2"];
  for (const point of await Promise.all(keys.map((key) => centreOf(padKey(page, key))))) {
    await touch("touchStart", [point]);
    await touch("touchEnd");
  }
  await untilIdle(page);
  assert.deepEqual(await presses(page), keys);
});

browserTest("a whole game of Most Dangerous Game can be played by touch", async ({ visit }) => {
  const page = await visit(`${VIP}#v=1&s.wallChance=0&s.huntedMoves=7`);
  const takeTurn = async (hint, keys) => {
    await untilHint(page, hint);
    await untilTurnOpens(page);
    for (const key of keys) {
      await tapKeys(page, key);
      await untilIdle(page);
      await until(page, ({ player }) => player.run.read("activity") === 0);
    }
  };
  await takeTurn("Hunted", "6666666");
  await takeTurn("Hunter", "222");
  await takeTurn("shoot", "2");
  await untilHint(page, "The hunter wins");
});

browserTest(
  "the keyboard is the page's until the player is clicked, and Tab gives it back",
  async ({ visit }) => {
    const page = await visit(SOLO, DESKTOP);
    assert.equal(await page.evaluate(() => document.activeElement.tagName), "BODY");
    await page.keyboard.press("6");
    assert.deepEqual(await presses(page), []);

    await page.locator("[data-screen]").click();
    for (const key of ["ArrowDown", "6", "Space", "Meta+4", "b"]) await page.keyboard.press(key);
    await untilIdle(page);
    assert.deepEqual(await presses(page), ["8", "6", "0", "B"]);
    assert.equal(await page.evaluate(() => scrollY), 0);

    await page.keyboard.down("ArrowUp");
    await untilDown(page, "2");
    assert.equal(
      await page.locator('.manual [data-press="2"]').first().getAttribute("data-down"),
      "",
    );
    await page.evaluate(() => dispatchEvent(new Event("blur")));
    await untilDown(page);
    for (let tab = 0; tab < 20; tab++) await page.keyboard.press("Tab");
    assert.equal(
      await page.evaluate(() => !!document.activeElement.closest("[data-player]")),
      false,
    );
  },
);

browserTest(
  "an AZERTY digit, a remapped key and a key in the manual all play",
  async ({ visit }) => {
    const page = await visit(SOLO, DESKTOP);
    for (const type of ["keydown", "keyup"]) {
      await page.locator("[data-screen]").dispatchEvent(type, { key: "-", code: "Digit6" });
    }
    await page.locator('.manual [data-press="8"]').first().click();
    await untilIdle(page);
    await button(page, "More").click();
    await button(page, "Options").click();
    await page.getByText("Keys and gamepads").click();
    await button(page, "Left 4").click();
    await page.keyboard.press("j");
    await button(page, "Close").click();
    await page.locator("[data-screen]").press("j");
    await untilIdle(page);
    assert.deepEqual(await presses(page), ["6", "8", "4"]);
  },
);

browserTest("the full keyboard types capitals and symbols with one thumb", async ({ visit }) => {
  const page = await visit(CPC);
  for (const name of ["More", "Keyboard"]) await button(page, name).tap();
  await tapKeys(page, "SHIFT", "A", "B");
  await button(page, "#+=").tap();
  await button(page, "$").tap();
  await untilIdle(page);
  assert.deepEqual(await presses(page), ["SHIFT", "SHIFT", "A", "B", "SHIFT", "4"]);
});

browserTest("a swipe is one step, and the pad swaps sides for a left hand", async ({ visit }) => {
  const page = await visit(VIP);
  await button(page, "Two players").tap();
  await button(page, "More").tap();
  await button(page, "Options").tap();
  await page.getByLabel("Left-handed").check();
  await page.getByLabel("swiping").check();
  await button(page, "Close").tap();
  assert.ok((await centreOf(padKey(page, "0"))).x < (await centreOf(padKey(page, "4"))).x);
  const touch = await fingers(page);
  const { x, y } = await centreOf(page.locator("[data-screen]"));
  await touch("touchStart", [{ x, y: y - 40 }]);
  await Promise.all(
    [0, 30, 60].map((down) => touch("touchMove", [{ x, y: y + down }])).concat(touch("touchEnd")),
  );
  await untilIdle(page);
  assert.deepEqual(await presses(page), ["8"]);
});

browserTest("Escape leaves full window, and does not break into the game", async ({ visit }) => {
  const before = (page) => page.addInitScript(() => delete Element.prototype.requestFullscreen);
  const page = await visit(CPC, { ...DESKTOP, before });
  await button(page, "Full window").click();
  await page.keyboard.press("Escape");
  await button(page, "Full window").waitFor();
  assert.deepEqual(await presses(page), []);
});

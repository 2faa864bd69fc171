/** What only hardware shows: gamepads, vibration, loudness, speed and an on-screen keyboard. */

import assert from "node:assert/strict";
import { open, untilScreen } from "../files/page_verbs.ts";
import {
  browserTest,
  button,
  CPC,
  DESKTOP,
  live,
  padKey,
  tapKeys,
  until,
  untilFramesPass,
  untilHint,
  untilState,
  untilTurnOpens,
  VIP,
  withHost,
} from "../support/pages.ts";

/** Against the computer there is no change of side, at which held and waiting keys are dropped. */
const SOLO = `${VIP}#v=2&s.computer=1`;
const TWO_PLAYERS = `${VIP}#v=2&s.computer=0&s.wallChance=0`;

/** Gives the page `gamepads`, `plug(index, mapping, axes)` and `unplug(index)`. */
const withSockets = (page) =>
  page.addInitScript(() => {
    globalThis.gamepads = [null, null, null, null];
    globalThis.polls = 0;
    navigator.getGamepads = () => (polls++, gamepads);
    globalThis.plug = (index, mapping = "standard", axes = [0, 0, 0, 0]) => {
      const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
      gamepads[index] = { index, mapping, axes, buttons };
      dispatchEvent(new Event("gamepadconnected"));
    };
    globalThis.unplug = (index) => {
      gamepads[index] = null;
      dispatchEvent(new Event("gamepaddisconnected"));
    };
  });

async function plug(page, count, ...layout) {
  await page.evaluate(([count, layout]) => {
    for (let index = 0; index < count; index++) plug(index, ...structuredClone(layout));
  }, [count, layout]);
  await until(page, ({ gamepads }, count) => gamepads.value?.count.value === count, count);
}

/** Waits until the page has polled, since it would miss a change that was undone before then. */
async function hold(page, index, ...pressed) {
  const pollsBefore = await page.evaluate(([index, pressed]) => {
    gamepads[index].buttons.forEach((button, n) => button.pressed = pressed.includes(n));
    return polls;
  }, [index, pressed]);
  await until(page, (_, before) => polls > before, pollsBefore);
}

const untilDown = (page, ...keys) =>
  until(page, ({ player }, keys) => [...player.run.keysDown].sort().join() === keys.join(), keys);

async function openOptions(page) {
  await button(page, "More").click();
  await button(page, "Options").click();
  await page.getByLabel("Volume").waitFor();
}

browserTest("a gamepad steers, pauses, and lets go when it is unplugged", async ({ visit }) => {
  const page = await visit(SOLO, { before: withSockets });
  await plug(page, 1);
  await page.evaluate(() => gamepads[0].axes = [0.8, 0.6]);
  await untilDown(page, "6");
  await page.evaluate(() => gamepads[0].axes = [0.2, 0]);
  await hold(page, 0, 9);
  await untilState(page, "paused");
  await hold(page, 0);
  await hold(page, 0, 9);
  await untilState(page, "running");
  await hold(page, 0, 12);
  await untilDown(page, "2");
  await page.evaluate(() => unplug(0));
  await untilDown(page);
});

browserTest("two gamepads of no standard layout are a CPC's two joysticks", async ({ visit }) => {
  const page = await visit("play/", { before: withSockets });
  await open(page, { "joy.bas": '10 LOCATE 1,1:PRINT "A";JOY(0);"B";JOY(1);" ":GOTO 10' });
  await untilScreen(page, "A 0 B 0");
  await page.locator(".file-bar select").selectOption({ label: "Keyboard" });
  await plug(page, 2, "", [0, 0, -1, 0, 0, -1, 0, 0]);
  await untilFramesPass(page, 5);
  await page.evaluate(() => (gamepads[0].axes[7] = -1, gamepads[1].axes[6] = 1));
  await untilScreen(page, "A 1 B 8");
  await hold(page, 0, 1);
  await hold(page, 1, 0);
  await untilScreen(page, "A 33 B 24");
  await page.evaluate(() => unplug(0));
  await untilScreen(page, "A 0 B 24");
});

browserTest("in a game of turns, each gamepad keeps to its own side", async ({ visit }) => {
  const page = await visit(TWO_PLAYERS, { before: withSockets });
  await plug(page, 2);
  await untilHint(page, "Hunted");
  const endTurn = async (index, nextHint) => {
    await untilTurnOpens(page);
    await hold(page, index, 0);
    await untilFramesPass(page, 10);
    await hold(page, index);
    await untilHint(page, nextHint);
  };
  await endTurn(0, "Hunter");
  await endTurn(1, "shoot");
  await untilTurnOpens(page);
  await hold(page, 0, 0);
  await untilFramesPass(page, 30);
  await untilDown(page);
  await untilHint(page, "shoot");
  await hold(page, 0);
  await endTurn(1, "Hunted");
});

browserTest("a gamepad's button can be given any key, which is remembered", async ({ visit }) => {
  const page = await visit(SOLO, { ...DESKTOP, before: withSockets });
  await plug(page, 1);
  await openOptions(page);
  await page.getByText("Keys and gamepads").click();
  await button(page, "Left 4").click();
  await page.keyboard.press("j");
  await button(page, "Left J").click();
  await hold(page, 0, 9);
  await button(page, "Left J, Gamepad 1 button 9").waitFor();
  await page.getByLabel("Another key").selectOption("F");
  await button(page, "F Press one…").waitFor();
  await page.evaluate(() => gamepads[0].axes[3] = 1);
  await button(page, "F Gamepad 1 axis 3+").waitFor();

  await page.reload();
  await live(page);
  await plug(page, 1);
  await untilFramesPass(page, 5);
  await hold(page, 0, 9);
  await page.evaluate(() => gamepads[0].axes[3] = 1);
  await untilDown(page, "4", "F");
});

browserTest("each key vibrates once, until that is turned off", async ({ visit }) => {
  const before = (page) =>
    page.addInitScript(() => {
      globalThis.pulses = [];
      navigator.vibrate = (milliseconds) => pulses.push(milliseconds) > 0;
    });
  const page = await visit(SOLO, { before });
  await page.locator("[data-screen]").tap();
  await tapKeys(page, "6", "8");
  assert.deepEqual(await page.evaluate(() => pulses), [8, 8]);
  await openOptions(page);
  await page.getByLabel("Vibrate").uncheck();
  await button(page, "Close").click();
  await tapKeys(page, "4");
  await until(page, ({ player }) => player.run.journal.inputs.includes("4"));
  assert.deepEqual(await page.evaluate(() => pulses), [8, 8]);
});

/** Gives the page `listen()`, the peak and the pitch of what is reaching the speakers. */
const withEar = (page) =>
  page.addInitScript(() => {
    const { connect } = AudioNode.prototype;
    AudioNode.prototype.connect = function (next) {
      if (next instanceof AudioDestinationNode) {
        globalThis.ear = connect.call(this, new AnalyserNode(this.context, { fftSize: 8192 }));
      }
      return connect.call(this, next);
    };
    globalThis.listen = () => {
      if (globalThis.ear?.context.state !== "running") return { peak: 0, hertz: 0 };
      const [samples, spectrum] = [new Float32Array(8192), new Float32Array(4096)];
      ear.smoothingTimeConstant = 0;
      ear.getFloatTimeDomainData(samples);
      ear.getFloatFrequencyData(spectrum);
      const hertz = spectrum.indexOf(Math.max(...spectrum)) * ear.context.sampleRate / 8192;
      return { peak: Math.max(...samples), hertz };
    };
  });

browserTest("volume, half speed and mute all reach the speakers", async ({ visit }) => {
  const page = await visit("play/", { before: withEar });
  await open(page, { "tone.bas": '10 PRINT "TONE"\n20 SOUND 2,142,100,15:GOTO 20' });
  await untilScreen(page, "TONE");
  await page.locator("[data-screen]").tap();
  /** Waits for a steady tone at that pitch, and gives its peak. */
  const untilTone = (hertz, loudest = 1) =>
    until(page, (_, [hertz, loudest]) => {
      const heard = listen();
      return Math.abs(heard.hertz - hertz) < 10 && heard.peak < loudest && heard.peak;
    }, [hertz, loudest]);
  await untilTone(440);
  await untilFramesPass(page, 25);
  const full = await untilTone(440);

  await openOptions(page);
  await page.getByLabel("Volume").fill("0.5");
  await page.getByLabel("Half").check();
  await button(page, "Close").click();
  assert.ok(await untilTone(220, 0.4 * full) > 0.1 * full);

  await button(page, "Mute").tap();
  await until(page, (host) => listen().peak === 0 && !host.wantsSound);
  await untilFramesPass(page, 5);
  await button(page, "Unmute").tap();
  await untilTone(220, 0.4 * full);
  await page.reload();
  await live(page);
  await openOptions(page);
  assert.equal(await page.getByLabel("Volume").inputValue(), "0.5");
  assert.ok(await page.getByLabel("Full", { exact: true }).isChecked());
});

browserTest("a slow speed runs that share of the frames", async ({ visit }) => {
  const page = await visit(CPC, { before: (page) => page.clock.install() });
  for (const [label, frames] of [["Three-quarter", 75], ["Half", 50]]) {
    if (!await button(page, "Options").isVisible()) await button(page, "More").click();
    await button(page, "Options").click();
    await page.getByLabel(label).check();
    await button(page, "Close").click();
    await untilState(page, "running");
    const now = () => withHost(page, ({ player }) => player.run.frame);
    await page.clock.pauseAt(await page.evaluate(() => Date.now() + 5000));
    await page.clock.runFor(500);
    const from = await now();
    await page.clock.runFor(2000);
    const to = await now();
    assert.ok(Math.abs(to - from - frames) <= 2, `${label}: ${to - from} frames`);
    await page.clock.resume();
  }
  assert.deepEqual(await withHost(page, ({ session }) => session.round.value.marks), ["slowed"]);
});

browserTest("the keypad shows its keyboard keys, and the number pad types", async ({ visit }) => {
  const page = await visit(SOLO, DESKTOP);
  await button(page, "More").click();
  await button(page, "Keyboard").click();
  const legend = await padKey(page, "5").evaluate((key) =>
    getComputedStyle(key, "::after").content
  );
  assert.match(legend, /^"W"/);
  await page.keyboard.down("w");
  await page.keyboard.down("Numpad9");
  await untilDown(page, "5", "9");
});

browserTest(
  "a setting stays in view and can be typed above an on-screen keyboard",
  async (test) => {
    const page = await test.visit(SOLO, { viewport: { width: 390, height: 664 }, hasTouch: true });
    const turns = page.getByRole("spinbutton", { name: "Turns" });
    await turns.tap();
    // Android shrinks the page by the keyboard's height, and then scrolls to the field.
    await page.setViewportSize({ width: 390, height: 330 });
    await turns.evaluate((field) => field.scrollIntoViewIfNeeded());
    await turns.selectText();
    await page.keyboard.insertText("20");
    const isUncovered = await turns.evaluate((field) => {
      const { left, right, top, bottom } = field.getBoundingClientRect();
      return [top + 2, bottom - 2].every((y) =>
        document.elementFromPoint((left + right) / 2, y) === field
      );
    });
    assert.ok(isUncovered);
    await page.keyboard.press("Enter");
    await until(page, ({ player }) => player.run.settings.turns === 20);
    const keys = await withHost(page, ({ player }) => player.run.journal.inputs);
    assert.deepEqual(keys.filter((input) => !input.startsWith("set ")), []);
  },
);

browserTest("the three pad sizes differ in a low desktop window", async ({ visit }) => {
  const page = await visit(SOLO, { viewport: { width: 1366, height: 650 } });
  const heights = [];
  for (const padSize of ["small", "medium", "large"]) {
    await withHost(page, ({ status }, padSize) => status.setPreferences({ padSize }), padSize);
    heights.push((await padKey(page, "2").boundingBox()).height);
  }
  assert.ok(
    heights[0] >= 44 && heights[1] > heights[0] + 4 && heights[2] > heights[1] + 4,
    `${heights}`,
  );
});

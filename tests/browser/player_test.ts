import assert from "node:assert/strict";
import {
  browserTest,
  button,
  CPC,
  DESKTOP,
  SAM,
  tapKeys,
  twoPlayers,
  until,
  untilHint,
  untilState,
  untilTurnOpens,
  VIP,
  withHost,
} from "../support/pages.ts";

const frameOf = (page) => withHost(page, ({ player }) => player.run.frame);

async function assertStill(page) {
  await untilState(page, "paused");
  const frame = await frameOf(page);
  await page.waitForTimeout(300);
  assert.equal(await frameOf(page), frame);
}

browserTest(
  "each game starts by itself, silently, asking nothing of any other site",
  async ({ visit, server }) => {
    for (const path of [VIP, CPC, SAM]) {
      const requests = [];
      const before = (page) => {
        page.on("request", (request) => requests.push(request.url()));
        return page.addInitScript(() => globalThis.AudioContext = () => assert.fail());
      };
      const page = await visit(path, { before });
      await untilState(page, "running");
      assert.equal(await page.evaluate(() => performance.getEntriesByName("playable").length), 1);
      assert.deepEqual(
        requests.filter((url) => !url.startsWith(server.url) && !url.startsWith("data:")),
        [],
      );
      await until(page, ({ player: { display: { canvas } } }) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return new Set(new Uint32Array(data.buffer)).size > 1;
      });
      await page.close();
    }
  },
);

browserTest("the machine rests when paused, hidden or scrolled away", async ({ visit }) => {
  const page = await twoPlayers(await visit(VIP));
  await button(page, "Pause").tap();
  await assertStill(page);
  await tapKeys(page, "6");
  await untilState(page, "running");
  assert.equal(
    await withHost(page, ({ status }) => status.touched.value),
    false,
    "resuming is not a move",
  );

  const setHidden = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await setHidden(true);
  await assertStill(page);
  await setHidden(false);
  await untilState(page, "running");
});

browserTest(
  "sound starts with the first tap, reaches the worklet, and can be muted",
  async ({ visit }) => {
    const before = (page) =>
      page.addInitScript(() => {
        const { connect } = AudioWorkletNode.prototype;
        AudioWorkletNode.prototype.connect = function (destination) {
          globalThis.ear = connect.call(this, new AnalyserNode(this.context, { fftSize: 32768 }));
          return connect.call(this, destination);
        };
      });
    const page = await visit(VIP, { before });
    await tapKeys(page, "0");
    await until(page, (host) => host.wantsSound);
    await untilHint(page, "Hunter");
    await untilTurnOpens(page);
    await tapKeys(page, "8");
    await until(page, () => {
      const samples = new Float32Array(32768);
      ear.getFloatTimeDomainData(samples);
      return samples.some((sample) => Math.abs(sample) > 0.02);
    });
    await button(page, "Mute").tap();
    await until(page, () => ear.context.state === "suspended");
    await page.reload();
    await button(page, "Unmute").waitFor();
  },
);

browserTest(
  "full window works with no Fullscreen API, and a link can be copied",
  async ({ visit, server }) => {
    const before = (page) => page.addInitScript(() => delete Element.prototype.requestFullscreen);
    const page = await visit(VIP, {
      ...DESKTOP,
      before,
      permissions: ["clipboard-read", "clipboard-write"],
    });
    await button(page, "Full window").click();
    assert.deepEqual(await page.locator("[data-player]").boundingBox(), {
      x: 0,
      y: 0,
      ...DESKTOP.viewport,
    });
    await button(page, "Shrink").click();

    await button(page, "Turns: more").click();
    await until(page, ({ player }) => player.run.read("turnsLeft") === 16);
    for (const name of ["More", "Share", "Copy"]) await button(page, name).click();
    await page.getByText("Copied.").waitFor();
    const edition = await withHost(page, ({ player }) => player.run.cartridge.edition);
    assert.equal(
      await page.evaluate(() => navigator.clipboard.readText()),
      `${server.url}${VIP}#v=2&s.turns=16&e=${edition}&r=1`,
    );
  },
);

browserTest("the manual marks the passage that applies, and does not scroll", async ({ visit }) => {
  const page = await twoPlayers(await visit(VIP, DESKTOP));
  await page.locator("#the-hunted[aria-current]").waitFor();
  await page.locator('[data-key="0"]').click();
  await page.locator("#the-hunter[aria-current]").waitFor();
  assert.equal(await page.locator(".manual [aria-current]").count(), 1);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await page.locator("[aria-live]", { hasText: "Hunter" }).waitFor();
});

browserTest("the screen's words reach screen readers", async ({ visit }) => {
  const page = await visit(CPC);
  await page.locator("[aria-live]", { hasText: "VOLT MAZE" }).waitFor();
  await page.locator("#screen-text", { hasText: "VOLT MAZE" }).waitFor();
});

browserTest("the mines cannot be studied by pausing, or hurried", async ({ visit }) => {
  const page = await visit(SAM);
  await until(page, ({ player }) => player.run.read("phase") === 1);
  await tapKeys(page, "1");
  await untilHint(page, "debt");
  await withHost(page, ({ player, status }) => {
    player.fastForward = true;
    status.cue.subscribe((cue) =>
      cue?.pace === "real" && queueMicrotask(() => player.setPaused("user", true))
    );
  });
  await tapKeys(page, "N");
  await untilHint(page, "Ready?");
  await tapKeys(page, "SPACE");
  await untilState(page, "paused");
  assert.equal(await page.locator("[data-screen] canvas").isVisible(), false);
  const shownMs = await withHost(page, ({ player, status }) =>
    new Promise((done) => {
      const began = performance.now();
      status.cue.subscribe((cue) => cue?.pace !== "real" && done(performance.now() - began));
      player.setPaused("user", false);
    }));
  assert.ok(shownMs > 1600, `${shownMs} ms`);
});

browserTest("a crash in a core gives a message and keeps the last good save", async ({ visit }) => {
  const page = await visit(VIP);
  await tapKeys(page, "0");
  await untilHint(page, "Hunter");
  await withHost(page, async ({ player, session }) => {
    await session.saveNow();
    const { machine } = player.run;
    machine.runFrame = () => {
      for (let address = 0; address < 4096; address++) machine.poke(address, 0);
      throw new Error("broken core");
    };
  });
  await page.getByRole("alert").getByText("broken core").waitFor();
  await button(page, "Reload the last save").tap();
  await button(page, "Paused").waitFor();
  await untilHint(page, "Hunter");
});

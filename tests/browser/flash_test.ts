import assert from "node:assert/strict";
import { ALLOWED_SHARE, FlashAnalyser } from "../support/flash_analyser.ts";
import { browserTest, button, CPC, until, untilFramesPass, withHost } from "../support/pages.ts";
import { open } from "../files/page_verbs.ts";
import { formatLink } from "../../player/links/link.ts";
import { pack } from "../../player/links/packing.ts";

const STROBE = "10 MODE 1:SPEED INK 4,4:INK 0,0,26:BORDER 0,6\n20 GOTO 20\n";
const SAMPLE = { width: 128, height: 96 };
const FULL_WINDOW = { viewport: { width: 1024, height: 768 } };

/** Samples the page's own canvas after each display frame. */
async function recordCanvas(page, milliseconds) {
  const { frames, aspect } = await withHost(page, async ({ player }, [size, milliseconds]) => {
    const { canvas } = player.display;
    const sample = new OffscreenCanvas(size.width, size.height)
      .getContext("2d", { willReadFrequently: true });
    sample.imageSmoothingEnabled = false;
    const frames = [];
    for (const end = performance.now() + milliseconds; performance.now() < end;) {
      await new Promise(requestAnimationFrame);
      sample.drawImage(canvas, 0, 0, size.width, size.height);
      frames.push([performance.now(), sample.getImageData(0, 0, size.width, size.height).data]);
    }
    return {
      frames: frames.map(([timeMs, rgba]) => [timeMs, new Uint8Array(rgba.buffer).toBase64()]),
      aspect: canvas.clientWidth / canvas.clientHeight,
    };
  }, [SAMPLE, milliseconds]);

  const analyser = new FlashAnalyser(SAMPLE.width, SAMPLE.height, aspect);
  const middle = new Set();
  for (const [timeMs, text] of frames) {
    const rgba = new DataView(Uint8Array.fromBase64(text).buffer);
    const frame = new Uint32Array(rgba.byteLength / 4).map((_, at) => rgba.getUint32(4 * at) >>> 8);
    analyser.add(frame, timeMs);
    middle.add(frame[(frame.length + SAMPLE.width) / 2]);
  }
  return { ...analyser.verdict, brightest: Math.max(...middle) & 0xff };
}

/** A busy machine can drop so many frames that a recording shows nothing, so this takes more. */
async function recordUntil(page, shows) {
  const recordings = [];
  do {
    assert.ok(recordings.length < 20, `never ${shows}: ${JSON.stringify(recordings)}`);
    recordings.push(await recordCanvas(page, 2000));
  } while (!shows(recordings.at(-1)));
  return recordings;
}

browserTest("a strobe on the real canvas passes, and fails with the option off", async (test) => {
  const code = await pack(new TextEncoder().encode(STROBE));
  const page = await test.visit(
    CPC +
      formatLink({
        type: "course",
        settings: {},
        program: { edit: { form: "code", packed: code } },
      }),
    FULL_WINDOW,
  );
  await button(page, "Full window").click();
  await until(page, ({ player }) => player.display.limiter.isDimming);
  const limited = await recordUntil(page, ({ brightest }) => brightest > 0x40 && brightest < 0x60);

  await page.emulateMedia({ reducedMotion: "reduce" });
  const calm = await recordUntil(page, ({ brightest }) => brightest > 0x20 && brightest < 0x40);
  for (const each of [...limited, ...calm]) assert.ok(each.passes, JSON.stringify(each));

  await withHost(page, ({ status }) => status.setPreferences({ limitFlashes: false }));
  await recordUntil(page, ({ concurrent, red }) => concurrent > ALLOWED_SHARE && red > 0);
});

browserTest("dimming says so once, and leads to its switch", async ({ visit }) => {
  const page = await visit("play/");
  await open(page, { "strobe.bas": STROBE });
  await page.locator(".notice", { hasText: "Flashing dimmed" }).getByText("Options").tap();
  await page.getByLabel("Limit flashing").uncheck();
  await button(page, "Close").tap();
  await until(page, ({ player }) => !player.display.limiter.isDimming);
  await withHost(page, ({ status }) => status.setPreferences({ limitFlashes: true }));
  await until(page, ({ player }) => player.display.limiter.isDimming);
  await untilFramesPass(page, 20);
  assert.equal(await page.getByText("Flashing dimmed").count(), 0);
});

browserTest("the limiter remembers its flashes when the border is uncropped", async ({ visit }) => {
  const page = await visit("play/");
  await open(page, { "strobe.bas": STROBE });
  await until(page, ({ player }) => player.display.limiter.isDimming);
  const isStillDim = await withHost(page, ({ player }) => {
    player.reframe({ x: 0, y: 0, width: 768, height: 272 });
    return player.display.limiter.isDimming;
  });
  assert.ok(isStillDim);
});

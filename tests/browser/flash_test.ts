import assert from "node:assert/strict";
import { FlashAnalyser } from "../support/flash_analyser.ts";
import { browserTest, CPC, until, withHost } from "../support/pages.ts";
import { formatLink } from "../../player/links/link.ts";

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

browserTest("a strobe on the real canvas passes, and fails with the option off", async (t) => {
  const page = await t.visit(CPC + formatLink({ settings: {}, source: STROBE }), FULL_WINDOW);
  await withHost(page, ({ player }) => player.root.toggleAttribute("data-full", true));
  await until(page, ({ player }) => player.display.limiter.holding);
  const limited = await recordCanvas(page, 2000);
  assert.ok(limited.passes, JSON.stringify(limited));
  assert.ok(limited.brightest > 0x40, "the flash can still be seen");

  await page.emulateMedia({ reducedMotion: "reduce" });
  await until(page, ({ player: { display } }) => display.limiter.calm && display.limiter.holding);
  assert.ok((await recordCanvas(page, 1000)).brightest < 0x40);

  await withHost(page, ({ status }) => status.prefer({ limitFlashes: false }));
  const unlimited = await recordCanvas(page, 3000);
  assert.ok(unlimited.general > 0.25 && unlimited.brightest === 0xff, JSON.stringify(unlimited));
});

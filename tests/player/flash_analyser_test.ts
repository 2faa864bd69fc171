import assert from "node:assert/strict";
import { FlashAnalyser } from "../support/flash_analyser.ts";

const WIDTH = 96;
const HEIGHT = 72;
const [BLACK, WHITE] = [0x000000, 0xffffff];

/** Three seconds of colours in turn. A field of view is 32 by 24 of these pixels. */
function verdictOn(colours, cyclesASecond, covers = (_x, _y) => true) {
  const analyser = new FlashAnalyser(WIDTH, HEIGHT, 4 / 3);
  const stepsASecond = cyclesASecond * colours.length;
  for (let step = 0; step < 3 * stepsASecond; step++) {
    const frame = new Uint32Array(WIDTH * HEIGHT).map((_, at) =>
      covers(at % WIDTH, Math.floor(at / WIDTH)) ? colours[step % colours.length] : BLACK
    );
    analyser.add(frame, Math.round(step * 1000 / stepsASecond));
  }
  return analyser.verdict;
}

Deno.test("the analyser allows three flashes a second and no more", () => {
  assert.equal(verdictOn([BLACK, WHITE], 3).general, 0);
  assert.deepEqual(verdictOn([BLACK, WHITE], 3.1), {
    general: 1,
    red: 0,
    concurrent: 1,
    passes: false,
  });
});

Deno.test("the analyser allows a quarter of a field, wherever the field is", () => {
  const patch = (width) => (x, y) => x >= 25 && x < 25 + width && y >= 19 && y < 31;
  assert.deepEqual(verdictOn([BLACK, WHITE], 10, patch(16)), {
    general: 0.25,
    red: 0,
    concurrent: 0,
    passes: true,
  });
  assert.equal(verdictOn([BLACK, WHITE], 10, patch(17)).passes, false);
  assert.equal(verdictOn([BLACK, WHITE], 10, (_, y) => y % 8 === 0).general, 0.125);
});

Deno.test("the analyser needs a tenth of the luminance, from a colour below 0.8", () => {
  assert.equal(verdictOn([BLACK, 0x595959], 10).passes, true);
  assert.equal(verdictOn([BLACK, 0x5a5a5a], 10).passes, false);
  assert.equal(verdictOn([0xe8e8e8, WHITE], 10).passes, true);
  assert.equal(verdictOn([0xe7e7e7, WHITE], 10).passes, false);
});

Deno.test("the analyser adds up small steps", () => {
  const ramp = [BLACK, 0x404040, 0x606060, 0x404040];
  assert.equal(verdictOn(ramp, 4).passes, false);
  assert.equal(verdictOn(ramp, 2).passes, true);
});

Deno.test("the analyser finds red flashes that have no change of luminance", () => {
  assert.deepEqual(verdictOn([0xff0000, 0x7f7f7f], 5), {
    general: 0,
    red: 1,
    concurrent: 1,
    passes: false,
  });
  assert.equal(verdictOn([0x800000, BLACK], 5).red, 1);
  assert.equal(verdictOn([0x200000, 0x000020], 5).red, 1, "by chromaticity alone");
  assert.equal(verdictOn([0x0000ff, BLACK], 5).passes, true);
});

Deno.test("the analyser tells scrolling scenery from patterns that flash concurrently", () => {
  const verdict = (isLit) => {
    const analyser = new FlashAnalyser(WIDTH, HEIGHT, 4 / 3);
    for (let step = 0; step < 60; step++) {
      const frame = new Uint32Array(WIDTH * HEIGHT)
        .map((_, at) => isLit(at % WIDTH, Math.floor(at / WIDTH), step) ? WHITE : BLACK);
      analyser.add(frame, 20 * step);
    }
    return analyser.verdict;
  };
  const scrolling = verdict((x, _, step) => (x + step) % 8 === 0);
  assert.deepEqual([scrolling.general, scrolling.passes], [1, true]);
  assert.equal(verdict((x, y, step) => (x + y + step) % 2).passes, false);
  const seesaw = (x, y, step) => y < 9 && x < 32 && x < 16 === step % 4 < 2;
  assert.equal(verdict(seesaw).passes, false);
});

import assert from "node:assert/strict";
import fc from "fast-check";
import { MACHINES } from "../../emu/machines.ts";
import { faded } from "../../player/video/flash_colours.ts";
import { FADED } from "../../player/video/flash_dimmer.ts";
import { viewOf } from "../../player/video/crop.ts";
import { describeColour } from "../support/flash_analyser.ts";
import { Screening } from "../support/flash_screening.ts";
import { fuzzOptions } from "../support/fuzz.ts";

/** A machine's colours and shape on fewer pixels, so that many sequences can be tried. */
function shrunk(spec) {
  const [width, height] = [144, 56];
  const paper = { x: 12, y: 10, width: 120, height: 36 };
  return { ...spec, picture: { ...spec.picture, width, height, paper } };
}

const [VIP, CPC, SAM] = [MACHINES.vip.spec, shrunk(MACHINES.cpc.spec), shrunk(MACHINES.sam.spec)];
const [BLACK, WHITE, RED, YELLOW] = [0x000000, 0xffffff, 0xff0000, 0xffff00];

/** `paint(timeMs, screening)` gives a function from a pixel to its 0xRRGGBB. */
function screen(
  spec,
  paint,
  { seconds = 3, gapsMs = [1000 / 60], kind = "disc", ...options } = {},
) {
  const { width, height, palette } = spec.picture;
  const screening = new Screening(spec, viewOf(spec, kind), options);
  const indexOf = new Map(palette.map((rgb, index) => [rgb, index]));
  const pixels = new Uint8Array(width * height);
  let shownAtMs = 0;
  for (
    let step = 0, timeMs = 0;
    timeMs < 1000 * seconds;
    timeMs += gapsMs[step++ % gapsMs.length]
  ) {
    const colourAt = paint(timeMs, screening);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) pixels[y * width + x] = indexOf.get(colourAt(x, y));
    }
    screening.show(pixels, timeMs);
    const unfaded = screening.limiter.shown.map((index) => index & ~FADED);
    if (screening.limiter.isWaiting) assert.ok(timeMs - shownAtMs <= 200, "the wait is brief");
    else {
      assert.deepEqual(unfaded, pixels, "no pixel is held back");
      shownAtMs = timeMs;
    }
  }
  return screening;
}

const inTurn = (colours, hertz, timeMs) =>
  colours[Math.floor(timeMs * hertz * colours.length / 1000) % colours.length];
const strobe = (colours, hertz) => (timeMs) => () => inTurn(colours, hertz, timeMs);

Deno.test("strobes that fail the analyser pass once limited, at any display rate", () => {
  for (const colours of [[BLACK, WHITE], [BLACK, RED], [RED, 0x808080], [0x800000, 0x000080]]) {
    for (const [hertz, rate] of [[3.3, 30], [12, 60], [25, 144]]) {
      const options = { gapsMs: [1000 / rate], seconds: 1.5 };
      const verdict = (enabled) =>
        screen(CPC, strobe(colours, hertz), { ...options, enabled }).analyser.verdict;
      assert.equal(verdict(false).passes, false);
      assert.deepEqual(verdict(true), { general: 0, red: 0, concurrent: 0, passes: true });
    }
  }
});

const fraction = fc.integer({ min: 0, max: 100 }).map((percent) => percent / 100);
const flasher = fc.record({
  centre: fc.tuple(fraction, fraction),
  reach: fc.tuple(fraction, fraction).map((sides) => sides.map((side) => 0.04 + side ** 2)),
  colours: fc.array(fraction, { minLength: 2, maxLength: 8 }),
  hertz: fc.oneof(fc.integer({ min: 20, max: 45 }), fc.integer({ min: 10, max: 300 }))
    .map((tenths) => tenths / 10),
  /** Stripes and chequers, by how far each pixel and each line is ahead of its neighbour. */
  leadMs: fc.tuple(fc.constantFrom(0, 0, 3, 50, 125), fc.constantFrom(0, 0, 3, 50, 125)),
  /** It flashes for a while, rests, and starts again. */
  burstMs: fc.integer({ min: 100, max: 2500 }),
  restMs: fc.integer({ min: 0, max: 1600 }),
});

function flashing({ picture: { width, height, palette } }, flashers) {
  const lit = flashers.map((each) => ({
    ...each,
    colours: each.colours.map((pick) => palette[Math.round(pick * (palette.length - 1))]),
  }));
  return (timeMs) => (x, y) => {
    for (const { centre, reach, colours, hertz, leadMs, burstMs, restMs } of lit) {
      if (Math.abs(x / width - centre[0]) > reach[0]) continue;
      if (Math.abs(y / height - centre[1]) > reach[1]) continue;
      const ownMs = Math.min(timeMs % (burstMs + restMs), burstMs);
      return inTurn(colours, hertz, ownMs + x * leadMs[0] + y * leadMs[1]);
    }
    return BLACK;
  };
}

Deno.test("any mix of flashing patches passes, on an uneven display too", () => {
  let limited = 0;
  const options = fuzzOptions(15);
  const property = fc.property(
    fc.constantFrom(VIP, CPC, SAM),
    fc.array(flasher, { minLength: 1, maxLength: 5 }),
    fc.array(fc.integer({ min: 7, max: 70 }), { minLength: 1, maxLength: 7 }),
    fc.constantFrom("program", "disc"),
    fc.boolean(),
    (spec, flashers, gapsMs, kind, calm) => {
      const screening = screen(spec, flashing(spec, flashers), { gapsMs, kind, calm, seconds: 4 });
      assert.ok(screening.analyser.verdict.passes, JSON.stringify(screening.analyser.verdict));
      if (screening.altered > 0) limited++;
    },
  );
  fc.assert(property, options);
  assert.ok(limited > options.numRuns / 3, "the sequences are too tame to prove anything");
});

Deno.test("a strobe that starts from its middle colour is limited too", () => {
  // Neither step from the first colour is a transition, but the two together are.
  const colours = [0x494949, BLACK, 0x6d6d6d];
  const passes = (enabled) => screen(SAM, strobe(colours, 8), { enabled }).analyser.verdict.passes;
  assert.deepEqual([passes(false), passes(true)], [false, true]);
});

/** The fields are in the order of `flasher`'s. */
const patch = (centre, reach, colours, hertz, leadMs, burstMs, restMs) => (
  { centre, reach, colours, hertz, leadMs, burstMs, restMs }
);

Deno.test("a swing that the margin counts early is remembered until it is complete", () => {
  const paint = flashing(CPC, [
    patch([.383, .722], [.194, .377], [.021, .523, .453, .706, .565], 2.4, [50, 3], 2400, 247),
    patch([.932, .772], [.831, .816], [.866, .536, .46, .034, .488, .916], 2.2, [126, 3], 1571, 43),
  ]);
  assert.ok(screen(CPC, paint, { gapsMs: [58, 38, 38, 46] }).analyser.verdict.passes);
});

Deno.test("a wave that swings a field between two of the grid's is limited", () => {
  const paint = flashing(SAM, [
    patch([.48, .35], [.0884, .29], [.24, .47, 1, .49, .71, .05, .91, .98], 2.3, [3, 0], 276, 855),
    patch([.87, .94], [.05, .2081], [.94, .61, .16, .64, .04, .15], 4.3, [50, 0], 104, 8),
    patch([.37, .23], [.3209, .7456], [.16, .66], 4.4, [3, 0], 1467, 1594),
  ]);
  assert.ok(screen(SAM, paint, { gapsMs: [7], seconds: 1.5 }).analyser.verdict.passes);
});

Deno.test("stripes that reverse a field between two of the grid's are limited", () => {
  const colours = [.2, .96, .08, .67, .53, .12, .34];
  const paint = flashing(SAM, [patch([.38, .03], [.2081, .3001], colours, 21.7, [50, 0], 1457, 7)]);
  assert.ok(screen(SAM, paint, { gapsMs: [29] }).analyser.verdict.passes);
});

Deno.test("dimming one area may call for dimming the next, and the picture does not stall", () => {
  const paint = flashing(VIP, [
    patch([.34, .63], [.42, .36], [1, 0, 1, 1, 1, 0, 0, 0], 15.9, [3, 125], 1458, 64),
    patch([.14, .3], [.94, .18], [0, 0, 1, 0, 1, 1, 0, 0], 20.5, [0, 3], 948, 768),
  ]);
  const { analyser } = screen(VIP, paint, { gapsMs: [70, 69, 49, 20, 9, 45], seconds: 4 });
  assert.ok(analyser.verdict.passes);
});

Deno.test("a program that always flashes an area not yet dimmed gains nothing", () => {
  for (const calm of [false, true]) {
    const dodge = (timeMs, { limiter }) => {
      const left = limiter.shown.findIndex((index) => index < FADED);
      return (x) => x >= left && x < left + 40 ? inTurn([BLACK, WHITE], 15, timeMs) : BLACK;
    };
    assert.ok(screen(SAM, dodge, { calm }).analyser.verdict.general <= 0.25);
  }
});

Deno.test("reversing patterns, fast stripes and slow wipes all fail, and pass once limited", () => {
  const hazards = {
    "a reversing chequerboard": (timeMs) => (x, y) =>
      inTurn([BLACK, WHITE], 8, timeMs + (x >> 2 ^ y >> 1) * 62.5),
    "stripes that move by their own width": (timeMs) => (x) =>
      (x + 6 * Math.floor(timeMs / 50)) % 12 < 6 ? WHITE : BLACK,
    "two small patches in turn": (timeMs) => (x, y) =>
      x < 48 && y < 7 ? inTurn([BLACK, WHITE], 5, timeMs + (x < 24 ? 100 : 0)) : BLACK,
    "a patch that is wiped on and off": (timeMs) => (x, y) =>
      x < 48 && y < 20 ? inTurn([BLACK, WHITE], 4, timeMs + 6 * y) : BLACK,
  };
  for (const [name, paint] of Object.entries(hazards)) {
    const passes = (enabled) => screen(CPC, paint, { enabled }).analyser.verdict.passes;
    assert.deepEqual([passes(false), passes(true)], [false, true], name);
  }
});

Deno.test("a program that flashes again the moment its colours return gains nothing", () => {
  for (const resting of [BLACK, WHITE]) {
    const pounce = (timeMs, { limiter }) => () =>
      limiter.isDimming ? resting : inTurn([BLACK, WHITE], 30, timeMs);
    assert.equal(screen(VIP, pounce, { seconds: 5 }).analyser.verdict.general, 0);
  }
});

Deno.test("a flashing patch is dimmed as it grows past a quarter of a field", () => {
  const growing = (timeMs) => (x, y) =>
    y < 40 && x < timeMs / 200 ? inTurn([BLACK, WHITE], 10, timeMs) : BLACK;
  const { general, passes } = screen(VIP, growing).analyser.verdict;
  assert.ok(passes && general > 0.2 && general < 0.3, String(general));
  assert.equal(screen(VIP, growing, { enabled: false }).analyser.verdict.passes, false);
});

Deno.test("faded colours are too dark and grey to flash, yet stand out from black", () => {
  for (const rgb of Object.values(MACHINES).flatMap(({ spec }) => spec.picture.palette)) {
    for (const band of [0.1, 0.05]) {
      const { luminance, saturatedRed } = describeColour(faded(rgb, band));
      assert.ok(luminance < band && !saturatedRed, rgb.toString(16));
      assert.ok(luminance >= 0.25 * Math.min(band, describeColour(rgb).luminance));
    }
  }
});

Deno.test("ordinary pictures are shown untouched", () => {
  const greys = [0, 1, 2, 3, 4, 5, 6, 7].map((level) => Math.round(level * 255 / 7) * 0x010101);
  const ordinary = {
    "a sprite that flickers as it moves": [VIP, (timeMs) => (x, y) => {
      const inside = y >= 40 && y < 64 && x >= timeMs / 250 && x < timeMs / 250 + 6;
      return inside ? inTurn([BLACK, WHITE], 30, timeMs) : BLACK;
    }],
    "scrolling hills": [
      CPC,
      (timeMs) => (x, y) => y > 20 + Math.abs((x + timeMs / 10) % 60 - 30) ? YELLOW : BLACK,
    ],
    "a scrolling brick wall": [CPC, (timeMs) => (x, y) => {
      const along = x + 2 * Math.floor(timeMs / 20) + (y & 4 ? 8 : 0);
      return y % 4 === 0 || along % 16 < 2 ? WHITE : BLACK;
    }],
    "a new screen four times a second": [CPC, strobe([BLACK, WHITE], 2)],
    "the CPC's flashing inks": [CPC, strobe([BLACK, RED], 2.5)],
    "fading in and out": [SAM, strobe([...greys, ...greys.toReversed()], 1.5)],
    "a blue strobe, which is too dark to count": [CPC, strobe([BLACK, 0x0000ff], 10)],
  };
  for (const [name, [spec, paint]] of Object.entries(ordinary)) {
    assert.equal(screen(spec, paint).altered, 0, name);
  }
});

Deno.test("a flash at the limit that ends early is held for a moment, and nothing is dimmed", () => {
  const seen = new Map();
  const { analyser, altered } = screen(VIP, (timeMs, { frame }) => {
    seen.set(timeMs - 20, frame[0]);
    return () => timeMs < 1520 && Math.floor(timeMs / 185) % 2 === 0 ? WHITE : BLACK;
  }, { gapsMs: [20] });
  assert.deepEqual([analyser.verdict.general, altered], [0, 0]);
  assert.deepEqual([seen.get(1540), seen.get(1700)], [WHITE, BLACK]);
});

Deno.test("flashes of one frame all show: in full at first, then faded, then in full again", () => {
  const flashFrames = [5, 15, 25, 35, 45, 55, 135];
  const seen = [];
  screen(VIP, (timeMs, { frame }) => {
    if (flashFrames.includes(timeMs / 20 - 1)) seen.push(frame[0]);
    return () => flashFrames.includes(timeMs / 20) ? WHITE : BLACK;
  }, { gapsMs: [20] });
  const grey = faded(WHITE, 0.1);
  assert.deepEqual(seen, [WHITE, WHITE, WHITE, grey, grey, grey, WHITE]);
});

Deno.test("only the area that flashes is dimmed, and it stays so while it lasts", () => {
  const sprite = (timeMs) => (x, y) => {
    if (y >= 8) return inTurn([BLACK, WHITE], 5, timeMs);
    return y >= 4 ? WHITE : Math.abs(x - timeMs / 30) < 4 ? YELLOW : BLACK;
  };
  const [flashing, still] = [[], []];
  const { frame } = screen(CPC, (timeMs, { frame }) => {
    if (timeMs > 1000) flashing.push(frame.at(-1));
    if (timeMs > 0) still.push(frame[7 * 144]);
    return sprite(timeMs);
  });
  assert.equal(Math.max(...flashing), faded(WHITE, 0.1));
  assert.equal(Math.min(...still), WHITE);
  assert.equal(frame[99], YELLOW);
});

Deno.test("an area that has stopped flashing comes back while another goes on", () => {
  const { frame } = screen(
    CPC,
    (timeMs) => (x) => x < 72 && timeMs > 1500 ? WHITE : inTurn([BLACK, WHITE], 10, timeMs),
  );
  assert.equal(frame[0], WHITE);
  assert.equal(frame[143], faded(WHITE, 0.1));
});

Deno.test("reduced motion fades the second flash, further, and slow or dark ones too", () => {
  for (const [colour, hertz] of [[WHITE, 1.2], [0x0000ff, 2]]) {
    const seen = [];
    screen(CPC, (timeMs, { frame }) => {
      if (frame[0] !== seen.at(-1)) seen.push(frame[0]);
      return strobe([BLACK, colour], hertz)(timeMs);
    }, { calm: true });
    const dim = faded(colour, 0.05);
    assert.deepEqual(seen.slice(0, 6), [BLACK, colour, BLACK, dim, BLACK, dim]);
  }
});

Deno.test("turning the limiter off restores the colours at once", () => {
  const { limiter } = screen(VIP, strobe([BLACK, WHITE], 10));
  assert.ok(limiter.isDimming);
  limiter.enabled = false;
  limiter.update(limiter.shown.map(() => 1), 3000);
  assert.equal(limiter.isDimming, false);
  assert.ok(limiter.shown.every((index) => limiter.palette[index] === WHITE));
});

Deno.test("only the rows that changed are reported", () => {
  const { limiter } = screen(VIP, () => () => BLACK, { seconds: 0.1 });
  const pixels = limiter.shown.slice().fill(1, 64 * 10 + 63, 64 * 12 + 1);
  limiter.update(pixels, 100);
  assert.deepEqual([limiter.top, limiter.bottom], [10, 13]);
  limiter.update(pixels, 120);
  assert.equal(limiter.top, limiter.bottom);
});

/**
 * Judges recorded frames by WCAG 2.3.1's general flash and red flash thresholds. It works from the
 * definition alone, on every pixel's colour as displayed, and shares nothing with the limiter.
 * Where the definition is loose it takes the strict reading: a seventh transition in a second is
 * too many, all pixels that have too many in one second flash "concurrently", fine patterns get no
 * exemption, and red is judged by both WCAG 2.0's formula and WCAG 2.2's.
 */

export const ALLOWED_SHARE = 0.25;
const ALLOWED_TRANSITIONS = 6;
const SECOND_MS = 1000;
const SCREEN = { width: 1024, height: 768 };
const FIELD = { width: 341, height: 256 };

interface Colour {
  luminance: number;
  saturatedRed: boolean;
  /** WCAG 2.0's (R - G - B) x 320. */
  redness: number;
  /** CIE 1976 UCS. */
  u: number;
  v: number;
}

interface Criterion {
  /** The quantity whose peaks and valleys are followed. */
  level(colour: Colour): number;
  isTransition(a: Colour, b: Colour): boolean;
}

const CRITERIA = {
  general: {
    level: ({ luminance }) => luminance,
    isTransition: (a, b) =>
      Math.abs(a.luminance - b.luminance) >= 0.1 && Math.min(a.luminance, b.luminance) < 0.8,
  },
  red20: {
    level: ({ redness }) => redness,
    isTransition: (a, b) =>
      (a.saturatedRed || b.saturatedRed) && Math.abs(a.redness - b.redness) > 20,
  },
  red22: {
    level: ({ u }) => u,
    isTransition: (a, b) =>
      (a.saturatedRed || b.saturatedRed) && Math.hypot(a.u - b.u, a.v - b.v) > 0.2,
  },
} satisfies Record<string, Criterion>;

/** The largest share of any ten-degree field that flashed too often. */
export interface Verdict {
  general: number;
  red: number;
  passes: boolean;
}

const described = new Map<number, Colour>();

export function describeColour(rgb: number): Colour {
  if (described.has(rgb)) return described.get(rgb)!;
  const [r, g, b] = [16, 8, 0].map((shift) => {
    const encoded = (rgb >> shift & 0xff) / 255;
    return encoded <= 0.04045 ? encoded / 12.92 : Math.pow((encoded + 0.055) / 1.055, 2.4);
  });
  const x = 0.4124 * r + 0.3576 * g + 0.1805 * b;
  const y = 0.2126 * r + 0.7152 * g + 0.0722 * b;
  const z = 0.0193 * r + 0.1192 * g + 0.9505 * b;
  const sum = x + 15 * y + 3 * z;
  const colour = {
    luminance: y,
    saturatedRed: r > 0 && r >= 0.8 * (r + g + b),
    redness: Math.max(0, (r - g - b) * 320),
    // Black has no chromaticity, so it gets white's.
    u: sum ? 4 * x / sum : 0.1978,
    v: sum ? 9 * y / sum : 0.4683,
  };
  described.set(rgb, colour);
  return colour;
}

/** One pixel's plot against time, by one criterion. */
class Plot {
  #direction = 0;
  #peak: Colour;
  #valley: Colour;
  readonly #transitionsMs: number[] = [];

  constructor(readonly criterion: Criterion, first: Colour) {
    this.#peak = this.#valley = first;
  }

  /** If this colour completes one transition too many, returns when the first of them was. */
  add(colour: Colour, timeMs: number): number | undefined {
    const { level, isTransition } = this.criterion;
    if (level(colour) > level(this.#peak)) this.#peak = colour;
    if (level(colour) < level(this.#valley)) this.#valley = colour;
    const rose = this.#direction <= 0 && isTransition(this.#valley, colour);
    const fell = this.#direction >= 0 && isTransition(this.#peak, colour);
    if (!rose && !fell) return undefined;
    this.#direction = rose ? 1 : -1;
    this.#peak = this.#valley = colour;
    const times = this.#transitionsMs;
    times.push(timeMs);
    const firstMs = times.length > ALLOWED_TRANSITIONS ? times.shift()! : -Infinity;
    return timeMs - firstMs < SECOND_MS ? firstMs : undefined;
  }
}

export class FlashAnalyser {
  readonly #field: { width: number; height: number };
  readonly #tracks;
  #previous: Uint32Array | undefined;

  /** `aspect` is the picture's width over its height. It is shown as large as the screen allows. */
  constructor(readonly width: number, readonly height: number, aspect: number) {
    const shownWidth = Math.min(SCREEN.width, SCREEN.height * aspect);
    this.#field = {
      width: Math.round(FIELD.width * width / shownWidth),
      height: Math.round(FIELD.height * height * aspect / shownWidth),
    };
    this.#tracks = Object.values(CRITERIA).map((criterion) => ({
      criterion,
      plots: new Array<Plot | undefined>(width * height),
      excessFromMs: new Float64Array(width * height).fill(-Infinity),
      worst: 0,
    }));
  }

  /** One 0xRRGGBB a pixel. */
  add(frame: Uint32Array, timeMs: number): void {
    const previous = this.#previous ?? frame;
    const changed: number[] = [];
    for (let at = 0; at < frame.length; at++) if (frame[at] !== previous[at]) changed.push(at);
    const colours = changed.map((at) => describeColour(frame[at]));
    for (const track of this.#tracks) {
      let anyExcess = false;
      changed.forEach((at, index) => {
        const plot = track.plots[at] ??= new Plot(track.criterion, describeColour(previous[at]));
        const firstMs = plot.add(colours[index], timeMs);
        if (firstMs === undefined) return;
        track.excessFromMs[at] = firstMs;
        anyExcess = true;
      });
      if (!anyExcess) continue;
      track.worst = Math.max(track.worst, this.#worstField(track.excessFromMs, timeMs - SECOND_MS));
    }
    this.#previous = frame.slice();
  }

  get verdict(): Verdict {
    const [general, ...reds] = this.#tracks.map(({ worst }) => worst);
    const red = Math.max(...reds);
    return { general, red, passes: Math.max(general, red) <= ALLOWED_SHARE };
  }

  /** By a summed-area table. */
  #worstField(excessFromMs: Float64Array, sinceMs: number): number {
    const { width, height } = this;
    const field = this.#field;
    const stride = width + 1;
    const sums = new Int32Array(stride * (height + 1));
    let worst = 0;
    for (let y = 1; y <= height; y++) {
      for (let x = 1; x <= width; x++) {
        const at = y * stride + x;
        const own = excessFromMs[(y - 1) * width + x - 1] > sinceMs ? 1 : 0;
        sums[at] = own + sums[at - 1] + sums[at - stride] - sums[at - stride - 1];
        if (x < field.width || y < field.height) continue;
        const top = at - field.height * stride;
        const inField = sums[at] - sums[at - field.width] - sums[top] + sums[top - field.width];
        worst = Math.max(worst, inField);
      }
    }
    return worst / (field.width * field.height);
  }
}

/**
 * Judges recorded frames by WCAG 2.3.1's general flash and red flash thresholds. It works from the
 * definition alone, on every pixel's colour as displayed, and shares nothing with the limiter.
 * Where the definition is loose, a seventh transition in a second is too many, and red is judged by
 * both WCAG 2.0's formula and WCAG 2.2's. Pixels flash "concurrently" if their field of view as a
 * whole has too many transitions: see `FieldPlot`. Fine patterns get no further exemption.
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

/** The general threshold, then red by WCAG 2.0 and by WCAG 2.2. */
const CRITERIA: Criterion[] = [
  {
    level: ({ luminance }) => luminance,
    isTransition: (a, b) =>
      Math.abs(a.luminance - b.luminance) >= 0.1 && Math.min(a.luminance, b.luminance) < 0.8,
  },
  {
    level: ({ redness }) => redness,
    isTransition: (a, b) =>
      (a.saturatedRed || b.saturatedRed) && Math.abs(a.redness - b.redness) > 20,
  },
  {
    level: ({ u }) => u,
    isTransition: (a, b) =>
      (a.saturatedRed || b.saturatedRed) && Math.hypot(a.u - b.u, a.v - b.v) > 0.2,
  },
];

/** The largest shares of any ten-degree field whose pixels flashed too often. */
export interface Verdict {
  /** These two count every such pixel, in step with the others or not, as in scrolling scenery. */
  general: number;
  red: number;
  /** This counts only the fields that flashed concurrently, by any criterion. */
  concurrent: number;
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

/** A pixel's plot against time, by one criterion. */
interface Plot {
  direction: number;
  peak: Colour;
  valley: Colour;
  transitionsMs: number[];
  /** When the latest run of one transition too many began. */
  excessFromMs: number;
}

function extend(plot: Plot, criterion: Criterion, colour: Colour, timeMs: number): Plot {
  const { level, isTransition } = criterion;
  const peak = level(colour) > level(plot.peak) ? colour : plot.peak;
  const valley = level(colour) < level(plot.valley) ? colour : plot.valley;
  const rose = plot.direction <= 0 && isTransition(valley, colour);
  const fell = plot.direction >= 0 && isTransition(peak, colour);
  if (!rose && !fell) return { ...plot, peak, valley };
  const transitionsMs = [...plot.transitionsMs, timeMs];
  const firstMs = transitionsMs.length > ALLOWED_TRANSITIONS ? transitionsMs.shift()! : -Infinity;
  const excessFromMs = timeMs - firstMs < SECOND_MS ? firstMs : plot.excessFromMs;
  return { direction: rose ? 1 : -1, peak: colour, valley: colour, transitionsMs, excessFromMs };
}

/** A plot for each criterion. Pixels that have always shown the same colours share one. */
interface History {
  rgb: number;
  plots: Plot[];
  /** The transition that the latest colour made on each plot: 1, -1, or 0 for none. */
  moves: number[];
}

function historyAfter(past: History | undefined, rgb: number, timeMs: number): History {
  const colour = describeColour(rgb);
  const plots = CRITERIA.map((criterion, index) =>
    past
      ? extend(past.plots[index], criterion, colour, timeMs)
      : { direction: 0, peak: colour, valley: colour, transitionsMs: [], excessFromMs: -Infinity }
  );
  const moves = plots.map(({ direction }, index) =>
    past && direction !== past.plots[index].direction ? direction : 0
  );
  return { rgb, plots, moves };
}

/**
 * A field's plot against time: how many of its pixels have risen, less how many have fallen. A
 * change of over a quarter of the field between a peak and a valley is a transition. So is a frame
 * that reverses the field: over a quarter rises and over a quarter falls, or over a quarter changes
 * in all, a sixteenth of it each way, once changes have cancelled within each of 4 by 4 parts.
 */
class FieldPlot {
  /** When the latest run of one transition too many began. */
  excessFromMs = -Infinity;
  #level = 0;
  #peak = 0;
  #valley = 0;
  #direction = 0;
  #transitionsMs: number[] = [];

  add(netRise: number, reverses: boolean, allowed: number, timeMs: number): void {
    this.#level += netRise;
    this.#peak = Math.max(this.#peak, this.#level);
    this.#valley = Math.min(this.#valley, this.#level);
    const rose = this.#direction <= 0 && this.#level - this.#valley > allowed;
    const fell = this.#direction >= 0 && this.#peak - this.#level > allowed;
    if (!rose && !fell && !reverses) return;
    this.#peak = this.#valley = this.#level;
    this.#direction = Number(rose) - Number(fell);
    if (this.#transitionsMs.push(timeMs) <= ALLOWED_TRANSITIONS) return;
    const firstMs = this.#transitionsMs.shift()!;
    if (timeMs - firstMs < SECOND_MS) this.excessFromMs = firstMs;
  }
}

export class FlashAnalyser {
  readonly #field: { width: number; height: number };
  readonly #histories: (History | undefined)[];
  readonly #worst = CRITERIA.map(() => 0);
  readonly #fieldPlots: FieldPlot[][] = CRITERIA.map(() => []);
  #worstConcurrent = 0;

  /** `aspect` is the picture's width over its height. It is shown as large as the screen allows. */
  constructor(readonly width: number, readonly height: number, aspect: number) {
    const shownWidth = Math.min(SCREEN.width, SCREEN.height * aspect);
    this.#field = {
      width: Math.round(FIELD.width * width / shownWidth),
      height: Math.round(FIELD.height * height * aspect / shownWidth),
    };
    this.#histories = new Array(width * height).fill(undefined);
  }

  /** One 0xRRGGBB a pixel. */
  add(frame: Uint32Array, timeMs: number): void {
    const histories = this.#histories;
    const changedAt: number[] = [];
    const made = new Map<History | undefined, History[]>();
    let [lastPast, latest]: (History | undefined)[] = [];
    for (let at = 0; at < frame.length; at++) {
      const past = histories[at];
      const rgb = frame[at];
      if (past?.rgb === rgb) continue;
      if (past !== lastPast || latest?.rgb !== rgb) {
        const known = made.get(past) ?? made.set(past, []).get(past)!;
        latest = known.find((each) => each.rgb === rgb);
        if (!latest) known.push(latest = historyAfter(past, rgb, timeMs));
        lastPast = past;
      }
      histories[at] = latest;
      changedAt.push(at);
    }
    const changed = [...made.values()].flat();
    CRITERIA.forEach((_, criterion) => {
      if (!changed.some(({ moves }) => moves[criterion])) return;
      this.#plotFields(criterion, changedAt, timeMs);
      const sinceMs = timeMs - SECOND_MS;
      if (changed.some(({ plots }) => plots[criterion].excessFromMs > sinceMs)) {
        this.#judge(criterion, sinceMs);
      }
    });
  }

  get verdict(): Verdict {
    const [general, ...reds] = this.#worst;
    const concurrent = this.#worstConcurrent;
    return { general, red: Math.max(...reds), concurrent, passes: concurrent <= ALLOWED_SHARE };
  }

  #plotFields(criterion: number, changedAt: number[], timeMs: number): void {
    const [rises, falls] = [1, -1].map((move) => {
      const marks = new Uint8Array(this.#histories.length);
      for (const at of changedAt) {
        marks[at] = Number(this.#histories[at]!.moves[criterion] === move);
      }
      return this.#counterOf(marks);
    });
    const plots = this.#fieldPlots[criterion];
    const { width, height } = this.#field;
    const allowed = ALLOWED_SHARE * width * height;
    const unbalancedAt = (x: number, y: number): number => {
      let sum = 0;
      for (let part = 0; part < 16; part++) {
        const [across, down] = [part % 4, part >> 2];
        const [left, right] = [x + (across * width >> 2), x + ((across + 1) * width >> 2)];
        const [top, bottom] = [y + (down * height >> 2), y + ((down + 1) * height >> 2)];
        sum += Math.abs(rises(left, top, right, bottom) - falls(left, top, right, bottom));
      }
      return sum;
    };
    this.#eachField((field, x, y) => {
      const up = rises(x, y, x + width, y + height);
      const down = falls(x, y, x + width, y + height);
      const reverses = Math.min(up, down) > allowed ||
        (up + down > allowed && Math.min(up, down) > allowed / 4 && unbalancedAt(x, y) > allowed);
      (plots[field] ??= new FieldPlot()).add(up - down, reverses, allowed, timeMs);
    });
  }

  #judge(criterion: number, sinceMs: number): void {
    const histories = this.#histories;
    const marks = new Uint8Array(histories.length);
    for (let at = 0; at < marks.length; at++) {
      marks[at] = Number(histories[at]!.plots[criterion].excessFromMs > sinceMs);
    }
    const flashing = this.#counterOf(marks);
    const { width, height } = this.#field;
    this.#eachField((field, x, y) => {
      const share = flashing(x, y, x + width, y + height) / (width * height);
      this.#worst[criterion] = Math.max(this.#worst[criterion], share);
      if (this.#fieldPlots[criterion][field].excessFromMs <= sinceMs) return;
      this.#worstConcurrent = Math.max(this.#worstConcurrent, share);
    });
  }

  /** Slides the field over every position. */
  #eachField(visit: (field: number, x: number, y: number) => void): void {
    for (let y = 0, field = 0; y + this.#field.height <= this.height; y++) {
      for (let x = 0; x + this.#field.width <= this.width; x++) visit(field++, x, y);
    }
  }

  /** Gives the number of marked pixels in any rectangle, by a summed-area table. */
  #counterOf(
    marks: Uint8Array,
  ): (left: number, top: number, right: number, bottom: number) => number {
    const { width, height } = this;
    const stride = width + 1;
    const sums = new Int32Array(stride * (height + 1));
    for (let y = 1; y <= height; y++) {
      for (let x = 1; x <= width; x++) {
        const at = y * stride + x;
        const own = marks[(y - 1) * width + x - 1];
        sums[at] = own + sums[at - 1] + sums[at - stride] - sums[at - stride - 1];
      }
    }
    return (left, top, right, bottom) =>
      sums[bottom * stride + right] - sums[bottom * stride + left] - sums[top * stride + right] +
      sums[top * stride + left];
  }
}

/**
 * Decides which changes of colour are large enough to be half of a flash, which WCAG 2.3.1 calls a
 * transition. It also gives each colour a faded form that cannot flash.
 */

/**
 * One measure by which a pixel can flash: its luminance or its redness. `from` and `to` are palette
 * indexes.
 */
export interface Scale {
  /** Each palette colour's level on this scale. */
  levels: number[];
  isTransition(from: number, to: number): boolean;
}

const SATURATED_RED_SHARE = 0.8;
/**
 * A faded colour's luminance stays a little below the step that counts as a transition, to allow
 * for rounding to bytes.
 */
const FADED_SHARE_OF_STEP = 0.9;

/**
 * Returns three scales: luminance, redness as WCAG 2.0 measures it, and redness as WCAG 2.2
 * measures it. `step` is the change of luminance that counts as a transition.
 */
export function scalesOf(palette: readonly number[], step: number): Scale[] {
  const channels = palette.map(linearChannels);
  const luminance = palette.map(luminanceOf);
  const isRed = channels.map(([r, g, b]) => r / (r + g + b) >= SATURATED_RED_SHARE);
  const redness = channels.map(([r, g, b]) => Math.max(0, 320 * (r - g - b)));
  const [u, v] = [[1.6496, 1.4304, 0.722], [1.9134, 6.4368, 0.6498]].map(([p, q, s]) =>
    channels.map((each) => {
      // These are CIE 1976's u' and v'. Black has no chromaticity, so it takes white's.
      const [r, g, b] = each.some(Boolean) ? each : [1, 1, 1];
      return (p * r + q * g + s * b) / (3.6593 * r + 11.4432 * g + 4.115 * b);
    })
  );
  const red = (levels: number[], isFar: Scale["isTransition"]): Scale => (
    { levels, isTransition: (a, b) => (isRed[a] || isRed[b]) && isFar(a, b) }
  );
  return [
    {
      levels: luminance,
      isTransition: (a, b) =>
        Math.abs(luminance[a] - luminance[b]) >= step && Math.min(luminance[a], luminance[b]) < 0.8,
    },
    red(redness, (a, b) => Math.abs(redness[a] - redness[b]) > 20),
    red(u, (a, b) => Math.hypot(u[a] - u[b], v[a] - v[b]) > 0.2),
  ];
}

/**
 * Returns a version of a colour that is too dark and grey to flash. It keeps its hue, and a
 * brighter colour still fades to a brighter result.
 */
export function faded(rgb: number, step: number): number {
  const luminance = luminanceOf(rgb);
  const scale = Math.min(1, FADED_SHARE_OF_STEP * step / luminance ** 0.6);
  // The colour is moved half way to grey, where no red counts as saturated.
  return linearChannels(rgb).reduce(
    (sum, channel) =>
      sum << 8 | Math.max(0, 269 * (scale * (channel + luminance) / 2) ** (1 / 2.4) - 14),
    0,
  );
}

function luminanceOf(rgb: number): number {
  const [red, green, blue] = linearChannels(rgb);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** Converts an sRGB colour to linear red, green and blue. */
function linearChannels(rgb: number): number[] {
  return [rgb >> 16, rgb >> 8 & 255, rgb & 255].map((channel) =>
    channel > 10 ? ((channel / 255 + 0.055) / 1.055) ** 2.4 : channel / 3294.6
  );
}

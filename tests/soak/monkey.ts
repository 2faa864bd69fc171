/** Random play and its judge. Both are also sent to a page as text, so they import nothing. */

/**
 * Returns a function to call often, which gives the keys to hold at a run's present frame: mostly
 * the pad's, and now and then any on the keyboard but the one that breaks into a program.
 */
export function makeMonkey(seed) {
  const below = (limit) => {
    seed = Math.imul(seed, 1664525) + 1013904223 >>> 0;
    return Math.floor(seed / 2 ** 32 * limit);
  };
  const pick = (list) => list[below(list.length)];
  let keys = [];
  let since = 0;
  let frames = 0;
  return ({ frame, cue, cartridge: { game }, machine: { spec } }) => {
    // A rewind takes the frame back.
    if (Math.abs(frame - since) < frames) return keys;
    const { directions = {}, buttons } = game.pads[cue?.pad] ?? Object.values(game.pads)[0];
    const onPad = [...Object.values(directions), ...buttons.map(({ key }) => key)];
    const others = spec.keyboard.flat().map(({ key }) => key).filter((key) => key !== "ESCAPE");
    const count = keys.length > 0 ? 0 : pick([1, 1, 1, 1, 1, 1, 1, 2]);
    keys = [...new Set(Array.from({ length: count }, () => pick(below(10) ? onPad : others)))];
    since = frame;
    frames = 3 + below(below(10) ? 10 : 100);
    return keys;
  };
}

/** What is wrong with a run, if anything. */
export function faultIn({ machine, cue, frame }) {
  const { stop } = machine;
  if (stop) return `frame ${frame}: the program stopped: ${stop.message} (line ${stop.line})`;
  if (!cue) return `frame ${frame}: no cue holds`;
}

/** The Gate Array's colour for each of the firmware's: 0 to 26, then its five duplicates. */
// deno-fmt-ignore
export const HARDWARE_COLOURS: readonly number[] = [
  20,  4, 21, 28, 24, 29, 12,  5, 13,
  22,  6, 23, 30,  0, 31, 14,  7, 15,
  18,  2, 19, 26, 25, 27, 10,  3, 11,
   1,  8,  9, 16, 17,
];

/** The colours that the firmware's 27 to 31 look like. */
const DUPLICATED = [13, 7, 25, 1, 19];

/** A firmware colour is three digits in base 3: green, red and blue, each off, half or full. */
function rgbOf(colour: number): number {
  const level = (weight: number): number => [0, 0x80, 0xff][Math.floor(colour / weight) % 3];
  return level(3) << 16 | level(9) << 8 | level(1);
}

/** 0xRRGGBB by hardware colour, which is what a pixel of the picture holds. */
export const PALETTE: readonly number[] = HARDWARE_COLOURS.map((_, hardware) => {
  const colour = HARDWARE_COLOURS.indexOf(hardware);
  return rgbOf(DUPLICATED[colour - 27] ?? colour);
});

export const BLACK = HARDWARE_COLOURS[0];

/** How the Gate Array finds pixels in memory. Mode 3 is mode 0 with only four pens. */

export function pixelsPerByte(mode: number): number {
  return mode === 3 ? 2 : 2 << mode;
}

/** Each pixel's bits are spread through the byte, and the next pixel's lie one place right. */
export function penOf(byte: number, pixel: number, mode: number): number {
  const bits = byte << pixel;
  const pen = bits >> 7 & 1 | bits >> 2 & 2 | bits >> 3 & 4 | bits << 2 & 8;
  return pen & (mode === 0 ? 15 : mode === 2 ? 1 : 3);
}

/** Where a character's two bytes are. MA10 and MA11 are not wired, so a screen wraps at 2 KB. */
export function screenAddress(crtcAddress: number, raster: number): number {
  return (crtcAddress & 0x3000) << 2 | (raster & 7) << 11 | (crtcAddress & 0x3ff) << 1;
}

/**
 * This folder holds what the CPC's and the SAM's BASICs share. This file is their five-byte real
 * numbers, which have a 32-bit mantissa and an exponent biased by 128. A value is held as the
 * double that it equals, so addition is `roundReal(a + b)`. Each BASIC checks the range itself.
 */

const MANTISSA_SCALE = 0x1_0000_0000;
const bits = new DataView(new ArrayBuffer(8));

/** Two to the power of a whole number from -1022 to 1023. */
export function powerOfTwo(exponent: number): number {
  bits.setUint32(0, (exponent + 1023) << 20);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}

/** The `e` for which `x / 2^e` has a magnitude of at least a half and less than one. */
export function exponentOf(x: number): number {
  bits.setFloat64(0, x);
  return ((bits.getUint32(0) >>> 20) & 0x7ff) - 1022;
}

export const MAX_REAL: number = (MANTISSA_SCALE - 1) * powerOfTwo(95);
/** The smallest magnitude other than zero. */
export const MIN_REAL: number = powerOfTwo(-128);

/** Rounds to 32 significant bits, halves away from zero. Underflows to 0; may exceed MAX_REAL. */
export function roundReal(x: number): number {
  if ((x | 0) === x) return x | 0;
  bits.setFloat64(0, x);
  const low = bits.getUint32(4) + 0x10_0000;
  if (low >= MANTISSA_SCALE) bits.setUint32(0, bits.getUint32(0) + 1);
  bits.setInt32(4, low & ~0x1f_ffff);
  const rounded = bits.getFloat64(0);
  return rounded < MIN_REAL && rounded > -MIN_REAL ? 0 : rounded;
}

/** The stored exponent byte of a rounded value: 0 for zero. */
export function exponentByte(x: number): number {
  return x === 0 ? 0 : exponentOf(x) + 128;
}

/** The stored mantissa of a rounded value, unsigned, with the sign in place of its top bit. */
export function mantissaWord(x: number): number {
  bits.setFloat64(0, x);
  const high = bits.getUint32(0);
  return ((high & 0x8000_0000) | ((high & 0xf_ffff) << 11) | (bits.getUint32(4) >>> 21)) >>> 0;
}

/** The inverse of `exponentByte` and `mantissaWord`. */
export function unpackReal(exponent: number, mantissa: number): number {
  if (exponent === 0) return 0;
  const signAndExponent = (mantissa & 0x8000_0000) | ((exponent + 894) << 20);
  bits.setInt32(0, signAndExponent | ((mantissa >>> 11) & 0xf_ffff));
  bits.setInt32(4, mantissa << 21);
  return bits.getFloat64(0);
}

/** Ten to the power of a whole number that is not negative; exact up to 22. */
export function powerOfTen(exponent: number): number {
  let power = 1;
  for (let i = 0; i < exponent; i++) power *= 10;
  return power;
}

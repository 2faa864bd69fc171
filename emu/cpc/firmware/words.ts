export function toSigned16(word: number): number {
  return word << 16 >> 16;
}

export function toSigned8(byte: number): number {
  return byte << 24 >> 24;
}

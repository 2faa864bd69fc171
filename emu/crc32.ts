const REVERSED_POLYNOMIAL = 0xedb88320;

/** The CRC-32 of ZIP files and ROM catalogues, by which firmware images are known. */
export function crc32(bytes: Uint8Array): number {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = crc >>> 1 ^ (crc & 1 ? REVERSED_POLYNOMIAL : 0);
  }
  return ~crc >>> 0;
}

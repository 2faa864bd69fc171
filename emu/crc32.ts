const REVERSED_POLYNOMIAL = 0xedb88320;

const REMAINDERS = Int32Array.from({ length: 256 }, (_, crc): number => {
  for (let bit = 0; bit < 8; bit++) crc = crc >>> 1 ^ (crc & 1 ? REVERSED_POLYNOMIAL : 0);
  return crc;
});

/** The CRC-32 that ZIP files and ROM catalogues use. */
export function crc32(bytes: Uint8Array): number {
  let crc = ~0;
  for (let at = 0; at < bytes.length; at++) crc = crc >>> 8 ^ REMAINDERS[crc & 0xff ^ bytes[at]];
  return ~crc >>> 0;
}

/** Converts bytes to text, with one character for each byte. */
export function ascii(bytes: Uint8Array): string {
  let text = "";
  for (const byte of bytes) text += String.fromCharCode(byte);
  return text;
}

export function asciiBytes(text: string): Uint8Array {
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

/** Reads a 16-bit word, low byte first. */
export function wordAt(bytes: Uint8Array, index: number): number {
  return bytes[index] | bytes[index + 1] << 8;
}

export function setWord(bytes: Uint8Array, index: number, word: number): void {
  bytes[index] = word;
  bytes[index + 1] = word >> 8;
}

export function concatBytes(pieces: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let offset = 0;
  for (const piece of pieces) {
    whole.set(piece, offset);
    offset += piece.length;
  }
  return whole;
}

export function toSigned16(word: number): number {
  return word << 16 >> 16;
}

export function toSigned8(byte: number): number {
  return byte << 24 >> 24;
}

export function hex(value: number, digits = 4): string {
  return value.toString(16).toUpperCase().padStart(digits, "0");
}

export function areEqual(a: Uint8Array, b: Uint8Array | undefined): boolean {
  if (a.length !== b?.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

/** The words of a text in lower case, with hyphens between them. */
export function hyphenated(text: string): string | undefined {
  return text.normalize().toLowerCase().replace(/['’]/g, "").match(/[\p{L}\p{M}\p{N}]+/gu)?.join(
    "-",
  );
}

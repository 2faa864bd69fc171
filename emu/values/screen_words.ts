/**
 * Puts text in the form in which a cue's words are compared with the screen. Spaces and case are
 * dropped, since titles are often spaced out and users seldom remember case.
 */
export function comparable(text: string): string {
  return text.replaceAll(" ", "").toUpperCase();
}

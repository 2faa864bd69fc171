/** Puts live values into hints, labels and the manual. */

/** Matches `{name}`, `{name:one|many}` and `{name:one|many|none}` in a hint. */
export const HINT_FIELD = /\{(\w+)(?::([^|}]*)\|([^|}]*)(?:\|([^}]*))?)?\}/g;

export function fillHint(hint: string, read: (name: string) => number): string {
  return hint.replace(HINT_FIELD, (_, name: string, one?: string, many?: string, none?: string) => {
    const value = read(name);
    // `toLocaleString` is slow and labels are filled at every redraw, so it is used only for
    // numbers that need a comma.
    const number = value < 1000 ? `${value}` : value.toLocaleString("en");
    if (none === undefined) return (value === 1 ? one : many) ?? number;
    // The text for 0 shows no number, so in the three-part form `#` marks where the number goes.
    return (value === 0 ? none : value === 1 ? one! : many!).replace("#", number);
  });
}

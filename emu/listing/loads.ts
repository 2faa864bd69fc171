/** Reads which other files a BASIC listing asks for. */

export interface Load {
  /** The file's name, as the machine will look it up. */
  name: string;
  /** The command that loads it, in capitals. */
  command: string;
}

export interface Loads {
  named: Load[];
  /**
   * If the program builds a file name as it runs, these are the strings that could begin that name.
   */
  pieces: string[];
  /** The files that the program writes. It may read these later, so they are not missing. */
  saved: string[];
}

/** Strings and remarks are matched whole, so that a command inside one is passed over. */
const PARTS = new RegExp(
  String.raw`"[^"]*"?|(?:\bREM\b|^\s*\d+\s*').*|` +
    String.raw`\b(LOAD|RUN|CHAIN(?: +MERGE)?|MERGE|OPENIN|SAVE(?: +OVER)?|OPENOUT) *` +
    String.raw`(?:"([^"]*)"? *(\+)?|([a-z][\w.]*\$))`,
  "gi",
);
/** A name may start with "!", which hides the tape's messages, and with a drive. */
const PREFIX = /^!?(?:(?:[ab]|d\d):)?/i;

export function loadsIn(listing: string): Loads {
  const loads: Loads = { named: [], pieces: [], saved: [] };
  let computesNames = false;
  for (const row of listing.split("\n")) {
    for (const [, word, literal, plus, variable] of row.matchAll(PARTS)) {
      if (!word) continue;
      const [command, name] = [word.toUpperCase(), plainName(literal ?? "")];
      if (/^(SAVE|OPENOUT)/.test(command)) loads.saved.push(name);
      else if (plus || variable) computesNames = true;
      else if (name) loads.named.push({ name, command });
    }
  }
  if (computesNames) {
    const strings = [...listing.matchAll(/"([^"\n]*)"?/g)];
    const data = [...listing.matchAll(/\bDATA\b([^:\n]*)/gi)].flatMap(([, all]) => all.split(","));
    loads.pieces = [...strings.map(([, text]) => text), ...data].map(plainName)
      .filter((piece) => /^[a-z][\w.-]/i.test(piece));
  }
  return loads;
}

export function usesDisc(listing: string): boolean {
  const code = listing.replace(/"[^"\n]*"?|\bREM\b.*/gi, " ");
  return /\b(OPEN(IN|OUT)|SAVE|LOAD|MERGE|CAT|DIR)\b(?![$%!]| *=)|\|(DISC|ERA|REN)\b/i.test(code);
}

function plainName(text: string): string {
  return text.trim().replace(PREFIX, "");
}

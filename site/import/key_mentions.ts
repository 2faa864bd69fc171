/**
 * Finds the keys that instructions mention, so that the manual can show them as keycaps to press.
 */

export interface Mention {
  start: number;
  end: number;
  /** The keycap in manual.md's syntax, such as `[[SPACE]]`. */
  keycap: string;
}

/** Returns the keycap for a word, if the program is known to use that key. */
export type KeycapFor = (word: string) => string | undefined;

const NAME = String
  .raw`(?:[A-Z\d]|SPACE(?: ?BAR)?|[Ss]pace ?bar|RETURN|ENTER|COPY|SHIFT|TAB|DEL|ESC)`;
const QUOTED = String.raw`(?:\[${NAME}\]|<${NAME}>|"${NAME}"|'${NAME}'|\x60${NAME}\x60)`;
const KEY = String
  .raw`(?:${QUOTED}|(?<![\p{L}\p{N}$#]|\d[.,]\d*\d)${NAME}(?![\p{L}\p{N}%*']|\.\d))`;
const JOIN = "(?: *, *(?:(?:and|or) +)?| +(?:and|or|to|through|&) +| *[/-] *| )";
const LIST = `${KEY}(?:${JOIN}${KEY})*(?!${JOIN}${KEY})`;
const CASELESS = (words: string): string =>
  words.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
const NAMING = CASELESS("keys?|buttons?|press(?:es|ing)?|push(?:ing)?|hold(?:ing)?");
const HINTING = CASELESS("use|using|with|hit|tap");
/** After "with" or "use", a key must end the phrase. In "with 3 lives", the 3 is not a key. */
const ENDS_PHRASE = String.raw`(?= *(?:[.,;:)]|$)| +(?:to|for|and|or|keys?|respectively)\b)`;

const PATTERNS = [
  String.raw`\b(?:${NAMING})(?: +(?:are|is|the))?:? +(${LIST})(?! +(?:times|keys)\b)`,
  String.raw`\b(?:${HINTING}) +(?:the +)?(${LIST})${ENDS_PHRASE}`,
  String.raw`\b(?:[Tt]he) +(${LIST}) +(?:keys?|buttons?)\b`,
  String.raw`(\[${NAME}\](?![(\[])|<${NAME}>|\x60${NAME}\x60)`,
  String.raw`^(${LIST})(?= +[-:=] +\p{L})`,
].map((pattern) => new RegExp(pattern, "dgmu"));
const WHOLE = new RegExp(`^(${LIST})$`, "dgu");
const EACH_KEY = new RegExp(KEY, "gu");
const WASD = /\b(?:WASD|ASWD|WSAD)\b(?![ -]style)/g;
/**
 * In a text that mentions WASD, a lone capital is a key too, except for the English words A and I.
 */
const LONE_CAPITAL = /(?<=^| )[B-HJ-Z](?=[ ,.;)]|$)/g;

/**
 * Finds the keys that a text mentions. A list such as "Q, A or P" counts only if the program uses
 * every key in it. If `isCell`, the text is a table cell, which may be only a list of keys.
 */
export function findMentions(text: string, keycapFor: KeycapFor, isCell = false): Mention[] {
  const mentions = new Map(mentionsOfWasd(text, keycapFor).map((each) => [each.start, each]));
  for (const pattern of isCell ? [WHOLE, ...PATTERNS] : PATTERNS) {
    for (const { 1: list, indices } of text.matchAll(pattern)) {
      const found = [...list.matchAll(EACH_KEY)].map(({ 0: written, index }) => {
        const start = indices![1]![0] + index;
        const keycap = keycapFor(written.replace(/[^\w]/g, "").toUpperCase());
        return keycap && { start, end: start + written.length, keycap };
      });
      if (found.every((each): each is Mention => Boolean(each))) {
        for (const mention of found) mentions.set(mention.start, mention);
      }
    }
  }
  return [...mentions.values()].sort((a, b) => a.start - b.start);
}

function mentionsOfWasd(text: string, keycapFor: KeycapFor): Mention[] {
  const mentionsOf = (pattern: RegExp): Mention[] =>
    [...text.matchAll(pattern)].flatMap(({ 0: letters, index: start }) => {
      const keycaps = [...letters].map(keycapFor);
      if (!keycaps.every(Boolean)) return [];
      return { start, end: start + letters.length, keycap: keycaps.join(" ") };
    });
  const groups = mentionsOf(WASD);
  return groups.length > 0 ? [...groups, ...mentionsOf(LONE_CAPITAL)] : [];
}

/** Replaces each mention with its keycap, and passes the text between them through `write`. */
export function withKeycaps(
  text: string,
  mentions: Mention[],
  write: (text: string) => string,
): string {
  let [done, written] = [0, ""];
  for (const { start, end, keycap } of mentions) {
    written += write(text.slice(done, start)) + keycap;
    done = end;
  }
  return written + write(text.slice(done));
}

/**
 * Parses the file names that archives use: `Title [Author, 1991]` or `Title (1985)(Publisher)[a]`.
 */

import { splitPart } from "./paths.ts";

export interface Naming {
  title: string;
  /** What tells this game from others of that title, such as "Side B" or "1 player". */
  version?: string;
  author?: string;
  year?: number;
}

const BRACKETED = /\[([^\]]*)\]|\(([^)]*)\)/g;
const DATE = /^(?:c\.? ?)?((?:19|20)[\dx?]{2})(?:-[\dx]{2}){0,2}$/i;
/** These tags give a country, a language or the state of a dump, and are left out. */
const FLAG =
  /^(-|!|[A-Z]{1,2}([-,] ?[A-Z]{1,2})*|[a-z]{2}(-[a-z]{2})*|M\d|(cr|tr|[abfhmoptuv])\d*( .*)?|Original|CPM|PD|Unknown)$/;
const PART = /^(dis[ck]|side|face|tape|part)\b/i;
const VERSION = /^(alt|v?\d)|\b(hack|demo|version|example|players?|beta|fixed)\b/i;
const TRAILING_ARTICLE = /^(.*), (The|An?|L[ae]s?|El|Der|Die|Das)\b(.*)$/;
const PLATFORM = /(?<=.) (cpc|chip-?8)$/;
/**
 * Matches a title in capitals. Initials of up to three letters, such as UFO, do not match and keep
 * their case.
 */
const ALL_CAPITALS = /^[^\p{Ll}]*\p{Lu}{4}[^\p{Ll}]*$/u;

/** `stem` is a name without its folder and extension. */
export function readName(stem: string): Naming {
  const naming: Omit<Naming, "title"> = {};
  const { rest: name, part } = splitPart(stem.replaceAll("_", " "));
  const versions = part ? [part] : [];
  let followsDate = false;
  for (const [, square, round] of name.matchAll(BRACKETED)) {
    const parts = (square ?? round).split(",").map((part) => part.trim());
    const date = parts.at(-1)!.match(DATE)?.[1];
    const words = (date ? parts.slice(0, -1) : parts).join(", ");
    if (Number(date)) naming.year ??= Number(date);
    const mayNameAuthor = followsDate || square !== undefined || date !== undefined;
    followsDate = date !== undefined && !words;
    if (!words || FLAG.test(words)) continue;
    if (PART.test(words) || VERSION.test(words) || !mayNameAuthor) {
      versions.push(words);
    } else naming.author ??= words;
  }
  const title = titleOf(name.replace(BRACKETED, " ").trim());
  return { title, ...versions.length > 0 && { version: versions.join(", ") }, ...naming };
}

/** Two ways of writing one title have the same key. */
export function titleKey(title: string): string {
  return title.normalize().toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** "space_invaders", "SpaceInvaders" and "SPACE-INVADERS" all give "Space Invaders". */
function titleOf(name: string): string {
  let text = name.normalize().replace(/[\s_\p{Cc}]+/gu, " ").trim();
  if (!text.includes(" ")) text = text.replace(/(?<=\p{Ll})(?=\p{Lu}\p{Ll})/gu, " ");
  text = text.replace(PLATFORM, "");
  if (ALL_CAPITALS.test(text)) text = text.toLowerCase();
  if (text === text.toLowerCase()) {
    text = text.replace(/(?<=\S)-(?=\S)/g, " ")
      .replace(/(?<=^| )\p{Ll}/gu, (initial) => initial.toUpperCase());
  }
  return text.replace(TRAILING_ARTICLE, "$2 $1$3").replace(/^./u, (first) => first.toUpperCase());
}

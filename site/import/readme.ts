/** Makes a Markdown readme into a manual that builds, and changes no more than that takes. */

import { unescape } from "node:querystring";
import type { Env } from "markdown-it";
import { markdown } from "../../components/manual/markdown.ts";
import { titleKey } from "./file_name.ts";
import { findMentions, type KeycapFor, withKeycaps } from "./key_mentions.ts";

export interface ReadmeContext {
  title: string;
  keycapFor: KeycapFor;
  /** The name in the game's folder of a file that the readme refers to, if it is kept. */
  keep(address: string, isPicture: boolean): Promise<string | undefined>;
}

const CODE = /(`+)(?!\w`(?!`)).+?\1/;
const DESTINATION = /\(\s*(?:<([^<>]*)>|((?:[^\s()]|\([^\s()]*\))*))(?:\s+["'(].*?["')])?\s*\)/;
const LINK = new RegExp(
  String.raw`(!?)\[((?:\\.|[^[\]\\])*)\](?:${DESTINATION.source}|\[([^\]]*)\])?`,
  "g",
);
const NOT_PROSE = new RegExp(String.raw`${CODE.source}|\[.*?\]\(.*?\)|<?https?:\S+`, "g");
const ELSEWHERE = /^([a-z][\w+.-]*:|\/\/|#)/i;
/** What GitHub renders and a manual would show as tags. */
const HTML: [RegExp, string][] = [
  [/<img\b[^>]*?\bsrc=["']([^"'<>]+)["'][^>]*>/gi, "![](<$1>)"],
  [/<a\b[^>]*?\bhref=["']([^"'<>]+)["'][^>]*>(.*?)<\/a>/gi, "[$2](<$1>)"],
  [/<\/?(kbd|code)>/gi, "`"],
  [/<\/?(b|strong)>/gi, "**"],
  [
    /<br ?\/?>|<\/?(p|div|span|center|details|summary|i|em|su[bp]|h[1-6])( [^<>]*)?>|<!--.*?-->/gi,
    " ",
  ],
];

export async function adaptReadme(text: string, context: ReadmeContext): Promise<string> {
  const rows = text.split("\n");
  const env: Env = {};
  const tokens = markdown.parse(text, env);
  const prose = new Set<number>();
  for (const { type, map } of tokens) {
    if (type === "fence") rows[map![0]] = rows[map![0]].replace(/([`~]{3,}).*/, "$1drawing");
    if (type !== "inline" && type !== "tr_open" || !map) continue;
    for (let row = map[0]; row < map[1]; row++) prose.add(row);
  }
  for (const row of prose) {
    rows[row] = markKeys(
      await relink(outsideCode(rows[row], tidy), env.references, context),
      context,
    );
  }
  const [heading, words] = tokens;
  if (heading?.type === "heading_open" && titleKey(words.content) === titleKey(context.title)) {
    rows.fill("", ...heading.map!);
  }
  return rows.join("\n").trim();
}

function tidy(text: string): string {
  const plain = HTML.reduce((text, [tag, mark]) => text.replace(tag, mark), text);
  return plain.replace(/(?<!\\)\[(?=\[[^[]*?\]\])/g, "\\[");
}

function outsideCode(row: string, change: (text: string) => string): string {
  return row.replace(/(`+).+?\1|[^`]+/g, (piece, fence) => fence ? piece : change(piece));
}

/** A picture from elsewhere becomes a link, and a link to a file that is not kept becomes words. */
async function relink(
  row: string,
  references: Env["references"],
  { keep }: ReadmeContext,
): Promise<string> {
  let result = row;
  for (const match of [...row.matchAll(LINK)].reverse()) {
    const { 0: whole, 1: mark, 2: words, 3: pointed, 4: bare, 5: label, index } = match;
    const address = pointed ?? bare ??
      references?.[markdown.utils.normalizeReference(label || words)]?.href;
    if (address === undefined || !mark && ELSEWHERE.test(address) && !address.startsWith("#try=")) {
      continue;
    }
    const kept = ELSEWHERE.test(address) ? undefined : await keep(unescape(address), mark !== "");
    // A badge is a picture inside a link, where a second link cannot go.
    const isLinkable = /^https?:/i.test(address) && row[index - 1] !== "[";
    const written = kept
      ? `${mark}[${words}](<${kept}>)`
      : isLinkable
      ? `[${words || "Picture"}](<${address}>)`
      : words;
    result = result.slice(0, index) + written + result.slice(index + whole.length);
  }
  return result;
}

function markKeys(row: string, { keycapFor }: ReadmeContext): string {
  if (/^\s*#/.test(row)) return row;
  const masked = row.replace(NOT_PROSE, (span) => "\0".repeat(span.length));
  return withKeycaps(row, findMentions(masked, keycapFor), (text) => text);
}

/** Converts a Markdown readme, including any HTML in it, into a manual that the build accepts. */

import MarkdownIt from "markdown-it";
import Turndown from "turndown";
import { decodeAddress } from "../../components/manual/markdown.ts";
import { titleKey } from "../../emu/files/file_name.ts";
import { withoutBuilding } from "../../emu/files/readme.ts";
import { findMentions, type KeycapFor, withKeycaps } from "./key_mentions.ts";
import {
  escapeMarkdown,
  escapeMarks,
  tableOf,
  writeDrawing,
} from "../../emu/files/write_markdown.ts";

export interface ReadmeContext {
  title: string;
  keycapFor: KeycapFor;
  /**
   * Copies a file that the readme refers to into the game's folder. Resolves to its new name, if it
   * is kept.
   */
  keep(address: string, isPicture: boolean): Promise<string | undefined>;
}

type Reference = [address: string, isPicture: boolean];

/**
 * Matches a `<` that starts no known HTML tag, and so is the author's text, as in "press <SPACE>".
 */
const NOT_A_TAG =
  /<(?!!--|\/?(?:[abipsu]|[A-Z]+(?= )|br|BR|hr|h\d|img|kbd|code|pre|tt|em|strong|su[bp]|del|small|font|[oud]l|li|d[dt]|t[rdh]|table|thead|tbody|div|span|center|blockquote|details|summary|picture|source|figure|figcaption|video|iframe|script|style)[\s/>])/g;

/** Matches a final "!" that no backslash escapes yet, with any escaped backslashes before it. */
const FINAL_EXCLAMATION = /(?<!\\)((?:\\\\)*)!$/;

const reader = new MarkdownIt({ html: true });
reader.renderer.rules.html_block = reader.renderer.rules.html_inline = (tokens, at) =>
  tokens[at].content.replace(NOT_A_TAG, "&lt;");

export async function adaptReadme(text: string, context: ReadmeContext): Promise<string> {
  const tokens = reader.parse(text, {});
  // The page has its own title, so the readme's is dropped.
  const isTitle = tokens.findLastIndex(({ tag }) => tag === "h1") === 2 ||
    tokens[0]?.type === "heading_open" && titleKey(tokens[1].content) === titleKey(context.title);
  if (isTitle) tokens.splice(0, 3);
  const shown = withoutBuilding(
    tokens,
    ({ type, level }) => type === "heading_open" && level === 0,
    ({ content }) => content,
  );
  const html = reader.renderer.render(shown, reader.options, {});
  // The first pass only finds the files that the readme refers to.
  const wanted: Reference[] = [];
  writerFor(context, (reference) => void wanted.push(reference)).turndown(html);
  const kept = new Map<string, string | undefined>();
  for (const [address, isPicture] of wanted) {
    const path = decodeAddress(address.replace(/[?#].*/, ""));
    kept.set(`${[address, isPicture]}`, await context.keep(path, isPicture));
  }
  return writerFor(context, (reference) => kept.get(`${reference}`)).turndown(html);
}

function writerFor(
  { keycapFor }: ReadmeContext,
  nameOf: (reference: Reference) => string | undefined,
): Turndown {
  const writer = new Turndown({ headingStyle: "atx", bulletListMarker: "-", br: "\\" });
  const inOneRow = (text: string): string => text.replace(/\\?\n|\t/g, " ").trim();
  const keycapIn = ({ textContent }: Element): string | undefined =>
    keycapFor(textContent.replaceAll(" ", "").toUpperCase());
  // A final "!" is escaped, since it would turn a link that follows it into a picture.
  writer.escape = (text) =>
    withKeycaps(text, findMentions(text, keycapFor), escapeMarks).replace(
      FINAL_EXCLAMATION,
      "$1\\!",
    );
  return writer.remove(["script", "style"]).addRule("link", {
    filter: ["a", "img"],
    // A picture on another site becomes a link, and a link to a file that is not kept becomes plain
    // text.
    replacement(content, node) {
      const isPicture = node.nodeName === "IMG";
      const address = node.getAttribute(isPicture ? "src" : "href")?.trim() ?? "";
      const words = inOneRow(isPicture ? escapeMarks(node.getAttribute("alt") ?? "") : content);
      if (/^https?:/i.test(address)) {
        // A picture inside a link, such as a badge, becomes plain text, since links cannot be
        // nested.
        if (isPicture && node.closest("a")) return words || "Picture";
        return `[${words || "Picture"}](<${address.replace(/[<>\s\\|]/g, encodeURIComponent)}>)`;
      }
      const name = nameOf([address, isPicture]);
      return name ? `${isPicture ? "!" : ""}[${words}](<${name}>)` : words;
    },
  }).addRule("key", {
    filter: (node) => /^(CODE|KBD)$/.test(node.nodeName) && keycapIn(node) !== undefined,
    replacement: (_, node) => keycapIn(node)!,
  }).addRule("drawing", {
    filter: "pre",
    replacement: (_, node) =>
      node.closest("table, a, code, b, i, em, strong, h1, h2, h3, h4, h5, h6")
        ? escapeMarkdown(node.textContent)
        : `\n\n${writeDrawing(node.textContent.trimEnd().split("\n"))}\n\n`,
  }).addRule("cell", {
    filter: ["th", "td"],
    replacement: (words) => `${inOneRow(words).replace(/(?<!\\)\|/g, "\\|")}\t`,
  })
    .addRule("row", { filter: "tr", replacement: (cells) => `${cells}\n` })
    .addRule("table", {
      filter: "table",
      replacement(content, table) {
        const rows = content.split("\n").filter(Boolean).map((row) =>
          row.replace(/\t$/, "").split("\t")
        );
        const head = table.querySelector("th") && rows.shift() || [];
        const width = Math.max(1, ...[head, ...rows].map(({ length }) => length));
        return `\n\n${tableOf(Array.from({ length: width }, (_, at) => head[at] ?? ""), rows)}\n\n`;
      },
    });
}

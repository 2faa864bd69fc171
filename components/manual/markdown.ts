/**
 * The Markdown parser, extended with `[[keys]]` and live `{values}`. A backslash before either
 * keeps it as text.
 */

import MarkdownIt from "markdown-it";
import { HINT_FIELD } from "../../player/run/hints.ts";

const KEY_NAME = String.raw`(?:\\[^\w\s]|[^|[\]\n]){1,20}?|[[\]]`;
const KEY = new RegExp(String.raw`\[\[(${KEY_NAME})(?:\\?\|([^\]]{1,80}))?\]\]`, "y");

export const markdown = new MarkdownIt({ typographer: true });

function addInline(type: string, pattern: RegExp): void {
  markdown.inline.ruler.before("link", type, (state, silent) => {
    pattern.lastIndex = state.pos;
    const match = pattern.exec(state.src);
    if (!match || pattern.lastIndex > state.posMax) return false;
    // The parser is only scanning for the end of a link, and would take a key's brackets for a
    // nested link.
    if (silent) return false;
    const token = state.push(type, "", 0);
    token.content = match[0];
    token.meta = { name: markdown.utils.unescapeAll(match[1]), label: match[2] };
    state.pos = pattern.lastIndex;
    return true;
  });
}

addInline("key", KEY);
addInline("value", new RegExp(HINT_FIELD, "y"));

/** Undoes the percent-encoding that the parser applies to the address of a link or picture. */
export function decodeAddress(address: string): string {
  return markdown.utils.lib.mdurl.decode(address, "");
}

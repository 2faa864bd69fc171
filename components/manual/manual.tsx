/**
 * This folder renders a game's manual.md as components. Nothing in the manual is ever treated as
 * HTML.
 */

import type { Token } from "markdown-it";
import { type ComponentChild, Fragment, h, type VNode } from "preact";
import { fieldError, InputError } from "../../emu/errors.ts";
import {
  type KeyWords,
  type ManualSource,
  renderBlock,
  renderImage,
  renderKey,
  renderLink,
  renderValue,
} from "./manual_parts.tsx";
import { decodeAddress, markdown } from "./markdown.ts";
import { hyphenated } from "../../emu/files/hyphenated.ts";

export interface Heading {
  id: string;
  text: string;
  level: number;
}

/** Ids that the page uses for itself. */
const PAGE_IDS = ["play", "manual", "page-data", "back-cover", "screen-text"];

/**
 * Matches the front matter that other site generators and note-taking apps put in Markdown files.
 */
const FRONT_MATTER = /^\s*---[ \t]*\n[\w-]+:.*\n(?:.+\n)*?---[ \t]*(?=\n|$)/;

const BLOCK_MARKS = /^[#>*+|:\d. \u00a0-]+/gm;

/** A heading is three tokens: its opening tag, its text and its closing tag. */
const HEADING_TOKENS = 3;

interface Section {
  id?: string;
  tokens: Token[];
}

interface Element {
  token?: Token;
  children: ComponentChild[];
}

export function renderManual(
  text: string,
  path: string,
  source: ManualSource,
): { manual: VNode; headings: Heading[]; warnings: string[] } {
  const { headings, sections } = outline(text, source.folder.file.title);
  const warnings: string[] = [];
  let row = 0;
  const render = (list: Token[]): ComponentChild[] => {
    const open: Element[] = [{ children: [] }];
    for (const token of list) {
      if (token.map) row = token.map[0] + 1;
      else if (token.type.endsWith("break")) row++;
      const broken = token.type === "link_open" &&
        whyBroken(String(token.attrGet("href")), headings, source);
      if (broken) warnings.push(`${path}: row ${row}: ${broken}`);
      if (token.nesting === 1) {
        open.push({ token, children: [] });
        continue;
      }
      const closed = token.nesting === -1 ? open.pop()! : undefined;
      const children = token.type === "inline" ? render(token.children!) : undefined;
      try {
        open.at(-1)!.children.push(
          children ?? (closed ? wrap(closed, source) : leaf(token, source)),
        );
      } catch (error) {
        throw error instanceof InputError ? fieldError(path, `row ${row}`, error.message) : error;
      }
    }
    return open[0].children;
  };
  const manual = (
    <>
      {sections.filter(({ tokens }) => tokens.length).map(({ id, tokens }) => (
        <section key={id} id={id}>{render(tokens)}</section>
      ))}
    </>
  );
  return { manual, headings, warnings };
}

export function headingsOf(text: string, title: string): Heading[] {
  return outline(text, title).headings;
}

function outline(text: string, title: string): { headings: Heading[]; sections: Section[] } {
  const headings: Heading[] = [];
  const sections: Section[] = [{ tokens: [] }];
  const tokens = parse(text, title);
  const uniqueId = idMaker();
  tokens.forEach((token, index) => {
    // The page's own title is its only first-level heading.
    if (token.tag === "h1") token.tag = "h2";
    if (token.type === "heading_open" && token.level === 0) {
      const words = plainText(tokens[index + 1]);
      const id = uniqueId(hyphenated(words) ?? "section");
      headings.push({ id, text: words, level: Number(token.tag[1]) });
      sections.push({ id, tokens: [] });
    }
    sections.at(-1)!.tokens.push(token);
  });
  return { headings, sections };
}

function parse(text: string, title: string): Token[] {
  // Front matter is blanked, not removed, so that faults further down have the right row number.
  const body = text.replace(FRONT_MATTER, (rows) => rows.replace(/./g, ""));
  // Text from a web page, or typed on a Mac, can have no-break spaces where Markdown needs real ones.
  const tokens = markdown.parse(
    body.replace(BLOCK_MARKS, (marks) => marks.replaceAll("\u00a0", " ")),
    {},
  );
  hideEmptyHeads(tokens);
  const repeatsTitle = tokens[0]?.tag === "h1" &&
    hyphenated(plainText(tokens[1])) === hyphenated(title);
  return repeatsTitle ? tokens.slice(HEADING_TOKENS) : tokens;
}

/** Markdown requires every table to have a header row, so a header with no text is hidden. */
function hideEmptyHeads(tokens: Token[]): void {
  tokens.forEach(({ type }, start) => {
    if (type !== "thead_open") return;
    let end = start;
    while (tokens[end].type !== "thead_close") end++;
    const head = tokens.slice(start, end);
    if (head.every(({ content }) => !content)) { for (const token of head) token.hidden = true; }
  });
}

/**
 * Returns why a link is broken, if it is. Only links within the game's own page and folder are
 * checked.
 */
function whyBroken(
  href: string,
  headings: Heading[],
  { folder }: ManualSource,
): string | undefined {
  const target = decodeAddress(href).replace(/^\.\//, "");
  if (/^(#try=|[\w+.-]+:|\.\.|\/|embed\/|#?$)/.test(target)) return undefined;
  const [what, names] = target.startsWith("#")
    ? ["heading", [...PAGE_IDS, ...headings.map(({ id }) => id)].map((id) => `#${id}`)]
    : ["download", folder.file.downloads.map(({ file }) => file)];
  return names.includes(target) ? undefined : `the link "${target}" leads to no ${what}`;
}

function wrap({ token, children }: Element, source: ManualSource): ComponentChild {
  const { tag, hidden } = token!;
  const content = children.flat();
  const attribute = (name: string): string | undefined => token!.attrGet(name)?.toString();
  // A figure may not stand inside a paragraph.
  const holdsFigure = content.some((child) =>
    (child as VNode<{ labels?: unknown }>)?.props?.labels
  );
  if (hidden || (tag === "p" && holdsFigure)) return h(Fragment, null, content);
  if (tag === "a") return renderLink(attribute("href")!, content, source);
  if (tag === "table") {
    return (
      <div class="table" tabIndex={0}>
        <table>{content}</table>
      </div>
    );
  }
  const align = attribute("style")?.match(/right|center/)?.[0];
  return h(tag === "th" && content.length === 0 ? "td" : tag, {
    class: align,
    start: attribute("start"),
  }, content);
}

function leaf(token: Token, source: ManualSource): ComponentChild {
  switch (token.type) {
    case "text":
      return token.content;
    case "key":
      return renderKey(token.meta as KeyWords, source);
    case "value":
      return renderValue(token.content, (token.meta as KeyWords).name, source);
    case "softbreak":
      return " ";
    case "hardbreak":
    case "hr":
      return h(token.tag, null);
    case "code_inline":
      return <code>{token.content}</code>;
    case "fence":
    case "code_block":
      return renderBlock(token.info.trim(), token.content, source);
    case "image":
      return renderImage(String(token.attrGet("src")), plainText(token), source);
    default:
      throw new InputError(`${token.type} is not supported in a manual`);
  }
}

function plainText({ children }: Token): string {
  return children?.map(({ type, content }) => type.endsWith("break") ? " " : content).join("") ??
    "";
}

function idMaker(): (wanted: string) => string {
  const uses = new Map(PAGE_IDS.map((id) => [id, 1]));
  return (wanted) => {
    let id = wanted;
    while (uses.has(id)) {
      uses.set(wanted, uses.get(wanted)! + 1);
      id = `${wanted}-${uses.get(wanted)}`;
    }
    uses.set(id, 1);
    return id;
  };
}

/** Turns manual.md into markup. Nothing in it is ever treated as HTML. */

import MarkdownIt, { type Token } from "markdown-it";
import { type ComponentChild, Fragment, h, type VNode } from "preact";
import { InputError } from "../emu/errors.ts";
import {
  type ManualSource,
  renderBlock,
  renderImage,
  renderKeys,
  renderLink,
} from "./manual_parts.tsx";
import { aboutFile } from "./read_file.ts";

export interface Heading {
  id: string;
  text: string;
  level: number;
}

/** Ids that the page uses for itself. */
const PAGE_IDS = ["play", "manual", "page-data", "back-cover"];

const markdown = new MarkdownIt({ typographer: true });

interface Element {
  token?: Token;
  children: ComponentChild[];
}

export function renderManual(
  text: string,
  path: string,
  source: ManualSource,
): { manual: VNode; headings: Heading[] } {
  const headings: Heading[] = [];
  const sections: { id?: string; tokens: Token[] }[] = [{ tokens: [] }];
  const tokens = markdown.parse(text, {});
  tokens.forEach((token, index) => {
    // The page's own title is its only first-level heading.
    if (token.tag === "h1") token.tag = "h2";
    if (token.type === "heading_open" && token.level === 0) {
      const words = plainText(tokens[index + 1]);
      const id = unique(slugOf(words), [...PAGE_IDS, ...headings.map(({ id }) => id)]);
      headings.push({ id, text: words, level: Number(token.tag[1]) });
      sections.push({ id, tokens: [] });
    }
    sections.at(-1)!.tokens.push(token);
  });

  let row = 0;
  const render = (list: Token[]): ComponentChild[] => {
    const open: Element[] = [{ children: [] }];
    for (const token of list) {
      row = token.map ? token.map[0] + 1 : row;
      if (token.nesting === 1) {
        open.push({ token, children: [] });
        continue;
      }
      const closed = token.nesting === -1 ? open.pop()! : undefined;
      const children = token.type === "inline" ? render(token.children!) : undefined;
      open.at(-1)!.children.push(
        children ??
          aboutFile(
            `${path}: row ${row}`,
            () => closed ? wrap(closed, source) : leaf(token, source),
          ),
      );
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
  return { manual, headings };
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
      return renderKeys(token.content, source);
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
  return children?.map(({ content }) => content).join("") ?? "";
}

function slugOf(words: string): string {
  return words.toLowerCase().replace(/['’]/g, "").match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "section";
}

function unique(id: string, taken: string[]): string {
  let candidate = id;
  for (let count = 2; taken.includes(candidate); count++) candidate = `${id}-${count}`;
  return candidate;
}

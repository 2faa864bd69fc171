import assert from "node:assert/strict";
import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import MarkdownIt from "markdown-it";
import { ownPath } from "../site/root.ts";

const filesLike = (...patterns) => globSync(patterns, { cwd: ownPath() });
const read = (path) => readFileSync(ownPath(path), "utf8");
const tokensOf = (path) => new MarkdownIt().parse(read(path), {});
const inlineTokensOf = (path) => tokensOf(path).flatMap(({ children }) => children ?? []);

const PAGES = ["README.md", "CHANGELOG.md", ...filesLike("docs/*.md")];
const SOURCE_FOLDERS = "components|emu|islands|player|routes|site|static|tests";

/** The anchors that GitHub gives to a page's headings. */
function anchorsOf(path) {
  return tokensOf(path).filter((_, at, tokens) => tokens[at - 1]?.type === "heading_open")
    .map(({ content }) => content.toLowerCase().replace(/[^\p{L}\d _-]/gu, "").replace(/ /g, "-"));
}

/** A page's links and pictures within the repository. */
function linksOf(page) {
  return inlineTokensOf(page).map((token) => token.attrGet("href") ?? token.attrGet("src"))
    .filter((link) => link && !/^\w+:/.test(link))
    .map((link) => {
      const [file, anchor] = link.split("#");
      return { page, path: file ? join(dirname(page), file) : page, anchor };
    });
}

function leadsNowhere({ path, anchor }) {
  return !existsSync(ownPath(path)) || (anchor !== undefined && !anchorsOf(path).includes(anchor));
}

Deno.test("every link in the docs leads to a file and a heading", () => {
  const links = PAGES.flatMap(linksOf);
  assert.ok(links.some(({ anchor }) => anchor));
  assert.deepEqual(links.filter(leadsNowhere), []);
});

Deno.test("the README links to every page of the docs", () => {
  const linked = linksOf("README.md").map(({ path }) => path);
  assert.deepEqual(filesLike("docs/*.md").filter((page) => !linked.includes(page)), []);
});

Deno.test("every source file that the docs name exists", () => {
  const sourcePath = new RegExp(`(?<![\\w/])(?:${SOURCE_FOLDERS})/[\\w/]+\\.tsx?\\b`, "g");
  const named = PAGES.flatMap((page) =>
    (read(page).match(sourcePath) ?? []).map((path) => ({ page, path }))
  );
  assert.ok(named.length > 0);
  assert.deepEqual(named.filter(leadsNowhere), []);
});

Deno.test("every page of the docs that the source names exists", () => {
  const named = filesLike(`{${SOURCE_FOLDERS.replaceAll("|", ",")}}/**/*.{ts,tsx}`).flatMap((
    source,
  ) =>
    [...read(source).matchAll(/\b(docs\/[\w-]+\.md)(?:#([\w-]+))?/g)]
      .map(([, path, anchor]) => ({ source, path, anchor }))
  );
  assert.ok(named.length > 0);
  assert.deepEqual(named.filter(leadsNowhere), []);
});

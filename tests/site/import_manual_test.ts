import assert from "node:assert/strict";
import fc from "fast-check";
import { readPlainText } from "../../emu/files/plain_text.ts";
import { findMentions, withKeycaps } from "../../site/import/key_mentions.ts";
import { publishable } from "../../site/import/mail.ts";
import { adaptReadme } from "../../site/import/readme.ts";
import { escapeMarkdown, writeBlocks } from "../../emu/files/write_markdown.ts";
import { markdown } from "../../components/manual/markdown.ts";
import { gameFolder, publish } from "./support.ts";

const keycapFor = (word) => "24568A".includes(word) ? `[[${word}]]` : undefined;
const htmlOf = async (manual) => (await publish(gameFolder({ "manual.md": manual }))).html;

Deno.test("plain text keeps its tables, lists and meant breaks, and loses its wrapping", async () => {
  const text = String.raw`HOW TO PLAY

Steer the ship between the rocks, and do not let the fuel run
out before you reach the bottom of the cave, where the pad is.
Good luck.
Ann

 Key   Use
-------------
 4     left
 6     right, or
       onward

1. Load the tape and wait for the picture, which takes a minute
   or two.
2. Play.
7. Stop.

  /\__/\
 /______\
`;
  const html = await htmlOf(writeBlocks(readPlainText(text), escapeMarkdown, "##"));
  assert.match(html, /<h2>HOW TO PLAY<\/h2>/);
  assert.match(html, /fuel run out before .* pad is\. Good luck\.<br\/>Ann/);
  assert.match(
    html,
    /<th>Key<\/th><th>Use<\/th>.*<td>6<\/td><td>right, or<\/td>.*<td><\/td><td>onward/,
  );
  assert.match(html, /<ol>.*a minute or two\..*Play\..*<\/ol><p>7\. Stop\.<\/p>/);
  assert.ok(html.includes("<pre><code> /\\__/\\\n/______\\</code>"));
});

Deno.test("a box of stars is a drawing, not a list", () => {
  const rows = ["*  Cave Run  *", "*   by Ann   *"];
  const edge = "*".repeat(14);
  assert.deepEqual(readPlainText([edge, ...rows, edge].join("\n")), [{ kind: "drawing", rows }]);
});

Deno.test("any words stay words", () => {
  const pieces = fc.constantFrom(
    ..."\\`*_[]{}<>&|~#+-=.,!?():1ac ",
    "[[A]]",
    "{a}",
    "&amp;",
    "(c)",
  );
  fc.assert(
    fc.property(fc.array(pieces, { minLength: 1, size: "medium" }), (parts) => {
      const words = parts.join("").replace(/ +/g, " ").trim();
      const tokens = markdown.parse(escapeMarkdown(words), {});
      const read = tokens.flatMap((token) => token.children ?? token);
      assert.deepEqual(
        read.map(({ type, content }) => type === "text" ? content : type),
        words ? ["paragraph_open", words, "paragraph_close"] : [],
      );
    }),
    { numRuns: 2000, seed: 1 },
  );
});

Deno.test("only what is certainly a key of the game's becomes a keycap", () => {
  const cases = [
    "Use [[2]] [[4]] [[6]] and [[8]] to move. Shoot with [[5]].",
    "Keys [[2]]-[[4]]-[[6]]-[[8]] steer. The [[5]] key fires. Press [[A]].",
    "You start with 5 lives and 2 bombs. A rock is worth 4.",
    "Use keys 7 and 4 for the left player.",
    "Press 25 times, or press 5 times. It starts with 2 to 9 ships.",
    "[[4]] : Move left",
  ];
  for (const marked of cases) {
    const text = marked.replace(/\[\[|\]\]/g, "");
    assert.equal(withKeycaps(text, findMentions(text, keycapFor), (words) => words), marked);
  }
});

Deno.test("WASD becomes four keycaps, so that a touch player is shown the pad's arrows", () => {
  const marked = (text, used) =>
    withKeycaps(text, findMentions(text, (key) => used.includes(key) && `[[${key}]]`), String);
  const text = "A fast game. WASD moves, E resets and Z does nothing.";
  assert.equal(
    marked(text, "WASDE"),
    "A fast game. [[W]] [[A]] [[S]] [[D]] moves, [[E]] resets and Z does nothing.",
  );
  assert.equal(marked(text, "ADE"), text);
  const likeness = "The arm moves WASD style, but a row lower.";
  assert.equal(marked(likeness, "WASD"), likeness);
});

Deno.test("a readme's tables stay tables, in Markdown or in HTML", async () => {
  const readme =
    "| Key | Use |\n|-|-|\n| `5` | a \\| b |\n| | c |\n\n<table><tr><td>d<br>e<td>f</table>";
  const html = await htmlOf(await adaptReadme(readme, { title: "", keycapFor }));
  assert.match(html, /<th>Key<\/th><th>Use<\/th>.*<kbd>5<.*<td>a \| b<\/td>.*<td><\/td><td>c</);
  assert.match(html, /<table><tbody><tr><td>d e<\/td><td>f<\/td>/);
});

Deno.test("exclamation marks before a link never make it a picture", async () => {
  for (const marks of ["!", "!!", "!!!", "\\!", "!\\!"]) {
    const readme = `<p>Get it${marks}<a href="https://example.org">here</a></p>`;
    const html = await htmlOf(await adaptReadme(readme, { title: "", keycapFor }));
    assert.ok(html.includes(`Get it${marks}<a href="https://example.org"`), html);
  }
});

Deno.test("any readme builds, with its words and links", async () => {
  const readme = await adaptReadme(
    `# Cave Run

[![Badge](https://example.org/b.svg)](https://example.org) ![Far](https://example.org/far.png)
![Gone](gone.png) ![Ref][r] [the source](src/main.8o) [[Wiki page]] <kbd>5</kbd><br>
\`press 4\` [try](#try=none)

\`\`\`listing 7
code
\`\`\`

[r]: /gone.png
`,
    { title: "Cave Run", keycapFor, keep: () => Promise.resolve(undefined) },
  );
  const { game, html } = await publish(gameFolder({ "manual.md": readme }));
  assert.deepEqual(game.warnings, []);
  assert.equal(
    html.replace("<br/>", " ").replace(/<.*?>/g, "").replace(/ +/g, " "),
    "Badge Far Gone Ref the source [[Wiki page]] 5 press 4 trycode",
  );
  assert.match(html, /href="https:\/\/example.org\/far.png".*<kbd>5<\/kbd>.*<code>press 4/);
});

Deno.test("mail addresses are removed, and a picture whose name looks like one stays", () => {
  assert.equal(
    publishable("By Ann <ann@example.org> ![Title](title@2x.png) ![Map](map@2x.jpg)"),
    "By Ann ![Title](title@2x.png) ![Map](map@2x.jpg)",
  );
});

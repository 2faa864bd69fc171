import assert from "node:assert/strict";
import fc from "fast-check";
import { renderToString } from "preact-render-to-string";
import { InputError } from "../../emu/errors.ts";
import { renderManual } from "../../components/manual/manual.tsx";
import { MANUAL_BOUNDS, withOwnPictures } from "../../site/build/own_pictures.ts";
import { NO_MEMO } from "../../site/build/memo.ts";
import { encodePng } from "../../site/build/png.ts";
import { fuzzOptions } from "../support/fuzz.ts";
import { folderOf, GAME, gameFolder, LOOP, publish } from "./support.ts";

const PNG = encodePng({ width: 3, height: 2, pixels: new Uint8Array(6), palette: [0] });
const MANUAL =
  "## The aim\n\nFind the *way* out.\n\n## Keys\n\n| Key | Does |\n| - | - |\n| [[5\\|Go]] | Goes |\n";

async function htmlOf(manual, files = {}) {
  return (await publish(gameFolder({ "manual.md": manual, ...files }))).html;
}

Deno.test("a manual reads the same however it was saved", async () => {
  const clean = await htmlOf(MANUAL);
  assert.match(clean, /<section id="the-aim"><h2>The aim<\/h2>.*data-press="5"/);
  for (
    const text of [
      `\ufeff${MANUAL}`,
      MANUAL.replaceAll("\n", "\r\n"),
      MANUAL.replaceAll("\n", "\r"),
      `\n\n# Cave run\n\n${MANUAL}`,
      `---\ntitle: Cave Run\ntags:\n  - games\n---\n${MANUAL}`,
      MANUAL.replaceAll("## ", "# "),
      MANUAL.replace(/(?<=[#-]) /g, "\u00a0"),
      MANUAL.replace("[[5\\|Go]]", "[[ 5 \\| Go ]]"),
    ]
  ) assert.equal(await htmlOf(text), clean);
  const { html } = await publish(
    folderOf({ "game.json": GAME, "cave.asm": LOOP, "Manual.MD": MANUAL }),
  );
  assert.equal(html, clean);
});

Deno.test("HTML and script links in a manual stay text", async () => {
  const html = await htmlOf(
    '<script>alert(1)</script> <img src=x onerror=a()> [a](javascript:a()) [[5|<i>]]\n\n```"><b>\n<u>\n```',
  );
  assert.deepEqual([...new Set(html.match(/(?<=<)\w+/g))], [
    "section",
    "p",
    "button",
    "kbd",
    "pre",
    "code",
  ]);
});

Deno.test("headings get ids of their own", async () => {
  const { game } = await publish(
    gameFolder({ "manual.md": "## Play\n## Keys\n## Keys\n## Keys 2\n## ?\n## Écran" }),
  );
  assert.deepEqual(game.headings.map(({ id }) => id), [
    "play-2",
    "keys",
    "keys-2",
    "keys-2-2",
    "section",
    "écran",
  ]);
});

Deno.test("pictures get safe names and their size, and an SVG gets no address", async () => {
  const html = await htmlOf("![a](<art/My map #1.png>) ![b](art\\b.png) ![c](c.svg)", {
    "art/My map #1.png": PNG,
    "art/b.png": PNG,
    "c.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="8"><script/></svg>',
  });
  assert.match(html, /src="\/assets\/my-map-1-\w+\.png" width="3" height="2"/);
  assert.match(html, /src="\/assets\/b-\w+\.png"/);
  assert.match(html, /src="data:image\/svg\+xml;base64,[^"]+" width="9" height="8"/);
});

Deno.test("a fault in a manual names its row", async () => {
  for (
    const [text, reason] of [
      ["## A\n\nOne\ntwo [[Z]]", /row 4: the RCA COSMAC VIP has no key "Z"/],
      ["---\na: b\n---\n| a |\n| - |\n| b |\n| [[Z]] |", /row 7: /],
      ["\n[a](#try=deep)", /row 2: "deep" is not in game.json's situations/],
      ["![a](figure:none)", /row 1: "none" is not in game.json's figures/],
      ["![a](gone.png)", /row 1: .*gone\.png: no such file/],
      ["![a](cave.asm)", /row 1: .*is not a picture/],
      ["![a](..)", /row 1: .*leads out of the game's folder/],
      ["![a](https://example.org/a.png)", /row 1: .*must be a picture in the game's own folder/],
      ["```bars\nA | 1,5\n```", /row 1: "A \| 1,5" is not label/],
      ["```listing 30\n```", /row 1: the listing has no line 30/],
    ]
  ) await assert.rejects(htmlOf(text), new RegExp(`manual\\.md: ${reason.source}`));
});

Deno.test("a link that leads nowhere on the site is warned of", async () => {
  const { game } = await publish(gameFolder({
    "game.json": { ...GAME, downloads: [{ file: "a b.ch8", format: "program", label: "ROM" }] },
    "manual.md":
      "## Écran\n\n[a](#écran) [b](#play) [c](<a b.ch8>) [d](https://example.org) [e](../other/)\n\n[f](#rules)\n[g](notes.txt)",
  }));
  assert.deepEqual(game.warnings.map((warning) => warning.replace(/.*manual\.md: /, "")), [
    'row 5: the link "#rules" leads to no heading',
    'row 6: the link "notes.txt" leads to no download',
  ]);
});

Deno.test("any manual gives safe markup or a fault that names its row", async () => {
  const piece = fc.oneof(
    fc.constantFrom(
      ..."\n,\n\n,## ,# ,> ,- ,1. ,*,**,~~,`,```,|,| - |,[[,]],[[5]],[,](,),![a](,#try=,figure:,glyph:,%E0,%00,\\,<,>,&#0;,---,settings,bars,listing ,text ,    ,<script>,javascript:,a.png,9"
        .split(","),
    ),
    fc.string({ unit: "grapheme", maxLength: 3 }),
  );
  const dir = gameFolder({ "a.png": PNG });
  const { game, output } = await publish(dir);
  const source = {
    folder: game,
    view: game.view,
    glyph: () => new Uint8Array(8),
    picture: await withOwnPictures(
      { folder: game, bounds: MANUAL_BOUNDS, output, memo: NO_MEMO },
      (picture) => picture,
    ),
  };
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40, size: "max" }), (pieces) => {
      let html;
      try {
        html = renderToString(renderManual(pieces.join(""), "manual.md", source).manual);
      } catch (error) {
        return assert.ok(
          error instanceof InputError && /^manual\.md: row \d+: /.test(error.message),
          error.stack,
        );
      }
      assert.doesNotMatch(html, /<script|href="javascript:/i);
    }),
    fuzzOptions(2000),
  );
});

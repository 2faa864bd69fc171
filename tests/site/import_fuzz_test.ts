import assert from "node:assert/strict";
import { join } from "node:path";
import fc from "fast-check";
import { encode } from "iconv-lite/web";
import { renderManual } from "../../components/manual/manual.tsx";
import { concatBytes } from "../../emu/bytes.ts";
import { formats as cpc } from "../../emu/cpc/formats.ts";
import { formats as later } from "../../emu/chip8/formats.ts";
import { digest } from "../../site/build/output.ts";
import { encodePng } from "../../site/build/png.ts";
import { loadGame } from "../../site/folder/games.ts";
import { importGames } from "../../site/import/import_games.ts";
import { adaptReadme } from "../../site/import/readme.ts";
import { cpcDisc, samDisc, utf8, zip } from "../files/samples.ts";
import { fuzzOptions } from "../support/fuzz.ts";
import { filesIn, folderOf, GAME, gameFolder, inlayIn, LOOP } from "./support.ts";

const PICTURE = encodePng({ width: 2, height: 1, pixels: Uint8Array.of(0, 1), palette: [0, 255] });
const listing = (number) => `10 MODE 1:LOCATE 1,1:PRINT ${number}\n`;
const chip8 = (number) => later.compile(`LD V1, ${number}\n${"ADD V2, 1\n".repeat(12)}${LOOP}`);

/** Each gives a game's files, by what follows its name. The number makes the game unlike others. */
const GAMES = [
  (n) => ({ ".ch8": chip8(n) }),
  (n) => ({ ".asm": utf8(later.list(chip8(n))), ".ch8": chip8(n) }),
  (n) => ({ ".xo8": concatBytes([chip8(n), new Uint8Array(60_000).map((_, at) => at * at >> 3)]) }),
  (n) => ({ ".bas": utf8(listing(n)) }),
  (n) => ({ ".cdt": cpc.toTape(cpc.compile(listing(n)), "GAME", "cdt") }),
  (n) => ({ ".mgt": samDisc(`10 PRINT AT 1,1;${n}`) }),
  (n) => ({ "/disc.bas": utf8('10 MODE 1:CLG:RUN"part"'), "/Part.bas": utf8(listing(n)) }),
  (n) => ({
    " (Side A).dsk": cpcDisc({ "DISC.BAS": listing(n) }),
    " (Side B).dsk": cpcDisc({ "MORE.BAS": listing(n) }),
  }),
  (n) => ({
    "/game.json": utf8(JSON.stringify(GAME)),
    "/cave.asm": utf8(`LD V1, ${n}\n${LOOP}`),
  }),
];

const NAMES = [
  ..."game|juego|Cave Run|con|play|index|manual|Évasion|猫|a.b|-|100%|a#b&c'd|[x]|()".split("|"),
  "Tank [Ann, 1066]",
  "Tank (1985)(Acme)",
  "long ".repeat(30).trim(),
];

const MARKUP = [
  ...["\n", "\n\n", " ", "    ", "# ", "## ", "- ", "1. ", "> ", "---", "===", "```", "~~~~", "`"],
  ...[
    "|",
    "| a | b |\n|---|---|\n",
    "*",
    "_",
    "\\",
    "[",
    "]",
    "(",
    ")",
    "!",
    "<",
    ">",
    "&",
    "\x1a",
  ],
  ...[
    "[[A]]",
    "[[",
    "{score}",
    "```listing 7\n",
    "```settings\n",
    "Press 5",
    "`5`",
    "<kbd>5</kbd>",
  ],
  ...[
    "![a\nb](a.png)",
    "![](gone.png)",
    "![x](cut.png)",
    "![](figure:one)",
    "[a](#try=x)",
    "[a](#b)",
  ],
  ...["[a](a.png)", "[r]", "[r]: a.png", "[a](javascript:x)", "[a](https://example.org/a b)"],
  ...['<img src="a.png">', "<a href='https://example.org'>", "</a>", "<ul><li>", "<table><td>"],
  ...["<!--", "-->", "<pre>", "<br>", "<h2>", "<script>", "a@example.org", "fantôme", "╔═╗", "\0"],
];
const text = fc.array(fc.constantFrom(...MARKUP), { maxLength: 30, size: "max" })
  .map((pieces) => pieces.join(""));
const encoding = fc.constantFrom("utf-8", "utf-8", "utf-16", "windows-1252", "cp437");

const entry = fc.record({
  name: fc.constantFrom(...NAMES),
  game: fc.constantFrom(...GAMES),
  readme: fc.tuple(fc.constantFrom(".md", ".md", ".txt", ".nfo"), text, encoding),
  listed: fc.option(fc.record({
    title: text,
    desc: text,
    event: text,
    authors: fc.array(text, { maxLength: 2 }),
    release: fc.constantFrom("1 Oct 2022", "", 7),
    images: fc.constantFrom(["a.png"], ["gone.png"], ["../../cut.png"]),
  })),
});

function archiveOf(entries, listEncoding) {
  const files = {};
  entries.forEach(({ name, game, readme: [extension, words, encoding], listed }, at) => {
    const own = {
      ...Object.fromEntries(Object.entries(game(at)).map(([end, bytes]) => [name + end, bytes])),
      [`README${extension}`]: encode(words, encoding),
      "a.png": PICTURE,
      "cut.png": PICTURE.subarray(0, 40),
      ...listed && { "PROGRAMS.JSON": encode(JSON.stringify({ [name]: listed }), listEncoding) },
    };
    if (at % 2) files[`in/${at}.zip`] = zip(own);
    else for (const [path, bytes] of Object.entries(own)) files[`in/${at}/${path}`] = bytes;
  });
  return files;
}

Deno.test("whatever new accepts builds twice, the same both times", async () => {
  const buildsTwice = async (entries, listEncoding) => {
    const dir = folderOf(archiveOf(entries, listEncoding));
    const gamesDir = join(dir, "games");
    const { made, faults } = await importGames([join(dir, "in")], { gamesDir });
    // No game may be lost to what came with it.
    assert.deepEqual([faults.filter((fault) => !/PROGRAMS\.JSON/.test(fault)), made.length], [
      [],
      entries.length,
    ]);
    const build = async () => {
      const { code, stderr } = await inlayIn(dir, "build");
      assert.equal(code, 0, stderr);
      return [join(dir, "dist"), ...made.map(({ dir }) => dir)].flatMap((folder) =>
        Object.entries(filesIn(folder)).map(([path, bytes]) => `${path} ${digest(bytes)}`)
      );
    };
    const first = await build();
    assert.deepEqual(await build(), first);
    assert.deepEqual((await importGames([join(dir, "in")], { gamesDir })).made, []);
  };
  const archives = fc.array(entry, { minLength: 3, maxLength: 6 });
  await fc.assert(fc.asyncProperty(archives, encoding, buildsTwice), {
    ...fuzzOptions(4),
    endOnFailure: true,
  });
});

Deno.test("any readme gives a manual that the build accepts with no warning", async () => {
  const folder = await loadGame(gameFolder({ "a.png": PICTURE }));
  const keep = (address, isPicture) =>
    Promise.resolve(isPicture && address === "a.png" ? address : undefined);
  const keycapFor = (word) => word === "5" ? "[[5]]" : undefined;
  const picture = () => ({ url: "a.png", width: 2, height: 1 });
  await fc.assert(
    fc.asyncProperty(text, async (readme) => {
      const manual = await adaptReadme(readme, { title: "Cave", keycapFor, keep });
      assert.deepEqual(renderManual(manual, "manual.md", { folder, picture }).warnings, []);
    }),
    fuzzOptions(400),
  );
});

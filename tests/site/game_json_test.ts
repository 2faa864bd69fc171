import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { InputError } from "../../emu/errors.ts";
import { loadGame } from "../../site/folder/games.ts";
import { jsonSchemaOf } from "../../site/folder/json_schema.ts";
import { gameSchema } from "../../player/declarations/schema.ts";
import { fuzzOptions } from "../support/fuzz.ts";
import { folderOf, GAME, gameFolder, publish } from "./support.ts";

const FULL = {
  ...GAME,
  credits: [{ role: "Game", name: "Renée", year: 1984 }],
  downloads: [{ file: "cave.ch8", format: "program", label: "ROM" }],
  input: { holdFrames: 3, gapFrames: 2 },
  pads: {
    walk: {
      directions: { up: "2", down: "8", left: "4", right: "6" },
      buttons: [{ key: "5", label: "Go" }],
    },
  },
  memory: { lives: { address: "0x300" }, best: { address: "0x302", bytes: 2 } },
  settings: { level: { label: "Level", address: "0x310", min: 1, max: 9, default: 1 } },
  cues: [{ when: { lives: { max: 1 } }, hint: "{lives} left", pad: "walk", section: "keys" }],
  keep: ["best"],
  score: { current: "lives", best: "best" },
  situations: { deep: { settings: { level: 4 }, keys: ["5@1-2"] } },
};
const TEXT = JSON.stringify(FULL, null, 2);

function faultOf(json, files = {}) {
  return publish(gameFolder({ "game.json": json, ...files })).then(
    () => assert.fail("it was accepted"),
    (error) => {
      assert.ok(error instanceof InputError, error.stack);
      return error.message;
    },
  );
}

Deno.test("game.json means the same however it was saved", async () => {
  const clean = (await loadGame(gameFolder({ "game.json": TEXT }))).file;
  for (
    const text of [
      `\ufeff${TEXT}`,
      TEXT.replaceAll("\n", "\r\n"),
      TEXT.replaceAll("\n", "\r"),
      `// My game\n\n${TEXT.replace('"machine"', '/* or cpc */ "machine"')}\n\n`,
      TEXT.replace(/\n *[}\]]/g, ",$&"),
    ]
  ) assert.deepEqual((await loadGame(gameFolder({ "game.json": text }))).file, clean);
});

Deno.test("a file that is not JSON is refused with its row and the cause", async () => {
  for (
    const [text, reason] of [
      [TEXT.replace('"vip"', "“vip”"), /row 3: not JSON: use straight double quotes/],
      [TEXT.replace('"vip",', '"vip"'), /row 4: not JSON: comma expected at "program"/],
      [TEXT.replace('"machine"', '"title": "B", "machine"'), /row 3: "title" is given twice/],
      [TEXT.replace('"lives": {', '"constructor": {'), /"constructor" is a reserved name/],
      [Buffer.from(TEXT, "latin1"), /row \d+: not UTF-8/],
      [Buffer.from(`\ufeff${TEXT.replace('"vip",', '"vip"')}`, "utf16le"), /row 4: not JSON/],
      ["", /row 1: not JSON: value expected/],
      ["[".repeat(200_000), /nested too deeply/],
      [" ".repeat(600_000), /limit of 512 KB/],
    ]
  ) assert.match(await faultOf(text), new RegExp(`game\\.json: .*${reason.source}`));
});

Deno.test("a fault names the file and the field", async () => {
  const download = (file) => ({ file, format: "program", label: "ROM" });
  for (
    const [change, expected] of [
      [{ title: undefined }, "title: is missing"],
      [{ title: undefined, tilte: "A" }, "tilte: is not a known field"],
      [{ title: " " }, "title: must not be empty"],
      [{ title: 1942 }, "title: must be text in quotes, not 1942"],
      [{ machine: "c64" }, 'machine: must be "vip" or "cpc" or "sam" or "chip8", not "c64"'],
      [{ keep: "best" }, 'keep: must be a list in [ ], not "best"'],
      [{ program: "../cave.asm" }, "program: must be a file's name"],
      [{ program: "gone.asm" }, "program: "],
      [{ start: "MENU" }, "start: cave.asm is not a disc"],
      [
        { input: { holdFrames: 0, gapFrames: 1 } },
        "input.holdFrames: must be a whole number from 1 to 60",
      ],
      [
        { pads: { walk: { buttons: [{ key: "Z", label: "Z" }] } } },
        "pads.walk.buttons.0.key: the RCA",
      ],
      [{ memory: { lives: { address: "0x1000" } } }, "memory.lives.address: is beyond"],
      [{ cues: [{ when: { health: 1 } }] }, 'cues.0.when: "health" is not in'],
      [{ cues: [{ when: {}, section: "rules" }] }, "cues.0.section: manual.md has no heading"],
      [{ cues: [{ when: {}, page: "leaf" }] }, 'cues.0.page: "leaf" is not in'],
      [{ overlay: [{ x: 1, y: 1 }] }, "overlay.0: needs a shape or a text"],
      [{ overlay: [{ x: 1, y: 1, shape: "box" }] }, "overlay.0: needs a width and a height"],
      [{ overlay: [{ x: { of: "col" }, y: 1, text: "A" }] }, 'overlay.0.x.of: "col" is not in'],
      [{ overlay: [{ x: 1, y: 1, text: "{hp}" }] }, 'overlay.0.text: "hp" is not in'],
      [{ overlay: [{ x: 1, y: 1, text: "A", when: { hp: 1 } }] }, 'overlay.0.when: "hp" is not in'],
      [{ overlay: [{ x: 1, y: 1, text: "A", colour: "red" }] }, "overlay.0.colour: must be a"],
      [
        {
          matches: { heading: "?", rows: [{ options: [{ label: "A", settings: { level: 0 } }] }] },
        },
        "matches.rows.0.options.0.settings.level: must be from 1 to 9",
      ],
      [{ poster: { keys: ["5@1-99999999999"] } }, "poster.keys: must end by frame"],
      [
        { downloads: [download("A.ch8"), download("a.CH8")] },
        'downloads.1.file: "a.CH8" is the name of downloads.0',
      ],
      [
        { downloads: [download("index.html")] },
        'downloads.0.file: "index.html" would be taken for a page',
      ],
      [{ downloads: [download("Embed")] }, 'downloads.0.file: "Embed" would be taken for a page'],
      [{ downloads: [download("../../sw.txt")] }, "downloads.0.file: must be"],
      [
        { downloads: [{ ...download("a.dsk"), format: "disc" }] },
        "downloads.0.format: this program cannot go on a disc",
      ],
    ]
  ) {
    const message = await faultOf({ ...FULL, ...change });
    assert.ok(message.includes(`game.json: ${expected}`), message);
  }
  assert.match(await faultOf(GAME, { "cave.asm": "  CLS\n  JP nowhere\n" }), /cave\.asm: row 2: /);
});

Deno.test("a text joins the listing, unless it would replace a line or cannot be stored", async () => {
  const story = { file: "story.txt", columns: 16, firstLine: 100, ink: 1, paper: 0 };
  const game = { ...GAME, machine: "cpc", program: "a.bas", texts: { story } };
  const files = {
    "game.json": game,
    "a.bas": "10 PRINT 1\n",
    "story.txt": "It’s dark in here, and cold.\r\n",
  };
  assert.equal(
    (await loadGame(gameFolder(files))).source,
    `10 PRINT 1\n100 DATA "It's dark in"\n101 DATA "here, and cold."\n102 DATA "***"\n`,
  );
  assert.match(
    await faultOf(game, { ...files, "a.bas": "101 PRINT 1" }),
    /texts\.story: it needs line 101/,
  );
  assert.match(
    await faultOf(game, { ...files, "story.txt": "Café" }),
    /texts\.story: .* the é in: Café/,
  );
});

Deno.test("a link in a game's folder cannot publish a file from outside it", async () => {
  const dir = gameFolder({ "game.json": { ...GAME, program: "link.asm" } });
  symlinkSync(join(folderOf({ "private.asm": "  CLS\n" }), "private.asm"), join(dir, "link.asm"));
  await assert.rejects(loadGame(dir), /link\.asm: leads out of the game's folder/);
});

Deno.test("the JSON Schema has every field, and requires only three", () => {
  const { properties, required, additionalProperties } = JSON.parse(jsonSchemaOf("game"));
  assert.deepEqual(Object.keys(properties), Object.keys(gameSchema.entries));
  assert.deepEqual(required, ["title", "machine", "program"]);
  assert.deepEqual(properties.machine.enum, ["vip", "cpc", "sam", "chip8"]);
  assert.equal(additionalProperties, false);
});

Deno.test("any game.json gives a game or a fault that names its file", async () => {
  const pathsIn = (value, path) =>
    typeof value === "object"
      ? Object.entries(value).flatMap((
        [key, each],
      ) => [[...path, key], ...pathsIn(each, [...path, key])])
      : [];
  const nearMisses = fc.constantFrom(
    undefined,
    0,
    -1,
    255,
    1.5,
    "",
    "lives",
    "level",
    "toString",
    "0xfff",
    "cpc",
    "sam",
    "disc",
    "listing",
    "manual.md",
    "\0",
    [],
    {},
  );
  const changed = fc.tuple(
    fc.constantFrom(...pathsIn(FULL, [])),
    fc.oneof(nearMisses, fc.jsonValue({ maxDepth: 2 })),
  )
    .map(([path, value]) => {
      const game = structuredClone(FULL);
      path.slice(0, -1).reduce((part, key) => part[key], game)[path.at(-1)] = value;
      return JSON.stringify(game);
    });
  const mistyped = fc.tuple(fc.nat(TEXT.length), fc.nat(3), fc.string({ maxLength: 2 }))
    .map(([at, cut, typed]) => TEXT.slice(0, at) + typed + TEXT.slice(at + cut));
  const dir = gameFolder();
  await fc.assert(
    fc.asyncProperty(fc.oneof(changed, mistyped), async (text) => {
      Deno.writeTextFileSync(join(dir, "game.json"), text);
      await publish(dir).catch((error) => {
        assert.ok(error instanceof InputError && error.message.startsWith(dir), error.stack);
      });
    }),
    fuzzOptions(300),
  );
});

Deno.test("idle keys, a last screen's answers and a close-up must name what exists", async () => {
  const { walk } = FULL.pads;
  for (
    const [change, reason] of [
      [{ pads: { walk: { ...walk, idle: ["Z"] } } }, /pads.walk.idle.0: .* has no key "Z"/],
      [{ cues: [{ again: true }] }, /cues.0.again: goes only with "over"/],
      [{ cues: [{ over: "End", again: { yes: "1", start: ["S"] } }] }, /again: .* no key "S"/],
      [{ cues: [{ over: "End", again: { yes: "Y" } }] }, /cues.0.again: .* has no key "Y"/],
      [{ closeUp: { width: 32, follow: [{ of: "x" }] } }, /closeUp.follow.0.of: "x" is not in/],
    ]
  ) assert.match(await faultOf({ ...FULL, ...change }), reason);
});

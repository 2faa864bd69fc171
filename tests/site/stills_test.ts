import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MEMO_FOLDER, openGamesMemo } from "../../site/build/memo.ts";
import { stillTaker } from "../../site/build/stills.ts";
import { loadGame } from "../../site/folder/games.ts";
import { folderOf, GAME, gameFolder, LOOP, publish } from "./support.ts";

Deno.test("a scene is played again only if its game has changed, or what was kept is damaged", async () => {
  const [dir, gamesDir] = [gameFolder(), folderOf()];
  const kept = () => readdirSync(join(gamesDir, MEMO_FOLDER)).filter((name) => name[0] !== ".");
  let starts = 0;
  const build = async () => {
    const [folder, memo] = [await loadGame(dir), openGamesMemo(gamesDir)];
    const start = (options) => (starts++, folder.start(options));
    const { screen } = await stillTaker({ ...folder, start }, memo)(folder.file.poster, "poster");
    memo.forgetUnused();
    return [...screen.pixels];
  };
  const first = await build();
  assert.deepEqual([await build(), starts], [first, 1]);
  writeFileSync(join(gamesDir, MEMO_FOLDER, kept()[0]), "damaged");
  assert.deepEqual([await build(), starts], [first, 2]);
  writeFileSync(join(dir, "cave.asm"), LOOP.replace("V0, 5", "V0, 7"));
  assert.notDeepEqual(await build(), first);
  assert.deepEqual([starts, kept().length], [3, 1]);
});

Deno.test("the build warns of a blank poster, a late error and words left to replace", async () => {
  const warningsFor = async (files) => (await publish(gameFolder(files))).game.warnings.join();
  assert.match(await warningsFor({ "cave.asm": "a:\nJP a\n" }), /poster: this is a blank screen/);
  assert.match(
    await warningsFor({ "manual.md": "## Keys\n\nSay what it does" }),
    /row 3: "Say what it does" is still to be replaced/,
  );
  assert.match(
    await warningsFor({
      "game.json": { ...GAME, machine: "cpc", program: "a.bas", poster: { frames: 20 } },
      "a.bas": "10 FOR i=1 TO 2000:NEXT:GOTO 99",
    }),
    /^[^,]*a\.bas stops: Line does not exist[^,]*$/,
  );
});

Deno.test("a poster has the overlay's colours, and a figure does not", async () => {
  const overlay = [
    { x: 0, y: 0, width: 64, height: 128, shape: "tint", colour: "#00ff00" },
    { x: 40, y: 100, width: 2, height: 4, shape: "dot", colour: "#ff0000" },
  ];
  const folder = await loadGame(gameFolder({ "game.json": { ...GAME, overlay } }));
  const still = await stillTaker(folder, openGamesMemo(folderOf()))({
    ...folder.file.poster,
    frames: 30,
  }, "poster");
  const coloursOf = ({ pixels, palette }) => new Set(Array.from(pixels, (pixel) => palette[pixel]));
  assert.deepEqual(coloursOf(still.poster), new Set([0, 0x00ff00, 0xff0000]));
  assert.deepEqual(coloursOf(still.screen), new Set([0, 0xffffff]));
});

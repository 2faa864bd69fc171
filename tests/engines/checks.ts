/** What every browser engine must be able to do with each game. */

import assert from "node:assert/strict";
import { formatLink } from "../../player/links/link.ts";
import { encodeReplay, replayOf } from "../../player/links/replay.ts";
import { loadGame } from "../../site/folder/games.ts";
import { ownPath } from "../../site/root.ts";
import { startRun } from "../../site/folder/scene.ts";
import { serveFolder } from "../../site/dev/serve.ts";
import { playAtRandom } from "../soak/headless.ts";
import { dockFaults, layoutFaults, PHONE_SIZES } from "../support/layout.ts";
import { CPC, ownSite, SAM, VIP } from "../support/pages.ts";
import { tempDir } from "../support/temp_dir.ts";
import { eventually, type Launch } from "./engine.ts";
import { startSoundCard } from "./sound_card.ts";
import { Visitor } from "./visitor.ts";

const REPLAY_SECONDS = 60;
const FRAMES_BETWEEN_TAPS = 25;

/** Each move is a key to tap, and the least that it brings the game's `phase` to. */
const GAMES = [
  { name: "VIP", path: VIP, moves: [["0", 2]], noisyKeys: ["4", "2", "0"] },
  { name: "CPC", path: CPC, moves: [["SPACE", 3]], noisyKeys: ["O", "E"] },
  { name: "SAM", path: SAM, moves: [["1", 3], ["N", 6]], noisyKeys: ["SPACE", "O", "P"] },
];

export function checkEngine(engineName: string, launch: Launch): void {
  Deno.test(engineName, async (test) => {
    await using cleanUp = new AsyncDisposableStack();
    const opened = async (opening) => cleanUp.adopt(await opening, (each) => each.close());
    const site = await ownSite();
    const server = await opened(serveFolder(site));
    const card = await opened(startSoundCard(tempDir()));
    const visitor = new Visitor(await opened(launch(card.env)));

    const step = (name, check) =>
      test.step(name, async () => {
        try {
          await check();
          await visitor.assertNoFaults();
        } catch (error) {
          console.error(await visitor.describePage());
          throw error;
        } finally {
          await visitor.keepScreenshot(`${engineName} ${name}`.replaceAll(" ", "-"));
        }
      });
    for (const game of GAMES) {
      const { name, path } = game;
      await step(`${name} loads`, () => checkLoading(visitor, server.url + path));
      await eventually("the last page to fall silent", () => !card.isSounding);
      card.heard = false;
      await step(`${name} plays by its pad`, () => checkPlay(visitor, game));
      await step(`${name} sounds`, () => checkSound(visitor, card, game));
      await step(`${name} fits a phone`, () => checkLayouts(visitor, `${engineName}-${name}`));
      await step(
        `${name} resumes after another site`,
        () => checkReturn(visitor, server.url, game),
      );
      await step(`${name} replays to the same state`, () => checkReplay(visitor, server.url, game));
    }
    await step("games never opened start offline", () => checkOffline(visitor, site));
  });
}

async function checkLoading(visitor, url) {
  await visitor.openGame(url);
  assert.equal(await visitor.call(() => performance.getEntriesByName("playable").length), 1);
  await untilDrawn(visitor);
  assert.ok(
    await visitor.call(() => document.documentElement.scrollWidth <= innerWidth),
    "the page scrolls sideways",
  );
}

function untilDrawn(visitor) {
  return visitor.until(({ player: { run, display: { canvas } } }) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const pixels = new Uint32Array(data.buffer);
    return run.frame > 10 && pixels.some((pixel) => pixel !== pixels[0]);
  });
}

/** Taps again now and then, as a person does when a game is not yet listening. */
function tapUntil(visitor, what, keys, isDone) {
  let taps = 0;
  let nextFrame = 0;
  return eventually(what, async () => {
    if (await isDone()) return true;
    const frame = await visitor.withHost(({ player }) => player.run.frame);
    if (frame < nextFrame) return false;
    nextFrame = frame + FRAMES_BETWEEN_TAPS;
    await visitor.tapKey(keys[taps++ % keys.length]);
  });
}

async function checkPlay(visitor, { moves }) {
  const phase = () => visitor.withHost(({ player }) => player.run.read("phase"));
  await visitor.tap('.matches [aria-label="Two players"]');
  for (const [key, wanted] of moves) {
    assert.ok(await phase() < wanted, `the game went on without ${key}`);
    await tapUntil(visitor, `${key} to act`, [key], async () => await phase() >= wanted);
  }
  await visitor.until(({ player }) => player.run.keysDown.size === 0);
}

function checkSound(visitor, card, { noisyKeys }) {
  return tapUntil(visitor, "sound to reach the card", noisyKeys, () => card.heard);
}

/** Taps again after a while, since WebKit may stop a scroll that closely follows a resize. */
function openManual(visitor) {
  let nextTapMs = 0;
  return eventually("the manual to open", async () => {
    if (await visitor.call(() => !!document.querySelector("[data-reading]"))) return true;
    if (Date.now() < nextTapMs) return false;
    nextTapMs = Date.now() + 5000;
    await visitor.tap(".to-manual");
  });
}

async function checkLayouts(visitor, name) {
  for (const [width, height] of PHONE_SIZES.toReversed()) {
    const size = `${width}x${height}`;
    await visitor.engine.resize(width, height);
    assert.deepEqual(await visitor.call(layoutFaults, 44), [], size);
    await visitor.keepScreenshot(`${name}-${size}`);
    await openManual(visitor);
    assert.deepEqual(await visitor.call(dockFaults), [], size);
    await visitor.keepScreenshot(`${name}-${size}-reading`);
    await visitor.tap(".to-game");
    await visitor.untilPresent("[data-player]:not([data-reading])");
  }
}

/** The page that was left waits in the back-forward cache, and must hold no lock on the saves. */
async function checkReturn(visitor, siteUrl, { path }) {
  const frame = await visitor.withHost(({ player }) => player.run.frame);
  await visitor.openGame(siteUrl + path, "paused");
  assert.ok(await visitor.withHost(({ player }) => player.run.frame) >= frame);
}

/** Runs in the page too. The sound buffer depends on whether anyone was listening. */
function stateOf({ frame, machine }) {
  const { sound: _, ...parts } = machine.save().parts;
  const hashOf = (bytes) => bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 16777619), 1);
  return JSON.stringify(
    { frame, parts },
    (_, value) => value instanceof Uint8Array ? hashOf(value) : value,
  );
}

/** The replay is recorded here in Deno, so all engines are held to the same state. */
async function checkReplay(visitor, siteUrl, { path }) {
  const run = startRun(await loadGame(ownPath(path)), { seed: 42 });
  playAtRandom(run, { seconds: REPLAY_SECONDS, seed: 1 });
  await visitor.openGame(
    siteUrl + path +
      formatLink({ type: "replay", program: {}, packedReplay: encodeReplay(replayOf(run)) }),
  );
  await visitor.call(() => {
    const slider = document.querySelector(".replay input");
    slider.value = slider.max - 1;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  });
  await visitor.until(({ player, session }) =>
    session.round.value.playback.isOver && player.pauses.has("user")
  );
  const ending = await visitor.withHost(`({ player }) => (${stateOf})(player.run)`);
  assert.deepEqual(JSON.parse(ending), JSON.parse(stateOf(run)));
}

/** A server of its own is another origin, where nothing has been opened or stored. */
async function checkOffline(visitor, site) {
  const server = await serveFolder(site);
  try {
    await visitor.engine.open(server.url);
    await visitor.untilPresent("[data-offline=ready]");
  } finally {
    await server.close();
  }
  for (const { path } of GAMES) {
    await visitor.openGame(server.url + path);
    await untilDrawn(visitor);
    await visitor.assertNoFaults();
  }
}

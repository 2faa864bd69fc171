/** The rules of Volt Maze as tests, for whichever firmware they are given. */

import assert from "node:assert/strict";
import { PICTURE_ONLY, runFrames } from "../../emu/headless.ts";
import { loadGame } from "../../site/folder/games.ts";
import { type GameOptions, startRun } from "../../site/folder/scene.ts";
import {
  BLUE,
  DOT,
  EXIT,
  type Key,
  KEYS,
  Player,
  route,
  routesFrom,
  START,
  STEPS,
} from "./volt_maze_player.ts";

export const folder = await loadGame(`${import.meta.dirname}/../../games/volt-maze`);

const WHITE = 0xffffff;
const LEFT_WALL = 80;
const MIDDLE_WALL = 100;

export function testRules(roms?: Uint8Array[]): void {
  function open(options: GameOptions) {
    const run = startRun(folder, { ...options, roms });
    return { run, machine: run.machine, player: new Player(run.machine) };
  }

  function play(firstLevel = 1, seed = 7) {
    const game = open({ settings: { firstLevel, seed } });
    game.player.startGame();
    return game;
  }

  /** What `look` sees in each of the next frames. */
  function watch<T>({ machine }: Player, frames: number, look: () => T): T[] {
    return Array.from({ length: frames }, () => (machine.runFrame(PICTURE_ONLY), look()));
  }

  const changesIn = (seen: unknown[]) => seen.filter((it, n) => n && it !== seen[n - 1]).length;

  function die(player: Player) {
    while (player.status("HP") > 0) {
      player.tap("O");
      runFrames(player.machine, 6);
    }
    player.waitFor("GAME OVER");
  }

  Deno.test("the title waits for a key, and keeps one pressed while it is being drawn", () => {
    const { machine, player, run } = open({});
    runFrames(machine, 400);
    assert.match(player.screen, /VOLT MAZE.*PRESS A KEY/);
    assert.equal(run.read("phase"), 1);

    const eager = open({});
    runFrames(eager.machine, 250, [{ key: "SPACE", down: 30, up: 33 }]);
    assert.equal(eager.run.read("phase"), 2);
  });

  Deno.test("a level is a perfect 19 by 10 maze full of dots, from bottom left to top right", () => {
    const { player } = play();
    const floor = player.survey();
    const { screen } = player;
    assert.equal(screen.length, 40 * 25);
    assert.equal(player.place, START);
    assert.equal(screen.indexOf("<"), EXIT);
    for (let cell = 0; cell < 190; cell++) {
      assert.ok(floor.has(START + 2 * (cell % 19) - 80 * Math.floor(cell / 19)));
    }
    // 190 cells that are all joined by 189 passages can have no loop.
    assert.equal(floor.size, 190 + 189 + 1);
    assert.equal(routesFrom(floor, START).size, floor.size);
    assert.equal([...floor].filter((place) => screen[place] === DOT).length, 378);
  });

  Deno.test("a tap is one step, the walker has four frames, and a dot scores 5 once", () => {
    const { player } = play();
    const keys = route(player.survey(), START, EXIT).slice(0, 30);
    const figures = new Set<string>();
    let place = START;
    for (const key of keys) {
      player.tap(key);
      assert.equal(player.place, place += STEPS[key]);
      figures.add(player.screen[place]);
    }
    assert.deepEqual([...figures].sort().join(""), "\xf8\xf9\xfa\xfb");
    assert.equal(player.status("SCORE"), 150);
    player.walk(route(player.survey(), place, START));
    assert.deepEqual([player.place, player.status("SCORE"), player.status("HP")], [START, 150, 10]);
  });

  Deno.test("taps as quick as the page can send them all count", () => {
    const { machine, player } = play(4);
    const keys = route(player.survey(), START, EXIT).slice(0, 12);
    const { holdFrames, gapFrames } = folder.game.input;
    for (const key of keys) {
      runFrames(machine, holdFrames + gapFrames, [{ key, down: 0, up: holdFrames }]);
    }
    runFrames(machine, 40);
    assert.equal(player.place, keys.reduce((place, key) => place + STEPS[key], START));
    assert.equal(player.status("HP"), 25);
  });

  Deno.test("a held key walks about seven steps a second, and stops within a step", () => {
    const { machine, player } = play(4);
    const floor = player.survey();
    assert.deepEqual(route(floor, START, START - 8 * 40), Array(8).fill("E"));
    machine.setKey("E", true);
    runFrames(machine, 19);
    const from = Math.max(...watch(player, 2, () => player.place));
    runFrames(machine, 35);
    machine.setKey("E", false);
    const released = watch(player, 3, () => player.place).findLast((place) => place >= 0)!;
    runFrames(machine, 50);
    const walked = (from - released) / 40;
    assert.ok(walked >= 4 && walked <= 6, `${walked} steps`);
    assert.ok(released - player.place <= 40);
  });

  Deno.test("a wall costs one HP and flashes the border once, however long the key is held", () => {
    const { machine, player } = play();
    machine.setKey("O", true);
    const borders = watch(player, 200, () => player.border);
    machine.setKey("O", false);
    assert.ok(borders.filter((colour) => colour === WHITE).length >= 4);
    assert.equal(changesIn(borders), 2);
    assert.deepEqual([player.place, player.status("HP")], [START, 9]);
    runFrames(machine, 5);
    player.tap("O");
    runFrames(machine, 5);
    assert.equal(player.status("HP"), 8);
  });

  Deno.test("walking up to a wall leaves a beat in which to let go", () => {
    const hpAfter = (lateFrames: number) => {
      const { machine, player } = play();
      const floor = player.survey();
      const key = KEYS.find((key) => floor.has(START + STEPS[key])) as Key;
      let end = START;
      while (floor.has(end + STEPS[key])) end += STEPS[key];
      machine.setKey(key, true);
      player.waitUntil("the corner", () => player.place === end, 1);
      runFrames(machine, lateFrames);
      machine.setKey(key, false);
      runFrames(machine, 30);
      return player.status("HP");
    };
    assert.deepEqual([hpAfter(8), hpAfter(100)], [10, 9]);
  });

  Deno.test("the middle flashes from level 2 and every wall from level 4, ever faster", () => {
    const flashes = [1, 2, 3, 4, 5, 8, 20].map((level) => {
      const { player } = play(level);
      const seen = watch(
        player,
        500,
        () => [LEFT_WALL, MIDDLE_WALL].map((p) => player.colourAt(p)),
      );
      assert.deepEqual(new Set(seen.flat()), new Set(level === 1 ? [BLUE] : [BLUE, 0]));
      const [left, middle] = [0, 1].map((part) => changesIn(seen.map((pair) => pair[part])));
      assert.equal(left, level < 4 ? 0 : middle);
      return middle;
    });
    flashes.slice(1).forEach((count, n) => assert.ok(count > flashes[n], `${flashes}`));
    assert.ok(flashes.at(-1)! <= 2 * 3 * 10, "at most three flashes a second");
  });

  Deno.test("the hunter comes on level 4, eats dots, and drains one HP at a time", () => {
    assert.equal(play(3).player.hunter, -1);
    const { machine, player, run } = play(4);
    const dots = () => player.screen.split(DOT).length;
    const before = dots();
    runFrames(machine, 300);
    assert.ok(player.hunter >= 0 && dots() < before - 5);
    assert.equal(player.status("SCORE"), 0);
    for (let frame = 0; run.read("hp") === 25; frame++) {
      assert.ok(frame < 15000, "the hunter never came");
      runFrames(machine, 1);
    }
    assert.ok(watch(player, 75, () => player.border).includes(WHITE));
    assert.equal(player.status("HP"), 24);
  });

  Deno.test("the hunter grows bolder", () => {
    const framesPerStep = [4, 6, 9, 12].map((level) => {
      const { machine, player, run } = play(level);
      const distance = route(player.survey(), START, EXIT).length;
      let frames = 0;
      for (; run.read("hp") === 25 && frames < 15000; frames += 10) runFrames(machine, 10);
      return frames / distance;
    });
    framesPerStep.slice(1).forEach((pace, n) => {
      assert.ok(pace < framesPerStep[n], `${framesPerStep}`);
    });
  });

  Deno.test("a player who only sees the screen gets through level 5, with bonuses and HP due", () => {
    const { player, run } = play(1, 1234);
    const mazes = new Set<string>();
    for (const [index, hp] of [10, 15, 20, 25, 25].entries()) {
      assert.deepEqual([player.status("LEVEL"), player.status("HP")], [index + 1, hp]);
      const floor = player.survey();
      mazes.add([...floor].join());
      const keys = route(floor, START, EXIT);
      player.walk(keys.slice(0, -1));
      runFrames(player.machine, 20);
      const score = player.status("SCORE");
      player.tap("P");
      player.waitFor("WELL DONE");
      assert.equal(player.status("SCORE"), score + 5 * player.status("HP"));
      if (index < 3) assert.equal(player.status("HP"), hp);
      player.waitForLevel();
    }
    assert.equal(player.status("LEVEL"), 6);
    assert.equal(mazes.size, 5);
    assert.equal(run.read("score"), player.status("SCORE"));
    assert.equal(run.read("best"), player.status("HI"));

    // What happened on the way, the hunter's random choices included, has no say in a maze.
    assert.deepEqual(player.survey(), play(6, 1234).player.survey());
  });

  Deno.test("the game ends at 0 HP, waits for a fresh key, and replays with the high score", () => {
    const { machine, player, run } = play();
    player.walk(route(player.survey(), START, EXIT).slice(0, 1));
    player.walk(route(player.survey(), player.place, START));
    die(player);
    runFrames(machine, 300, [{ key: "O", down: 0, up: 250 }]);
    assert.match(player.screen, /SCORE 5 +HI 5 .*GAME OVER.*PRESS A KEY/);
    player.startGame();
    const words = ["LEVEL", "SCORE", "HI", "HP"] as const;
    assert.deepEqual(words.map((word) => player.status(word)), [1, 0, 5, 10]);
    assert.equal(run.read("best"), 5);
  });

  Deno.test("a kept high score is shown, and only a better one replaces it", () => {
    const { player, run } = open({ kept: { best: 300 }, settings: { seed: 7 } });
    player.waitFor("HI SCORE: 300");
    player.startGame();
    const keys = route(player.survey(), START, EXIT);
    player.walk(keys.slice(0, 59));
    assert.deepEqual([run.read("best"), player.status("HI")], [300, 300]);
    player.walk(keys.slice(59, 62));
    assert.deepEqual([run.read("best"), player.status("HI")], [310, 310]);
  });

  Deno.test("the walker is marked from the start of each level until its first step", () => {
    const { player, run } = play();
    assert.equal(run.read("atStart"), 1);
    player.walk(route(player.survey(), START, EXIT).slice(0, 1));
    assert.equal(run.read("atStart"), 0);
    player.escape();
    player.waitForLevel();
    assert.equal(run.read("atStart"), 1);
  });

  Deno.test("different seeds give unrelated mazes", () => {
    const floors = [1, 2, 3, 256, 512, 32767].map((seed) => play(1, seed).player.survey());
    floors.forEach((floor, index) => {
      for (const other of floors.slice(index + 1)) assert.ok(floor.difference(other).size > 50);
    });
  });

  Deno.test("without a seed, games differ by luck and timing, and publish the seed they use", () => {
    const games = [[1, 0], [2, 0], [1, 25]].map(([seed, delay]) => {
      const game = open({ seed });
      runFrames(game.machine, 200 + delay);
      game.player.startGame();
      return game;
    });
    const seeds = games.map(({ run }) => run.read("seedInUse"));
    assert.equal(new Set(seeds).size, 3);
    assert.deepEqual(play(1, seeds[0]).player.survey(), games[0].player.survey());

    die(games[0].player);
    games[0].player.startGame();
    assert.notEqual(games[0].run.read("seedInUse"), seeds[0]);
  });

  Deno.test("every phase has a cue, and only drawing and digging are fast-forwarded", () => {
    const { run, player } = open({ settings: { seed: 7 } });
    const cue = () => (run.runFrame(PICTURE_ONLY), `${run.cue?.section} ${run.cue?.pace}`);
    while (cue() === "how-to-play fast");
    assert.match(run.machine.screenText().join(), /PRESS A KEY/);
    assert.equal(cue(), "how-to-play undefined");
    runFrames(run, 50, [{ key: "SPACE", down: 0, up: 5 }]);
    assert.equal(cue(), "undefined fast");
    let frames = 0;
    while (cue().endsWith("fast")) frames++;
    assert.ok(frames < 18 * 50, `${frames} frames of digging`);
    assert.deepEqual([cue(), player.status("HP")], ["walking undefined", 10]);
    assert.equal(run.read("column"), 2);
    player.escape();
    assert.equal(cue(), "scoring undefined");
    assert.equal(run.read("column"), 39);
    player.waitForLevel();
    assert.equal(cue(), "levels undefined");
    die(player);
    assert.deepEqual([cue(), run.cue?.over], ["scoring undefined", "Out of HP on level {level}"]);
  });
}

/** The rules of Mines of Magrathea, as checks that either firmware must pass. */

import assert from "node:assert/strict";
import { ALL_OUTPUTS, PICTURE_ONLY } from "../../emu/headless.ts";
import type { Values } from "../../player/run/game.ts";
import type { Run } from "../../player/run/run.ts";
import { loadGame } from "../../site/folder/games.ts";
import { type GameOptions, startRun } from "../../site/folder/scene.ts";
import { assertStateRule } from "../support/state_rule.ts";
import {
  type Cave,
  COLUMNS,
  type Direction,
  isRock,
  MinesPlayer,
  routeBetween,
  STEPS,
} from "./mines_player.ts";

const DEBT = 1_329_063;

export const folder = await loadGame(`${import.meta.dirname}/../../games/mines-of-magrathea`);

export function minesRules(roms?: Uint8Array[]): Record<string, () => void> {
  function open(options: GameOptions = {}): { run: Run; player: MinesPlayer } {
    const run = startRun(folder, { ...options, roms });
    const machine = { ...run.machine, runFrame: run.runFrame.bind(run) };
    return { run, player: new MinesPlayer(machine, folder.game.input) };
  }

  /** Goes from the title towards the first cave. */
  function enter(skill: number, settings: Values = { seed: 42 }, kept?: Values) {
    const { run, player } = open({ settings, kept });
    const debt = player.chooseSkill(skill);
    player.tap("N");
    return { run, player, debt };
  }

  /** A direction in which Ford can safely take two steps. */
  function clearWay({ ladder, mines, sack }: Cave): Direction {
    const isClear = (square: number) => !isRock(square) && ![sack, ...mines].includes(square);
    return (Object.keys(STEPS) as Direction[])
      .find((key) => isClear(ladder + STEPS[key]) && isClear(ladder + 2 * STEPS[key]))!;
  }

  return {
    "a player who reads the screen wins, with one more mine in each cave"() {
      const { run, player, debt } = enter(2);
      const caves = player.win(debt);
      assert.deepEqual(caves.map(({ mines }) => mines.length), caves.map((_, at) => 30 + at));
      assert.ok(caves.every(({ worth }) => worth >= 10_000 && worth <= 121_070));
      const middling = caves.filter(({ worth }) => Math.abs(worth - 65_535) < 6_942).length;
      assert.ok(middling > caves.length / 4, "the cubic should gather the sacks in the middle");
      const total = caves.reduce((sum, { worth }) => sum + worth, 0);
      assert.match(player.text(), /stamp the receipt/);
      assert.equal(player.readDollars("New high score"), total);
      assert.deepEqual([run.read("score"), run.read("best")], [total, total]);
      assert.deepEqual(
        [...player.machine.glyph(168).subarray(0, 3)],
        [0, 8, 16].map((bits) => total >> bits & 255),
      );
      assert.equal(run.cue!.won, true);
    },

    "a mine kills; the score is what was carried out; Y plays again and N goes to the title"() {
      const { run, player } = enter(1, { seed: 7 }, { best: 500_000 });
      const first = player.studyCave();
      const worth = player.loot(first);
      for (const answer of ["Y", "N"]) {
        if (answer === "Y") player.tap("SPACE");
        const cave = player.studyCave();
        if (answer === "N") assert.deepEqual(cave, first);
        player.treadOnAMine(cave);
        player.waitFor(/YOUR HEAD A SPLODE/);
        player.waitFor(/in bits[^]*Play again/);
        assert.equal(player.readDollars("Collected"), answer === "Y" ? worth : 0);
        assert.equal(player.readDollars("High score"), 500_000);
        player.tap(answer);
        if (answer === "Y") assert.equal(player.readBill(), DEBT);
        if (answer === "Y") player.tap("N");
      }
      player.waitFor(/1-4 skill/);
      assert.equal(run.read("best"), 500_000);
    },

    "skill sets the first cave's mines and the limit on interest"() {
      for (const skill of [1, 2, 3, 4]) {
        const shares = [11, 2222, 33333].map((seed) => enter(skill, { seed }).debt / DEBT - 1);
        assert.ok(shares.every((share) => share >= 0 && share <= (skill - 1) / 10), `${shares}`);
        assert.equal(new Set(shares).size, skill === 1 ? 1 : 3);
        assert.equal(enter(skill).player.studyCave().mines.length, 10 + 10 * skill);
      }
    },

    "cave 173 at skill 4 has 222 mines and a safe route"() {
      for (const seed of [1, 2, 3, 4, 5, 6]) {
        const { player } = enter(4, { seed, firstCave: 173 });
        const cave = player.studyCave();
        assert.equal(cave.mines.length, 222);
        assert.ok(player.loot(cave) >= 10_000);
      }
    },

    "the mines show for two seconds whatever is pressed, and only under the real-time cue"() {
      const { run, player } = enter(1);
      player.enterCave();
      let shown = 0;
      for (let frame = 0; frame < 200; frame++) {
        player.machine.setKey("SPACE", frame % 8 < 4);
        player.look();
        if (player.find("mine").length === 0) continue;
        shown++;
        assert.equal(run.cue?.pace, "real");
      }
      assert.ok(shown >= 100 && shown <= 105, `${shown} frames`);
    },

    "someone who skips the story is told the rules, and the first look waits for them"() {
      const { run, player } = open({ settings: { seed: 42 } });
      player.chooseSkill(1);
      assert.match(player.text(), /two seconds[^]*Fetch the sack[^]*back to the ladder/);
      player.tap("N");
      player.run(1000);
      player.look();
      assert.deepEqual(player.find("mine"), []);
      assert.equal(run.cue?.section, "looking");
      const marked = (name: string) => COLUMNS * (run.read(`${name}Y`) - 1) + run.read(`${name}X`);
      const { ladder, sack } = player.studyCave();
      assert.deepEqual([marked("ladder"), marked("sack")], [ladder, sack]);
    },

    "SPACE at the title leads straight to the same first cave, and S goes by the story"() {
      const expected = enter(1).player.studyCave();
      for (const keys of [["SPACE"], ["S", "P"]]) {
        const { run, player } = open({ settings: { seed: 42 } });
        for (const key of keys) {
          player.waitFor(key === "P" ? /next page/ : /1-4 skill/);
          player.run(5);
          player.tap(key);
        }
        player.waitFor(/Get ready/);
        const cave = player.studyCave();
        assert.deepEqual(cave, expected);
        player.walk(routeBetween(cave.ladder, cave.sack, cave.mines));
        player.waitFor(/Back to the ladder/);
        assert.equal(run.read("fordX"), cave.sack % COLUMNS);
      }
    },

    "each row of status has a gap between it and the rock"() {
      const { player } = enter(1);
      player.studyCave();
      const screen = player.machine.screenMemory();
      const isBlank = (line: number) =>
        screen.subarray(128 * line, 128 * (line + 1)).every((b) => !b);
      assert.deepEqual(
        [8, 9, 10, 11, 180, 181, 182, 183].map(isBlank).map(Number).join(""),
        "11100111",
      );
      assert.match(player.text(), /^Cave 1 Mines 20 +Owe .1,329,063\n[^]*\nFetch the sack.*$/);
    },

    "a press is one step however short or long, and one made too early is none"() {
      const { player } = enter(1);
      player.enterCave();
      player.waitFor(/Remember the mines/);
      player.run(10, PICTURE_ONLY);
      const [ladder] = player.find("ford");
      const way = clearWay({ ladder, mines: player.find("mine"), sack: player.find("sack")[0] });
      const holdFor = (frames: number) => {
        player.machine.setKey(way, true);
        player.run(frames);
        player.machine.setKey(way, false);
        player.run(10, PICTURE_ONLY);
        return player.find("ford")[0];
      };
      assert.deepEqual(
        [holdFor(500), holdFor(1), holdFor(700)],
        [0, 1, 2].map((steps) => ladder + steps * STEPS[way]),
      );
    },

    "rock stops Ford, and the sack counts only back at the ladder"() {
      const { run, player } = enter(1);
      const { ladder, sack, mines } = player.studyCave();
      const byTheWall = [1, 2, 3].map((column) => COLUMNS + column).find((at) =>
        !mines.includes(at)
      )!;
      const way = clearWay({ ladder, sack, mines });
      player.walk([way, ...routeBetween(ladder + STEPS[way], ladder, mines)]);
      player.walk([...routeBetween(ladder, byTheWall, [...mines, sack]), "Q", "Q"]);
      player.run(30, PICTURE_ONLY);
      assert.deepEqual(player.find("ford"), [byTheWall]);
      player.walk(routeBetween(byTheWall, sack, mines));
      player.waitFor(/Back to the ladder/);
      player.run(100);
      assert.equal(run.read("score"), 0);
      assert.doesNotMatch(player.text(), /sack holds/);
    },

    "a published seed brings back the skill, the bill and the caves; with none, games differ"() {
      const played = [1, 2].map((seed) => {
        const { run, player } = open({ seed });
        const debt = player.chooseSkill(3);
        player.tap("N");
        return { debt, cave: player.studyCave(), seed: run.read("seedInUse") };
      });
      assert.notDeepEqual(played[0].cave, played[1].cave);

      const { player } = open({ seed: 99, settings: { seed: played[0].seed } });
      player.waitFor(/Skill 3: +SPACE play/);
      player.run(37);
      player.tap("3");
      assert.equal(player.readBill(), played[0].debt);
      player.tap("N");
      assert.deepEqual(player.studyCave(), played[0].cave);
    },

    "the story is story.txt, in MODE 3 at 64 columns"() {
      const { run, player } = open();
      player.chooseSkill(1);
      player.tap("Y");
      const words: string[] = [];
      let page = 0;
      for (let last = false; !last; player.tap("SPACE"), player.run(10)) {
        last = player.waitFor(/SPACE: (next page.*)?play/)[1] === undefined;
        player.run(5);
        assert.equal(run.read(run.cue!.page!), ++page);
        const rows = player.machine.screenText();
        assert.equal(rows[0].length, 64);
        words.push(...rows.slice(0, -1).join(" ").trim().split(/ +/));
      }
      const source = Deno.readTextFileSync(`${folder.dir}/story.txt`);
      assert.deepEqual(words, source.replace(/^(#|---)/gm, "").trim().split(/\s+/));
      assert.equal(player.studyCave().mines.length, 20);
    },

    "the title comes up under the fast cue, then cycles its colours to a tune"() {
      const { run, player } = open();
      do player.run(1); while (run.cue?.pace === "fast" && run.frame < 500);
      assert.ok(run.frame < 100, `${run.frame} frames`);
      assert.match(player.text(), /SPACE play +1-4 skill +S story/);
      const pictures = new Set<string>();
      let sounding = 0;
      for (let frame = 0; frame < 60; frame++) {
        player.run(1, ALL_OUTPUTS);
        pictures.add(player.machine.picture.pixels.subarray(0, 60_000).toBase64());
        sounding += Math.sign(player.machine.sound.length);
      }
      assert.ok(
        pictures.size >= 6 && sounding > 50,
        `${pictures.size} pictures, ${sounding} sounding`,
      );
    },

    "a game saved in mid-cave carries on the same"() {
      const { run, player } = enter(1);
      player.machine.setKey(clearWay(player.studyCave()), true);
      assertStateRule(run.machine, open().run.machine, 30);
    },
  };
}

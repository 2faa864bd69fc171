import assert from "node:assert/strict";
import fc from "fast-check";
import { runFrames, tap } from "../../../emu/headless.ts";
import { fuzzOptions } from "../../support/fuzz.ts";
import { COMPUTER_HUNTED, COMPUTER_HUNTER, randomKeys, Table } from "./table.ts";
import { playMatch, shareWon, SOLO_MATCHES } from "./match.ts";
import { soundPlay, standStill } from "./sound_play.ts";

const keysOf = (table: Table, count: number) =>
  Array.from({ length: count }, () => table.letComputerAct()).join("");

Deno.test("the computer catches a random hunted far more often than a random hunter does", () => {
  const computer = playMatch({ computer: COMPUTER_HUNTER }, 15);
  assert.ok(computer.hunterWins >= 4, `${computer.hunterWins} wins`);
  assert.ok(playMatch({}, 15).hunterWins <= 1);
  assert.ok(computer.thoughts.at(-1)! <= 600, "a real VIP answers within ten seconds");
});

Deno.test("the computer, hunted, beats a random hunter", () => {
  assert.equal(playMatch({ computer: COMPUTER_HUNTED }, 8).hunterWins, 0);
});

// Loose bounds, for few games. tests/genuine/vip_game.ts plays hundreds.
Deno.test("an even match punishes standing still, and is open to sound play on either side", () => {
  const even = SOLO_MATCHES.filter(({ level }) => level === "Even");
  assert.equal(even.length, 2);
  for (const { settings } of even) {
    assert.ok(shareWon(settings, 10, { player: standStill }) <= 0.2);
    const share = shareWon(settings, 20, { player: soundPlay });
    assert.ok(share >= 0.3 && share <= 0.7, `${share}`);
  }
});

Deno.test("the computer never tries a wall that it knows, nor gives itself up", () => {
  for (let seed = 0; seed < 8; seed++) {
    const table = new Table({ computer: COMPUTER_HUNTED | COMPUTER_HUNTER, turns: 25 }, seed);
    while (!table.ending) {
      const { model } = table;
      const player = model.mode === "hunted" ? "hunted" : "hunter";
      const [shooting, from, walls] = [model.mode === "shoot", model[player], model.walls.size];
      const key = table.letComputerAct();
      if (key !== "0" && !shooting) assert.ok(model[player] !== from || model.walls.size > walls);
    }
    assert.notEqual(table.ending, "gave up");
  }
});

Deno.test("the computer shoots when it has a clear line, and not beyond its range", () => {
  const table = new Table({ computer: COMPUTER_HUNTER, wallChance: 0, huntedMoves: 7, bullets: 1 });
  assert.equal(keysOf(table.play("6666666"), 4), "2222");
  assert.equal(table.ending, "shot");

  const short = new Table({ ...table.settings, bulletRange: 3 });
  assert.equal(keysOf(short.play("6666666"), 4), "2220");
});

Deno.test("the computer runs for the exit once it is past the hunter", () => {
  const table = new Table({ wallChance: 0, hunterMoves: 12 }).play("66666 444444422222 0");
  table.set({ computer: COMPUTER_HUNTED });
  assert.equal(table.playOut(() => "0"), "escaped");
});

Deno.test("the computer steps out of the line of fire", () => {
  const table = new Table({ wallChance: 0, hunterMoves: 10 }).play("0 2222222444 0");
  table.set({ computer: COMPUTER_HUNTED });
  while (table.computerToAct) table.letComputerAct();
  assert.notEqual(table.square("hunted")[1], table.square("hunter")[1]);
});

Deno.test("keys tapped ahead do not spill over the computer's turn", () => {
  const table = new Table({ computer: COMPUTER_HUNTER, wallChance: 255 });
  for (const key of "666") tap(table.machine, [key]);
  runFrames(table.machine, 1200);
  assert.deepEqual([table.mode, table.read("turns_left")], ["hunted", 14]);
});

Deno.test("choosing the players while the game waits takes effect at once", () => {
  const table = new Table();
  runFrames(table.machine, 100);
  table.set({ computer: COMPUTER_HUNTED });
  assert.notEqual(table.letComputerAct(), "0");
});

Deno.test("any setting can be poked at any frame, and the next game is sound", () => {
  const poke = fc.record({
    wait: fc.nat(120),
    key: fc.constantFrom(..."02468"),
    name: fc.constantFrom(...Object.keys(new Table().settings), "computer", "computer"),
    byte: fc.oneof(fc.nat(3), fc.nat(255)),
  });
  fc.assert(
    fc.property(fc.array(poke, { minLength: 20 }), fc.nat(), (pokes, seed) => {
      const table = new Table({ turns: 6 }, seed);
      const original = { ...table.settings };
      for (const { wait, key, name, byte } of pokes) {
        tap(table.machine, [key]);
        runFrames(table.machine, wait);
        table.set({ [name]: byte });
      }
      table.set({ ...original, computer: COMPUTER_HUNTED | COMPUTER_HUNTER });
      table.runUntil(() => table.ending, 200_000);
      table.set(original);
      table.awaitNewGame();
      table.playOut(randomKeys(seed));
    }),
    fuzzOptions(10),
  );
});

Deno.test("a newcomer's first match is usually won by running, and not by standing still", () => {
  const { settings } = SOLO_MATCHES.find(({ suggested }) => suggested)!;
  assert.ok(shareWon(settings, 20, { player: standStill }) <= 0.05);
  assert.ok(shareWon(settings, 20, { player: soundPlay }) >= 0.6);
});

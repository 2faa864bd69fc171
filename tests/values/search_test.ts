import assert from "node:assert/strict";
import fc from "fast-check";
import { loadCore, loadVariables } from "../../emu/load.ts";
import { readAddress, writeAddress } from "../../emu/values/place.ts";
import { search } from "../../emu/values/search.ts";
import { snapshotOf } from "../../emu/values/snapshot.ts";
import { inlayIn } from "../site/support.ts";
import { FIVE_FORMS, folderFor } from "./support.ts";
import { fuzzOptions } from "../support/fuzz.ts";

/** A machine whose memory is the same noise at every call, with a clear patch at 0x9000. */
async function noisy(id) {
  const [machine, language] = [(await loadCore(id))({}), await loadVariables(id)];
  for (let at = 0x6000, seed = 1; at < 0xa000; at++) {
    seed = Math.imul(seed, 1103515245) + 12345;
    machine.poke(at, at >> 5 === 0x9000 >> 5 ? 0xee : seed >>> 24);
  }
  const holding = (place, value) => {
    writeAddress(machine, place, value);
    return snapshotOf(machine, language);
  };
  return { machine, holding };
}

Deno.test("three sightings find a score in any form, and it reads later scores", async () => {
  const { machine, holding } = await noisy("cpc");
  const forms = fc.constantFrom(
    { bytes: 2 },
    { bytes: 2, order: "high-first" },
    { bytes: 3, format: "bcd" },
    { bytes: 3, format: "bcd", order: "high-first" },
    { bytes: 6, format: "digits" },
    { bytes: 5, format: "digits", order: "low-first" },
    { bytes: 7, format: "text" },
    { bytes: 5, format: "text", zero: 90 },
  );
  // Until a score needs a second byte, nothing shows on which side that byte is.
  const between = (min, max) => fc.integer({ min, max });
  // Nor does a score that reads the same both ways show the order of its digits.
  const lopsided = between(301, 999).filter((score) => score % 10 !== Math.floor(score / 100));
  const scores = fc.tuple(between(11, 99), between(101, 299), lopsided);
  const scales = fc.constantFrom(1, 10, 100);
  fc.assert(
    fc.property(forms, scales, scores, (form, times, stored) => {
      for (let at = 0x9000; at < 0x9020; at++) machine.poke(at, 0xee);
      const place = { address: 0x9010, times, ...form };
      const [found] = search(
        stored.map((n) => ({ snapshot: holding(place, n * times), saw: n * times })),
      );
      holding(place, 54_321 * times);
      assert.equal(readAddress(machine, found), 54_321 * times);
    }),
    fuzzOptions(60),
  );
});

Deno.test("leading zeros say how wide a score is", async () => {
  const { holding } = await noisy("sam");
  const place = { address: 0x7_0010, bytes: 4, format: "digits", order: "high-first" };
  const sightings = [25, 150].map((saw) => ({ snapshot: holding(place, saw), saw, digits: 4 }));
  assert.deepEqual(search(sightings)[0], place);
});

Deno.test("a value in a bank that is not paged in is found with its bank", async () => {
  const { holding } = await noisy("cpc");
  const place = { address: 0x4321, bytes: 2, bank: 5 };
  const sightings = [300, 1234].map((saw) => ({ snapshot: holding(place, saw), saw }));
  assert.deepEqual(search(sightings), [place]);
});

Deno.test("earlier moments rank a steady rise above a value that wanders or never moves", async () => {
  const { machine, holding } = await noisy("cpc");
  const [wandering, rising] = [0x9004, 0x9008].map((address) => ({ address, bytes: 1 }));
  const earlier = [[9, 0], [200, 7], [3, 7], [90, 21], [42, 42]].map(([noise, score]) => {
    writeAddress(machine, wandering, noise);
    return holding(rising, score);
  });
  assert.deepEqual(search([{ snapshot: earlier.at(-1), saw: 42 }], earlier)[0], rising);
});

Deno.test("lost lives are told from flags, timers and noise", async () => {
  const { machine, holding } = await noisy("cpc");
  const lives = { address: 0x9018, bytes: 1 };
  let timer = 200;
  const losing = (from) => ({
    change: -1,
    snapshots: [from, from, from - 1, from - 1].map((value) => {
      machine.poke(0x9001, value === from ? 1 : 0);
      machine.poke(0x9002, timer--);
      return holding(lives, value);
    }),
  });
  const [first, second] = [losing(3), losing(2)];
  assert.deepEqual([search([first])[0], search([first, second])[0]], [lives, lives]);
  const still = { change: 0, snapshots: [first.snapshots[3], second.snapshots[0]] };
  assert.deepEqual(search([first, still, second]), [lives]);
  const shown = { snapshot: second.snapshots[3], saw: 2 };
  assert.deepEqual(search([first, second, shown])[0], { ...lives, plus: 1 });
});

Deno.test("inlay find prints every form of a score as entries for game.json", async () => {
  const dir = folderFor(FIVE_FORMS);
  const keys = [50, 150, 250].flatMap((frame) => ["--key", `SPACE@${frame}-${frame + 5}`]);
  const find = (...args) => inlayIn(dir, "find", "game.bas", ...keys, ...args);
  const { stdout } = await find("--saw", "135@140", "--saw", "270@240", "--saw", "405@340");
  const entries = JSON.parse(stdout).map((entry) => JSON.stringify(entry));
  const expected = [
    { variable: "n" },
    { address: "0x9000", bytes: 6, format: "digits", order: "high-first" },
    { address: "0x9010", bytes: 6, format: "text", order: "high-first" },
    { address: "0x9020", bytes: 3, format: "bcd", order: "low-first" },
    { address: "0x9030", bytes: 2, order: "high-first" },
    { variable: "q", times: 27, plus: -135 },
  ].map((entry) => JSON.stringify(entry));
  assert.equal(entries[0], expected[0]);
  for (const entry of expected) assert.ok(entries.includes(entry), entry);

  const none = await find("--saw", "98761@140");
  assert.deepEqual([none.code, none.stdout], [0, "[]\n"]);
  assert.match(none.stderr, /nothing fits/);
  const wrong = await find("--saw", "ten@140");
  assert.deepEqual([wrong.code, /--saw takes N@FRAME/.test(wrong.stderr)], [2, true]);
});

Deno.test("inlay find finds lives from the frames at which they fell", async () => {
  const dir = folderFor(
    '10 men=5:x=9\n20 IF INKEY$="" THEN x=x XOR 1:GOTO 20\n30 men=men-1:GOTO 20',
  );
  const { stdout } = await inlayIn(dir, "find", ".", "--key", "A@100-105", "--fell", "130");
  assert.deepEqual(JSON.parse(stdout)[0], { variable: "men" });
});

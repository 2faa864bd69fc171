import assert from "node:assert/strict";
import fc from "fast-check";
import { encode } from "@msgpack/msgpack";
import { InputError } from "../../emu/errors.ts";
import { runFrames } from "../../emu/headless.ts";
import { formatLink, readLink, resumeLinkOf, sectionIn } from "../../player/links/link.ts";
import { encodeNumbers, numberDecoder } from "../../player/links/number_coder.ts";
import { unpack } from "../../player/links/packing.ts";
import { decodeReplay, encodeReplay, replayOf } from "../../player/links/replay.ts";
import { newRound } from "../../player/new_round.ts";
import { fingerprintOf } from "../../player/run/fingerprint.ts";
import { Run } from "../../player/run/run.ts";
import { NOTHING_STORED } from "../../player/store/stored_game.ts";
import { startRun } from "../../site/folder/scene.ts";
import { emptyPage } from "../support/empty_page.ts";
import { fuzzOptions } from "../support/fuzz.ts";
import { ownGame, playAtRandom, SLUGS } from "../support/random_play.ts";
import { memoryStore, published } from "../support/tab.ts";
import { toBase64Url } from "../../player/links/base64.ts";
import { deflateSync } from "fflate";

const voltMaze = await ownGame("volt-maze");
const linkTo = (run) =>
  formatLink({
    type: "replay",
    program: { edition: "abc123", engineRevision: 1 },
    packedReplay: encodeReplay(replayOf(run)),
  });
const pack = (bytes) => toBase64Url(deflateSync(bytes));

async function watch(fragment, cartridge) {
  const replay = decodeReplay((await readLink(fragment)).packedReplay);
  const run = new Run(cartridge, replay.opening, replay.journal);
  runFrames(run, replay.frames);
  return run;
}

const withoutGaps = (value) => JSON.parse(JSON.stringify(value));

Deno.test("a link of each kind comes back whole, ends on a digit, and is noticed if cut short", async () => {
  const program = { edition: "abc123", engineRevision: 1, edit: { form: "edit", packed: "ends_" } };
  const settings = { firstLevel: 4, seed: 77 };
  for (
    const kind of [
      { type: "course", program, settings, scoreToBeat: 450, day: "2027-01-02", seed: 3 },
      { type: "situation", program, settings, name: "storm" },
      { type: "replay", program, packedReplay: "AB_", takenOverAtFrame: 0 },
      { type: "match", program, settings, id: "x1", packedReplay: "AB_" },
    ]
  ) {
    const link = formatLink(kind, "é & <b> é");
    assert.deepEqual([withoutGaps(await readLink(link)), sectionIn(link)], [kind, "é & <b> é"]);
    assert.match(link, /\d$/);
    await assert.rejects(readLink(link.slice(0, -6)), /cut short/);
  }
  assert.deepEqual([(await readLink("#levels")).type, sectionIn("#levels")], ["own", "levels"]);
});

Deno.test("a link of version 1 names the first edition, and a chat's own field is ignored", async () => {
  assert.equal(formatLink(await readLink("#v=1&s.seed=5&fbclid=x")), "#v=2&s.seed=5&e=first&r=1");
  for (const field of ["seed=5", "day=2027-01-01", "beat=5", "try=storm"]) {
    assert.equal(formatLink(await readLink(`#v=1&${field}`)), `#v=2&${field}&e=first&r=1`);
  }
});

Deno.test("the end of the sentence that a link was written in is no part of it", async () => {
  for (const link of ["#v=2&s.seed=5&e=abc123&r=1", "#day=2027-01-02", "#try=storm", "#levels"]) {
    for (const end of [".", "!", "?", ",", ").", "%22", "%E2%80%9D", "..."]) {
      assert.deepEqual(await readLink(link + end), await readLink(link), link + end);
      assert.equal(sectionIn(link + end), sectionIn(link));
    }
  }
});

for (const slug of SLUGS) {
  Deno.test(`ten minutes of ${slug} at two random taps a second take about 2,000 characters, and replay exactly`, async () => {
    const run = startRun(await ownGame(slug), { seed: 4_000_000_000, kept: { best: 300 } });
    playAtRandom(run, 600 * 50, { tapsPerSecond: 2 });
    const fragment = linkTo(run);
    assert.ok(fragment.length < 2050, `${fragment.length} characters`);
    assert.deepEqual((await watch(fragment, run.cartridge)).machine.save(), run.machine.save());
  });
}

Deno.test("a replay carries a setting changed in play, and keys held together", async () => {
  const run = playAtRandom(startRun(voltMaze, { seed: 1 }), 50);
  run.setKey("E", true);
  run.setKey("P", true);
  run.changeSetting("firstLevel", 4);
  playAtRandom(run, 1500);
  const watched = await watch(linkTo(run), run.cartridge);
  assert.equal(watched.read("firstLevel"), 4);
  assert.deepEqual(watched.machine.save(), run.machine.save());
  assert.equal(fingerprintOf(watched), fingerprintOf(run));
});

Deno.test("any numbers come back from the coder", () => {
  const number = fc.oneof(
    fc.nat(3),
    fc.nat(),
    fc.maxSafeNat().map((value) => Math.floor(value / 2)),
  );
  fc.assert(
    fc.property(fc.array(number, { size: "large" }), (numbers) => {
      const read = numberDecoder(
        encodeNumbers((code) => numbers.forEach((each) => code("n", each))),
      );
      assert.deepEqual(numbers.map(() => read("n")), numbers);
    }),
    fuzzOptions(100),
  );
});

Deno.test("a link that unpacks to a great size is refused", async () => {
  await assert.rejects(unpack(pack(new Uint8Array(30e6))), /too large/);
});

Deno.test("any mangled link gives a message or something that plays", async () => {
  using _page = emptyPage();
  const game = published(voltMaze);
  const whole = linkTo(playAtRandom(startRun(voltMaze, { seed: 1 }), 300));
  const damaged = fc.tuple(fc.nat(whole.length), fc.nat(6), fc.string())
    .map(([at, cut, text]) => whole.slice(0, at) + text + whole.slice(at + cut));
  const numbers = fc.array(fc.integer({ min: -3, max: 9 }));
  const names = fc.array(fc.constantFrom("E", "NOPE", "set seed", "set constructor", "__proto__"));
  const forged = fc.tuple(
    fc.dictionary(fc.constantFrom("best", "x"), fc.nat()),
    names,
    numbers,
    numbers,
    numbers,
  )
    .map(([kept, ...lists]) =>
      `#v=1&replay=${pack(encode([1, {}, kept, 40, false, 0, 0, ...lists]))}`
    );
  await fc.assert(
    fc.asyncProperty(
      fc.oneof(damaged, forged, fc.string().map((text) => `#v=1&${text}`)),
      async (fragment) => {
        let run;
        try {
          ({ run } = await newRound(memoryStore(), game, await readLink(fragment), NOTHING_STORED));
        } catch (error) {
          return assert.ok(error instanceof InputError, error.stack);
        }
        runFrames(run, 40);
        assert.equal(run.frame, 40);
      },
    ),
    fuzzOptions(300),
  );
});

Deno.test("links with the same settings in another order resume the same round", async () => {
  const resumed = async (fragment) => resumeLinkOf(await readLink(fragment));
  assert.equal(await resumed("#s.seed=7&s.level=3"), await resumed("#s.level=3&s.seed=7"));
  assert.notEqual(await resumed("#s.seed=7&s.level=3"), await resumed("#s.level=7&s.seed=3"));
});

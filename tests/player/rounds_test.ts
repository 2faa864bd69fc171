import assert from "node:assert/strict";
import { packEdit, settingsBeside, withSource } from "../../player/links/edits.ts";
import { readLink } from "../../player/links/link.ts";
import { challengeLink, replayLink } from "../../player/links/round_links.ts";
import { shareTextOf } from "../../player/links/share.ts";
import { courseOn, dayBefore, streakOf, today } from "../../player/run/daily.ts";
import { fingerprintOf } from "../../player/run/fingerprint.ts";
import { readGame } from "../../player/store/stored_game.ts";
import { ownGame } from "../support/random_play.ts";
import { memoryStore, published, Tab } from "../support/tab.ts";
import {
  finish,
  listing,
  NEW,
  OLD,
  open,
  records,
  restart,
  rewind,
  score,
  title,
} from "./tally.ts";

Deno.test("a round ends on its last screen, deaf to keys, and Play again is fresh", async () => {
  const store = memoryStore();
  const tab = score(await open(store), 3);
  await finish(tab);
  const screen = fingerprintOf(tab.run);
  assert.deepEqual(tab.tap("P").round.result.value, {
    outcome: "Stopped at 3",
    won: false,
    score: 3,
  });
  assert.equal(fingerprintOf(tab.run), screen);
  assert.equal(shareTextOf(tab.round), "I scored 3 in Tally. Can you beat that?");
  await restart(tab);
  assert.deepEqual([tab.round.score, tab.run.read("best"), tab.notice], [0, 3, undefined]);
  assert.equal((await open(store)).round.isTouched, false);
});

Deno.test("a high score is kept however its round began, and help marks that round alone", async () => {
  const store = memoryStore();
  const tab = score(await open(store), 3);
  await rewind(tab);
  await finish(tab);
  await finish(score(await restart(tab), 4));
  await finish(score(await open(store, "#v=1&s.seed=9&beat=1"), 5));
  await finish(score(await open(store, "#try=a"), 2));
  assert.equal((await open(store)).run.read("best"), 10);
  assert.deepEqual(
    (await records(store)).map(({ score, marks }) => [score, ...marks]),
    [[10, "settings"], [5], [4], [2, "rewind"]],
  );
});

Deno.test("rewinding from a result leaves its record, and each record's replay plays", async () => {
  const store = memoryStore();
  const tab = score(await open(store), 2);
  await finish(tab);
  tab.round.rewind.back(15);
  tab.session.continueFromRewind();
  assert.equal(tab.wait(60).round.phase.value, "playing", "one tap goes back past the ending");
  await finish(score(tab, 4));
  const kept = await records(store);
  assert.deepEqual(kept.map(({ marks }) => marks), [["rewind"], []]);
  for (const { replay } of kept) {
    assert.ok(await (await Tab.open(store, NEW, replay)).round.playback.check());
  }
});

Deno.test("an edited listing keeps no score, and travels as a short difference", async () => {
  const store = memoryStore();
  const edit = await packEdit(listing("OLD"), listing("MINE"));
  assert.ok(edit.packed.length < 70, edit.packed);
  const link = {
    type: "course",
    settings: {},
    program: { ...(await open(store)).round.program, edit },
  };
  const tab = score(await open(store, link, NEW), 3);
  await tab.session.saveNow();
  assert.equal((await open(store, link, NEW)).round.score, 3);
  await finish(tab);
  assert.deepEqual([title(tab), await records(store)], ["MINE", []]);
  assert.equal((await open(store)).run.read("best"), 0);
});

Deno.test("a value that an edit gives a setting is its default, and wins", async () => {
  const folder = await ownGame("most-dangerous-game");
  const game = published(folder);
  const source = folder.source.replace(/^(turns:\s+DB )\d+/m, "$142");
  const edited = await withSource(game, source);
  assert.equal(edited.game.settings.turns.default, 42);
  assert.deepEqual(settingsBeside(edited, game, { turns: 9, computer: 1 }), { computer: 1 });
});

Deno.test("a round goes on with its edition, and the next has the newest", async () => {
  const store = memoryStore();
  await score(await open(store), 2).session.saveNow();
  const tab = await open(store, "", NEW);
  assert.deepEqual([title(tab), score(tab, 1).round.score], ["OLD", 3]);
  await finish(tab);
  const replay = replayLink(tab.round);
  assert.equal(title(await restart(tab)), "NEW");
  assert.ok(await (await Tab.open(memoryStore(), NEW, replay)).round.playback.check());
});

Deno.test("while a game is being written, a saved round does not hide a change", async () => {
  const store = memoryStore();
  await score(await open(store), 2).session.saveNow();
  const tab = new Tab(store, NEW);
  tab.session.resumesEarlierEditions = false;
  await tab.session.insert(NEW);
  assert.equal(title(tab.wait(20)), "NEW");
});

Deno.test("a challenge plays its own edition and defaults, again and again", async () => {
  const sender = score(await open(memoryStore()), 2);
  for (
    const link of [challengeLink(sender.round), `#v=1&s.seed=${sender.run.read("drawn")}&beat=2`]
  ) {
    const rival = score(await open(memoryStore(), link, NEW), 2);
    assert.equal(fingerprintOf(rival.run), fingerprintOf(sender.run));
    await finish(rival);
    assert.equal(fingerprintOf(score(await restart(rival), 2).run), fingerprintOf(sender.run));
  }
});

Deno.test("a link that cannot play exactly says so, and waits", async () => {
  for (
    const [link, mismatch] of [["e=abcdef&r=1", "edition"], [`e=${NEW.edition}&r=9`, "engine"]]
  ) {
    const tab = await Tab.open(memoryStore(), NEW, `#v=2&s.seed=5&${link}`);
    assert.equal(tab.round.mismatch.value, mismatch);
    assert.deepEqual([tab.paused, tab.run.frame], [true, 0]);
  }
});

Deno.test("a challenge names the course that was played, not a later setting", async () => {
  const store = memoryStore();
  const tab = score(await open(store), 1);
  await tab.session.changeSetting("step", 7);
  const course = { seed: tab.run.read("drawn") };
  assert.deepEqual(challengeLink(score(tab, 1).round).settings, course);
  await tab.session.saveNow();
  assert.deepEqual(challengeLink((await open(store)).round).settings, course);
  await finish(tab);
  assert.equal((await open(store)).run.read("step"), 7, "settings are remembered");
});

Deno.test("putting a setting back does not take the mark off a round", async () => {
  const tab = score(await open(memoryStore()), 1);
  for (const step of [9, 1]) await tab.session.changeSetting("step", step);
  assert.equal(tab.round.marks.join(), "settings");
});

Deno.test("a link's game never turns into the user's own, whatever is done in it", async () => {
  const store = memoryStore();
  await score(await open(store), 5).session.saveNow();
  const tab = await open(store, replayLink(score(await open(memoryStore()), 1).round));
  await tab.session.takeOver();
  await finish(tab);
  await score(await restart(tab), 1).follow("#s.step=3");
  await score(await restart(tab, {}), 1).session.saveNow();
  assert.equal((await open(store)).round.score, 5);
});

Deno.test("trying situations during a challenge leads back to the challenge", async () => {
  const tab = score(await open(memoryStore(), "#s.seed=9&beat=50"), 4);
  for (const situation of ["a", "b"]) {
    await tab.session.trySituation(situation);
    score(tab.wait(20), 1);
  }
  await tab.session.goBack();
  assert.deepEqual([tab.round.kind.scoreToBeat, tab.round.score], [50, 4]);
  await tab.session.goBack();
  assert.equal(tab.round.kind.type, "own");
});

Deno.test("Play again after an old edition's link drops a setting that the newest refuses", async () => {
  const tab = score(
    await open(memoryStore(), `#v=2&s.step=50&s.seed=4&e=${OLD.edition}&r=1`, NEW),
    1,
  );
  await finish(tab);
  await restart(tab);
  assert.deepEqual([title(tab), tab.run.read("step"), tab.run.read("seed")], ["NEW", 2, 4]);
});

Deno.test("today is the player's own date, east and west of Greenwich", () => {
  const todayAt = (utc, hoursEast) =>
    today(Object.assign(new Date(utc), { getTimezoneOffset: () => -60 * hoursEast }));
  assert.equal(todayAt("2027-03-01T14:59Z", 9), "2027-03-01");
  assert.equal(todayAt("2027-03-01T15:00Z", 9), "2027-03-02");
  assert.equal(todayAt("2027-03-01T07:59Z", -8), "2027-02-28");
});

Deno.test("today's course is one for everyone, and days in a row make a streak", async () => {
  const [store, day] = [memoryStore(), today()];
  const tab = score(await open(store, `#day=${day}`), 3);
  assert.equal(
    score(await open(memoryStore(), `#day=${day}`), 1).run.read("drawn"),
    tab.run.read("drawn"),
  );
  await finish(tab);
  await finish(score(await open(store, "#day=2020-01-01"), 1));
  assert.deepEqual((await readGame(store, "tally")).results.days, { [day]: 3 });
  assert.equal((await readLink((await records(store))[0].course)).day, day);
  const days = { "2027-03-01": 0, "2027-02-28": 5, "2027-02-26": 5 };
  assert.deepEqual(["01", "02", "03"].map((date) => streakOf(days, `2027-03-${date}`)), [2, 2, 0]);
  const seeds = new Set();
  for (let date = day, left = 30; left--; date = dayBefore(date)) {
    seeds.add(courseOn(date, "tally", OLD.game).seed);
  }
  assert.ok(seeds.size > 22 && !seeds.has(0));
});

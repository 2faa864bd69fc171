import assert from "node:assert/strict";
import { bestLine } from "../../player/best_line.ts";
import { formatLink, readLink } from "../../player/links/link.ts";
import { today } from "../../player/run/daily.ts";
import { reopen } from "../../player/store/reopen.ts";
import { challengeLink, dayOf, replayLink } from "../../player/links/round_links.ts";
import { reasonOf } from "../../player/notices.ts";
import { exportEverything, importEverything } from "../../player/store/backup.ts";
import { DATABASE_KEYS, LOCAL_KEYS } from "../../player/store/keys.ts";
import { readPreferences } from "../../player/store/preferences.ts";
import { saveSlot } from "../../player/store/slots.ts";
import { memoryStore, Tab } from "../support/tab.ts";
import { finish, NEW, OLD, open, otherSaves, records, restart, score, title } from "./tally.ts";

Deno.test("loading a slot again and again keeps the game from before", async () => {
  const [store, slot] = [memoryStore(), DATABASE_KEYS.slot("tally", 1)];
  const tab = score(await open(store), 1);
  await saveSlot(store, slot, tab.round);
  const { key } = score(tab, 2);
  for (let load = 0; load < 30; load++) await tab.session.load(slot);
  await tab.session.load(key);
  assert.deepEqual([tab.round.score, tab.round.marks], [3, []]);
});

Deno.test("a tab follows a game that went on in another, and can undo that", async () => {
  const store = memoryStore();
  const first = score(await open(store), 1);
  await first.session.saveNow();
  await score(await open(store), 7).session.saveNow();
  await score(first, 1).session.saveNow();
  assert.equal((await open(store)).round.score, 8);
  await first.session.followOtherTabs();
  assert.deepEqual([first.round.score, first.paused], [8, true]);
  await first.notice.action.run();
  assert.equal((await open(store)).round.score, 2);
  assert.deepEqual((await otherSaves(first)).at(0).content.score, 8);
});

Deno.test("Play again in an old tab offers back the game that another tab left", async () => {
  const store = memoryStore();
  const tab = score(await open(store), 1);
  await finish(tab);
  await score(await open(store), 8).session.saveNow();
  await (await restart(tab)).notice.action.run();
  assert.equal(tab.round.score, 8);
});

Deno.test("an earlier game comes back at its last moment, which only its recent inputs hold", async () => {
  const store = memoryStore();
  const before = score(await open(store), 1);
  await before.session.saveNow();
  await score(before, 3).session.saveRecentInputs();
  const tab = await restart(await Tab.open(store, OLD));
  await tab.session.load((await otherSaves(tab))[0].key);
  assert.deepEqual([tab.round.score, tab.round.marks], [4, []]);
});

Deno.test("new settings and a written slot can each be undone", async () => {
  const store = memoryStore();
  const tab = score(await open(store), 2);
  const slot = DATABASE_KEYS.slot("tally", 1);
  await saveSlot(store, slot, tab.round);
  await (await saveSlot(store, slot, score(tab, 1).round))();
  await restart(tab, { step: 9 });
  await tab.notice.action.run();
  assert.equal(tab.round.score, 3);
  await tab.session.load(slot);
  assert.deepEqual([tab.round.score, tab.round.marks], [2, ["slot"]]);
});

Deno.test("a replay that is taken over, or saved in a slot, stays the viewer's", async () => {
  const [store, slot] = [memoryStore(), DATABASE_KEYS.slot("tally", 1)];
  const tab = await open(store, replayLink(score(await open(memoryStore()), 5).round));
  await saveSlot(store, slot, tab.until(({ round }) => round.score === 2).round);
  await tab.until(({ round }) => round.score === 3).session.takeOver();
  assert.equal((await restart(score(tab, 4))).round.score, 3);
  await tab.session.load(slot);
  await score(tab.wait(20), 6).session.saveNow();
  const reloaded = await open(store, tab.round.kind);
  assert.deepEqual([reloaded.round.phase.value, reloaded.round.score], ["playing", 8]);
});

Deno.test("an import brings its game, scores and options past a new device's first taps", async () => {
  const [there, here] = [memoryStore(), memoryStore()];
  await finish(score(await open(there), 9));
  await score(await open(there), 4).session.saveNow();
  there.local.write(LOCAL_KEYS.preferences, { leftHanded: true, keyMaps: { a: { KeyX: "P" } } });
  here.local.write(LOCAL_KEYS.preferences, {
    ...readPreferences(() => {}),
    muted: true,
    keyMaps: { b: {} },
  });
  const tab = score(await open(here), 1);
  await tab.session.saveNow();
  for (let times = 0; times < 2; times++) {
    await importEverything(here, await exportEverything(there));
  }
  await tab.session.noteImport();
  assert.deepEqual([tab.round.score, tab.run.read("best")], [4, 9]);
  const { muted, leftHanded, keyMaps } = readPreferences(here.local.read);
  assert.deepEqual([muted, leftHanded, Object.keys(keyMaps)], [true, true, ["a", "b"]]);
  assert.deepEqual(
    (await otherSaves(tab)).map(({ content }) => content.score),
    [1],
  );

  await score(tab, 3).session.saveNow();
  await importEverything(here, await exportEverything(there));
  assert.equal((await open(here)).round.score, 7, "an old export does not put a game back");
});

Deno.test("an old export does not take the place of a finished round's record", async () => {
  const store = memoryStore();
  const tab = score(await open(store), 2);
  await tab.session.saveNow();
  const file = await exportEverything(store);
  await finish(score(tab, 7));
  await importEverything(store, file);
  assert.equal(
    (await open(store)).round.isTouched,
    false,
    "the round does not come back by itself",
  );
  assert.deepEqual((await records(store)).map(({ score }) => score), [9, 2]);
});

Deno.test("imported settings and scores reach an untouched round, and outlast Play again", async () => {
  const [there, idle, busy] = [memoryStore(), memoryStore(), memoryStore()];
  await finish(score(await restart(await open(there), { step: 3 }), 3));
  const tabs = [await open(idle), score(await open(busy), 1)];
  for (const { session } of tabs) {
    await importEverything(session.store, await exportEverything(there));
    await session.noteImport();
  }
  assert.deepEqual(["step", "best"].map((name) => tabs[0].run.read(name)), [3, 9]);
  await finish(tabs[1]);
  assert.equal(bestLine(tabs[1].session).text, "Best 9");
  await restart(tabs[1]);
  assert.equal((await open(busy)).run.read("step"), 3);
});

Deno.test("no number of tries or restarts pushes out a challenge in progress", async () => {
  const store = memoryStore();
  const tab = score(await open(store, "#s.seed=9&beat=50"), 4);
  for (let times = 0; times < 12; times++) await tab.session.trySituation("b");
  await tab.follow("#s.seed=8&beat=1");
  for (let times = 0; times < 12; times++) await restart(score(tab.wait(20), 1));
  assert.equal((await open(store, "#s.seed=9&beat=50")).round.score, 4);
});

Deno.test("with storage full, play goes on and the cause has a name", async () => {
  const store = Object.assign(memoryStore(), { isFull: true });
  const tab = score(await open(store), 2);
  await tab.session.saveNow();
  assert.equal(tab.session.isSaving.value, false);
  assert.match(await saveSlot(store, "slot1/tally", tab.round).catch(reasonOf), /storage is full/);
  assert.equal((await restart(tab, { step: 3 })).run.read("step"), 3);
  store.isFull = false;
  await score(tab, 1).session.saveNow();
  assert.deepEqual([tab.session.isSaving.value, (await open(store)).round.score], [true, 3]);
});

Deno.test("a recovery shows its progress, and a failure names its cause", async () => {
  const store = memoryStore();
  const first = score(await open(store), 2).wait(3000);
  await first.session.saveNow();
  const { key } = first;
  const change = (edit) =>
    store.database.change(key, (save) => ({ [key]: { ...save, ...edit(save) } }));
  await change(({ state }) => ({ state: { ...state, parts: {} } }));
  const tab = new Tab(store, OLD);
  const shares = [];
  tab.session.recovery.subscribe((recovery) => recovery && shares.push(recovery.share));
  await tab.session.insert(OLD);
  assert.deepEqual([tab.round.score, shares.length], [2, 100]);

  await change(() => ({ engineRevision: 0, fingerprint: 1 }));
  assert.match((await open(store)).notice.text, /other timing/);
  assert.equal((await otherSaves(await open(store)))[0].key, key);
});

Deno.test("a save is waited for, even when its recent inputs are refused", async () => {
  const store = memoryStore();
  const tab = score(await open(store), 2);
  const { change } = store.database;
  store.database.change = (...all) =>
    new Promise((go) => setTimeout(go)).then(() => change(...all));
  store.local.write = (key) => assert.ok(!key.startsWith("recent/"));
  tab.session.saveNow();
  await tab.session.saveNow();
  assert.equal((await store.database.read(tab.key)).score, 2);
});

Deno.test("Undo after Back to the defaults puts back the settings that are remembered too", async () => {
  const store = memoryStore();
  const tab = score(await restart(await open(store), { step: 4 }), 1);
  await (await restart(tab, {})).notice.action.run();
  await finish(tab);
  assert.equal((await open(store)).run.read("step"), 4);
});

Deno.test("recent inputs that localStorage kept from long ago never win", async () => {
  const store = memoryStore();
  const tab = score(await open(store), 1);
  tab.session.saveRecentInputs();
  const stale = store.local.keys().map((key) => [key, store.local.read(key)]);
  const kill = () => stale.forEach(([key, value]) => store.local.write(key, value));
  await score(tab, 4).session.saveNow();
  kill();
  assert.equal((await open(store)).round.score, 5);
  await finish(tab);
  kill();
  const { round, run, notice } = await open(store);
  assert.deepEqual([round.isTouched, run.read("best"), notice], [false, 5, undefined]);
});

Deno.test("a round that is slow to open does not overtake one that was asked for after it", async () => {
  const tab = await open(memoryStore());
  const { promise: slowLink, resolve } = Promise.withResolvers();
  const slow = tab.session.insert(OLD, slowLink);
  await tab.follow("#try=a");
  resolve(await readLink("#s.seed=9&beat=1"));
  await slow;
  assert.equal(tab.round.kind.type, "situation");
});

Deno.test("a machine state or recent inputs that do not give their own screen are not used", async () => {
  const store = memoryStore();
  const tab = score(await open(store), 1);
  const earlier = tab.run.save();
  await score(tab, 2).session.saveNow();
  const { key } = tab;
  await store.database.change(key, (save) => ({ [key]: { ...save, state: earlier } }));
  assert.equal((await reopen(store, OLD, key)).score, 3);

  await score(tab, 1).session.saveNow();
  score(tab, 2).session.saveRecentInputs();
  const { recent } = store.local.read(store.local.keys()[0]);
  assert.equal((await reopen(store, OLD, key, recent)).score, 6);
  recent.journal.events.length = 6;
  assert.equal((await reopen(store, OLD, key, recent)).score, 4);
});

Deno.test("a link that is newer than the site asks for the update before it plays anything", async () => {
  const link = challengeLink(score(await open(memoryStore(), "", NEW), 1).round);
  for (const fragment of [formatLink(link), "#v=9&s.seed=1"]) {
    const tab = new Tab(memoryStore(), OLD);
    const asked = new Promise((done) => tab.updateSite = () => (done(), new Promise(() => {})));
    tab.follow(fragment);
    await asked;
    assert.equal(tab.round, undefined);
  }
});

Deno.test("a stand-in for a link's edition is marked all round, and gives way to the real one", async () => {
  const sender = score(await open(memoryStore(), "", NEW), 1);
  const [store, link] = [memoryStore(), { ...challengeLink(sender.round), day: today() }];
  await score(await open(store, link), 3).session.saveNow();
  const resumed = await open(store, link);
  assert.deepEqual([resumed.round.score, resumed.round.mismatch.value], [3, "edition"]);
  assert.equal(dayOf(resumed.round), undefined);

  const updated = await open(store, link, NEW);
  assert.deepEqual([title(updated), updated.round.mismatch.value], ["NEW", undefined]);
  assert.deepEqual((await otherSaves(updated)).map(({ content }) => content.score), [3]);
});

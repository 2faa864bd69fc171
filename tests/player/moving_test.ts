/** Things that come from elsewhere: an import, an earlier release, or a game's earlier name. */

import assert from "node:assert/strict";
import { exportEverything, importEverything } from "../../player/store/backup.ts";
import { packBackup } from "../../player/store/backup_file.ts";
import { DATABASE_KEYS, LOCAL_KEYS } from "../../player/store/keys.ts";
import { bringBack } from "../../player/store/set_aside.ts";
import { saveSlot } from "../../player/store/slots.ts";
import { readGame } from "../../player/store/stored_game.ts";
import { memoryStore } from "../support/tab.ts";
import { finish, OLD, open, otherSaves, records, restart, score } from "./tally.ts";

const carry = async (from, to) => importEverything(to, await exportEverything(from));
const put = (store, items) => store.database.change([], () => items);

Deno.test("an imported game outlasts any number of restarts, before and after", async () => {
  const [there, here] = [memoryStore(), memoryStore()];
  await score(await open(there), 4).session.saveNow();
  let tab = await open(here);
  for (let times = 0; times < 11; times++) await restart(score(tab, 1));
  await score(tab, 5).session.saveNow();
  await carry(there, here);
  tab = await open(here);
  for (let times = 0; times < 11; times++) await restart(score(tab, 1));
  const scores = (await otherSaves(tab)).map(({ content }) => content.score);
  assert.deepEqual(scores, [...Array(10).fill(1), 4]);
});

Deno.test("settings are imported whole, and those that make way can be brought back", async () => {
  const [there, here] = [memoryStore(), memoryStore()];
  await restart(await open(there), { step: 8 });
  await restart(await open(here), { seed: 3 });
  for (let times = 0; times < 2; times++) await carry(there, here);
  const tab = await open(here);
  assert.deepEqual(tab.run.settings, { seed: 3 });
  const rows = await otherSaves(tab);
  assert.deepEqual(rows.map(({ label }) => label), ["Other settings"]);
  await bringBack(here, rows[0].key);
  assert.deepEqual((await open(here)).run.settings, { step: 8 });
  assert.equal((await otherSaves(tab)).length, 1);
});

Deno.test("when both devices have an edited listing, the editor has both", async () => {
  const [there, here, key] = [memoryStore(), memoryStore(), DATABASE_KEYS.draft("tally")];
  await put(there, { [key]: { version: 1, savedAt: 9, text: "theirs", earlier: ["old"] } });
  await put(here, { [key]: { version: 1, savedAt: 1, text: "ours", earlier: [] } });
  await carry(there, here);
  const { text, earlier } = await here.database.read(key);
  assert.deepEqual([text, earlier], ["ours", ["theirs", "old"]]);
});

Deno.test("a game that is carried back and forth stays one game, with one record", async () => {
  const stores = [memoryStore(), memoryStore()];
  for (let trip = 0; trip < 4; trip++) {
    await score(await open(stores[trip % 2]), 1).session.saveNow();
    await carry(stores[trip % 2], stores[1 - trip % 2]);
  }
  for (const store of stores) {
    const tab = await open(store);
    assert.deepEqual([tab.round.score, await otherSaves(tab)], [4, []]);
    assert.deepEqual((await records(store)).map(({ score }) => score), [4]);
  }
});

Deno.test("an export whose lists are damaged is refused, and changes nothing", async () => {
  const store = memoryStore();
  const large = { "slot1/tally": {}, "results/tally": { version: 1, records: [null] } };
  await assert.rejects(importEverything(store, await packBackup({ small: {}, large })), /damaged/);
  assert.deepEqual(await store.database.keys(), []);
});

Deno.test("saves, slots, scores and stars follow a game to its new name, at home or by import", async () => {
  const [store, elsewhere] = [memoryStore(), memoryStore()];
  await finish(score(await open(store), 6));
  const before = score(await restart(await open(store), { step: 2 }), 1);
  await saveSlot(store, DATABASE_KEYS.slot("tally", 1), before.round);
  await before.session.saveNow();
  score(before, 1).session.saveRecentInputs();
  store.local.write(LOCAL_KEYS.favourites, { tally: 1 });
  await carry(store, elsewhere);

  const renamed = { ...OLD, id: "count", formerIds: ["tally"] };
  for (const each of [store, elsewhere]) {
    const tab = await open(each, "", renamed);
    assert.deepEqual([tab.round.score, tab.run.read("best")], [4, 6]);
    await tab.session.load(DATABASE_KEYS.slot("count", 1));
    assert.equal(tab.round.score, 2);
    assert.deepEqual((await readGame(each, "count")).settings.values, { step: 2 });
    assert.deepEqual(each.local.read(LOCAL_KEYS.favourites), { count: 1 });
    assert.deepEqual((await each.database.keys()).filter((key) => key.endsWith("/tally")), []);
  }
  const seeds = [OLD, renamed].map(async (game) =>
    (await open(memoryStore(), "#day=2027-01-02", game)).run.settings.seed
  );
  assert.equal(await seeds[0], await seeds[1], "a link to a day's course is the same course");
});

/** A round's save and its tail, as the second release wrote them. */
async function asRelease2(tab, id) {
  await tab.session.saveNow();
  const { marks: _, engineRevision, ...save } = await tab.session.store.database.read(tab.key);
  const old = { ...save, version: 2, id, revision: engineRevision, assisted: false };
  const { state: __, program: ___, game: ____, ...progress } = old;
  return { save: old, tail: { ...progress, follows: [], from: 0 } };
}

Deno.test("what the second release stored is moved in whole, and its stale tails lose", async () => {
  const tab = score(await open(memoryStore()), 1);
  const [early, late] = [await asRelease2(tab, "a"), await asRelease2(score(tab, 2), "b")];
  const record = { round: "round/done/tally", at: 5, score: 4, outcome: "Stopped at 4" };
  const store = memoryStore();
  await put(store, {
    "round/x/tally": late.save,
    "records/tally": { version: 1, rounds: [{ ...record, assisted: true, eased: false }] },
  });
  store.local.write("tail/round/x/tally", early.tail);
  store.local.write("tail/round/done/tally", { ...early.tail, from: 9, savedAt: 1e15 });
  store.local.write("kept/tally", { best: 9 });
  store.local.write("settings/tally", { step: 3 });
  store.local.write("days/tally", { "2027-01-01": 2 });

  for (const isFull of [true, false, false]) {
    const { round, run, notice, session } = await open(Object.assign(store, { isFull }));
    assert.deepEqual([round.score, run.read("best"), notice], [3, 9, undefined]);
    const { results, settings } = session.stored.value;
    assert.deepEqual([settings.values, results.days], [{ step: 3 }, { "2027-01-01": 2 }]);
    assert.deepEqual(results.records.map(({ marks }) => marks), [["helped"]]);
    assert.equal(store.local.keys().length, isFull ? 5 : 0);
  }
});

Deno.test("settings that were chosen under the first release are remembered", async () => {
  const { save } = await asRelease2(
    score(await restart(await open(memoryStore()), { step: 3 }), 1),
  );
  const store = memoryStore();
  await put(store, {
    "resume/tally": { ...save, version: 1, guest: false, link: "#v=1&s.step=3" },
  });
  await finish(await open(store));
  assert.equal((await open(store)).run.read("step"), 3);
});

import assert from "node:assert/strict";
import { bestLine } from "../../player/best_line.ts";
import { progressIn } from "../../player/home/progress.ts";
import { challengeLink, replayLink } from "../../player/links/round_links.ts";
import { msUntilTomorrow, today } from "../../player/run/daily.ts";
import { withRecords } from "../../player/store/records.ts";
import { NOTHING_STORED, readGame } from "../../player/store/stored_game.ts";
import { memoryStore } from "../support/tab.ts";
import { finish, open, records, score } from "./tally.ts";

const home = async (store) => progressIn(await readGame(store, "tally"), "best", today());
const card = ({ session }) => bestLine(session).text;

/** The replay of a friend whose best is 12, and who has scored 7. */
async function friendsReplay() {
  const store = memoryStore();
  await finish(score(await open(store), 12));
  const friend = score(await open(store), 7);
  await finish(friend);
  return replayLink(friend.round);
}

Deno.test("the end of a friend's replay, taken over, is in Records with its marks and sets no best", async () => {
  const store = memoryStore();
  const tab = await open(store, await friendsReplay());
  await tab.until(({ round }) => round.playback.isOver).session.takeOver();
  await tab.wait(5).session.saveNow();
  assert.deepEqual([tab.round.result.value.score, card(tab)], [7, "Sets no best"]);
  assert.deepEqual((await records(store)).map(({ marks }) => marks), [["replay", "head start"]]);
  assert.deepEqual([(await home(store)).best, challengeLink(tab.round)], [0, undefined]);
});

Deno.test("a replay that is taken over before any point shows, and sets, the viewer's own best", async () => {
  const store = memoryStore();
  const tab = await open(store, await friendsReplay());
  await tab.session.takeOver();
  assert.equal(tab.run.read("best"), 0);
  await finish(score(tab, 2));
  assert.deepEqual([card(tab), (await home(store)).best], ["New best!", 2]);
  assert.deepEqual(tab.round.marks, ["replay"]);
});

Deno.test("a situation that begins with points says so from its start, even after a reload", async () => {
  const store = memoryStore();
  const tab = await open(store, "#try=b");
  assert.ok(tab.round.marks.includes("head start"));
  await score(tab, 1).session.saveNow();
  await finish(await open(store, "#try=b"));
  assert.deepEqual((await records(store)).map(({ score, best }) => [score, best]), [[
    12,
    undefined,
  ]]);
  assert.equal((await open(store)).run.read("best"), 0);
});

Deno.test("a POKE stops a round's score from counting, but not what it had earned", async () => {
  const store = memoryStore();
  const tab = score(await open(store), 2);
  tab.run.poke(0x8001, 99);
  await finish(tab.wait(20));
  assert.deepEqual([tab.round.score, card(tab)], [99, "Best 2 · Sets no best"]);
});

Deno.test("a resumed game shows a best that was set since it was left, and its replay is exact", async () => {
  const store = memoryStore();
  await score(await open(store), 2).session.saveNow();
  await finish(score(await open(store, "#s.seed=9&beat=1"), 6));
  const tab = await open(store);
  assert.deepEqual([tab.round.score, tab.run.read("best")], [2, 6]);
  const viewer = await open(memoryStore(), replayLink(score(tab, 1).round));
  assert.ok(await viewer.round.playback.check());
});

Deno.test("the card says New best only of a score that has been stored", async () => {
  const tab = score(await open(Object.assign(memoryStore(), { isFull: true })), 2);
  await finish(tab);
  assert.match(card(tab), /^Not kept/);
});

Deno.test("scores that set no best never push a best out of the records", () => {
  const borrowed = Array.from({ length: 120 }, (_, at) => ({ id: `${at}`, at: at + 1, score: 99 }));
  const own = { id: "own", at: 0, score: 1, best: 1 };
  assert.ok(withRecords(NOTHING_STORED.results, [own, ...borrowed]).records.includes(own));
});

Deno.test("the home page knows a half-played course, and when the day ends", async () => {
  const store = memoryStore();
  await score(await open(store, `#day=${today()}`), 2).session.saveNow();
  const { todaysLink, todaysScore, continueLink } = await home(store);
  assert.deepEqual([todaysScore, continueLink], [undefined, undefined]);
  assert.equal((await open(store, todaysLink)).round.score, 2);
  assert.equal(msUntilTomorrow(new Date(2027, 0, 31, 23, 59, 30)), 30_000);
});

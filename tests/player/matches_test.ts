import assert from "node:assert/strict";
import { progressIn } from "../../player/home/progress.ts";
import { formatLink } from "../../player/links/link.ts";
import { LONGEST_REPLAY_FRAMES } from "../../player/links/replay.ts";
import { linkToShare } from "../../player/links/round_links.ts";
import { replayIn } from "../../player/replayed_round.ts";
import { fingerprintOf } from "../../player/run/fingerprint.ts";
import { listSaves } from "../../player/store/slots.ts";
import { readGame } from "../../player/store/stored_game.ts";
import { END, NEW, OLD as DUEL, PASS, SCORE } from "../simulation/duel.ts";
import { ownGame } from "../support/random_play.ts";
import { memoryStore, published, Tab } from "../support/tab.ts";

const press = (tab, ...keys) => keys.reduce((_, key) => tab.wait(10).tap(key).wait(10), tab);
const receive = async (store, link, game = DUEL) => (await Tab.open(store, game, link)).watchTurn();
const home = async (store) => progressIn(await readGame(store, "duel"), "best", "2027-01-01");
const rows = async (store) => (await listSaves(store, DUEL)).slice(3).map(({ label }) => label);

async function send(tab) {
  await tab.until(({ round }) => round.isFrozen.value).session.saveNow();
  return linkToShare(tab.round);
}

/** Two friends who have had a turn each. The first is about to play again. */
async function begun() {
  const stores = [memoryStore(), memoryStore()];
  const first = press((await Tab.open(stores[0], DUEL)).wait(10), SCORE, PASS);
  await first.session.sendTurn();
  const links = [await send(first)];
  links.push(await send(press(await receive(stores[1], links[0]), SCORE, PASS)));
  return { stores, links, tab: await receive(stores[0], links[1]) };
}

Deno.test("two friends play Most Dangerous Game by message to its end", async () => {
  const game = published(await ownGame("most-dangerous-game"));
  const stores = [memoryStore(), memoryStore()];
  const side = ({ run }) => run.cue?.side;
  const passTurn = (tab) => {
    const mine = side(tab.until(side));
    while (side(tab) === mine) tab.wait(400).tap("0");
    return tab;
  };
  let tab = passTurn(await Tab.open(stores[0], game, "#s.turns=2"));
  assert.ok(tab.round.canSendTurn);
  await tab.session.sendTurn();
  tab.wait(40).round.rewind.back(20);
  tab.session.continueFromRewind();
  assert.equal(tab.round.phase.value, "playing", "rewinding takes a sent turn back");
  await tab.session.sendTurn();
  let link = await send(tab);
  for (let turn = 1; !tab.round.result.value; turn++) {
    assert.equal(tab.round.phase.value, "waiting");
    const [sent, opened] = [tab, link];
    tab = await Tab.open(stores[turn % 2], game, link);
    assert.notEqual(side(tab), side(sent), "it opens on the sender's turn");
    await tab.watchTurn();
    assert.equal(fingerprintOf(tab.run), fingerprintOf(sent.run));
    link = await send(passTurn(tab));
    const again = await Tab.open(stores[turn % 2], game, opened);
    assert.equal(again.round.phase.value, tab.round.phase.value);
  }
  const last = await receive(memoryStore(), link, game);
  assert.deepEqual(last.wait(3).round.result.value, tab.round.result.value);
});

Deno.test("a match is one row in Saves, and both friends' home pages go on with its latest turn", async () => {
  let { stores, tab } = await begun();
  for (let turn = 1; turn < 7; turn++) {
    tab = await receive(stores[turn % 2], await send(press(tab, SCORE, PASS)));
  }
  for (const store of stores) {
    assert.deepEqual(await rows(store), ["Game by message"]);
    const { round } = await Tab.open(store, DUEL, (await home(store)).continueLink);
    assert.equal(round.score, 8);
    assert.equal(round.phase.value, store === stores[0] ? "playing" : "waiting");
  }
});

Deno.test("the last move of a match outlasts a reload, is recorded once, and asks to be sent", async () => {
  const { stores: [mine, theirs], links, tab } = await begun();
  await send(press(tab, END));
  for (const link of [links[1], linkToShare(tab.round)]) {
    const { round, session } = await Tab.open(mine, DUEL, link);
    assert.deepEqual([round.result.value, round.hasResultToSend], [tab.round.result.value, true]);
    await session.saveNow(true);
  }
  const friend = (await receive(theirs, linkToShare(tab.round))).wait(3);
  await friend.session.saveNow();
  assert.deepEqual([friend.round.phase.value, friend.round.hasResultToSend], ["over", false]);
  for (const store of [mine, theirs]) {
    assert.equal((await readGame(store, "duel")).results.records.length, 1);
    assert.equal((await home(store)).continueLink, undefined);
  }
});

Deno.test("an earlier link of a match does not put it back, and one that differs loses nothing", async () => {
  const { stores, links } = await begun();
  assert.equal((await Tab.open(stores[0], DUEL, links[0])).round.score, 2);
  const other = await send(press(await receive(memoryStore(), links[0]), SCORE, SCORE, PASS));
  const tab = await Tab.open(stores[0], DUEL, other);
  assert.match(tab.notice.text, /went another way/);
  assert.equal((await tab.watchTurn()).round.score, 3);
  assert.equal((await rows(stores[0])).length, 2);
});

Deno.test("Play again after a match starts another, whose first turn can be sent", async () => {
  const { stores, tab } = await begun();
  const before = await send(press(tab, END));
  await tab.session.restart();
  assert.equal(press(tab.wait(10), SCORE, PASS).round.phase.value, "waiting");
  const link = await send(tab);
  assert.notEqual(link.id, before.id);
  assert.equal((await receive(stores[1], link)).round.score, 1);
});

Deno.test("time spent thinking is no part of a match, and one of over two hours is still sent", async () => {
  const { stores, tab } = await begun();
  const { frame } = tab.run;
  const link = await send(press(tab.wait(20_000), SCORE, PASS));
  assert.ok(replayIn(link).frames < frame + 1000);
  assert.equal((await receive(stores[1], link)).round.mismatch.value, undefined);

  tab.run.frame = LONGEST_REPLAY_FRAMES + 1;
  assert.equal(replayIn(linkToShare(tab.round)).frames, LONGEST_REPLAY_FRAMES + 1);
  tab.run.frame = 1e7;
  assert.equal(linkToShare(tab.round), undefined, "what cannot be sent is never a blank game");
});

Deno.test("links of a match that have no id, as the second release made them, are one match", async () => {
  const { links } = await begun();
  const store = memoryStore();
  for (const link of links) await receive(store, formatLink(link).replace(/&match=\w+/, ""));
  assert.deepEqual(await rows(store), ["Game by message"]);
});

Deno.test("a turn that comes back on another edition says so, and keeps the game sent", async () => {
  const [mine, friends] = [memoryStore(), memoryStore()];
  const first = press((await Tab.open(mine, NEW)).wait(10), SCORE, PASS);
  await first.session.sendTurn();
  const onStaleSite = await receive(friends, await send(first), DUEL);
  assert.equal(onStaleSite.round.mismatch.value, "edition");
  const reply = await send(press(onStaleSite, SCORE, PASS));

  const tab = await Tab.open(mine, NEW, reply);
  assert.match(tab.told.text, /another edition.*kept under Saves/);
  await tab.watchTurn();
  assert.equal(fingerprintOf(tab.run), fingerprintOf(onStaleSite.run));
  await tab.session.saveNow();
  const { saved } = (await readGame(mine, "duel")).rounds;
  assert.deepEqual(saved.map(({ aside }) => aside), [undefined, "displaced"]);
});

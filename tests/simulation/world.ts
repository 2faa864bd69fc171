/** One player with two devices, a friend with one, and everything that they can do. */

import assert from "node:assert/strict";
import { formatLink } from "../../player/links/link.ts";
import { challengeLink, replayLink, turnLink } from "../../player/links/round_links.ts";
import { today } from "../../player/run/daily.ts";
import { exportEverything, importEverything } from "../../player/store/backup.ts";
import { DATABASE_KEYS } from "../../player/store/keys.ts";
import { timeStamp } from "../../player/store/store.ts";
import { removeRow, saveSlot } from "../../player/store/slots.ts";
import { Device } from "./device.ts";
import { END, NEW, OLD, PASS, SCORE } from "./duel.ts";
import * as rules from "./rules.ts";

const pick = (items, number) => items[number % items.length];

export class World {
  site = OLD;
  /** The links that have been sent, each with what its sender played. */
  chat = [];
  earned = { me: new Set(), friend: new Set() };
  devices = ["me", "me", "friend"].map((player) =>
    Object.assign(new Device(this, player), { promises: new rules.Promises() })
  );

  /** `number` chooses among whatever the action has to choose from. */
  async step({ device: which, tab: index, action, number }) {
    const device = this.devices[which];
    if (!device.tabs[index]) await device.open(index);
    // A tab catches up as the user comes back to it, unless two are on the screen side by side.
    const isSideBySide = number % 7 === 6;
    if (!isSideBySide) await device.tabs[index].session.followOtherTabs();
    const tab = device.tabs[index].wait(1);
    const { round } = tab;
    const before = await rules.savesOn(device);

    const sent = await ACTIONS[action]({ world: this, device, index, tab, round, number });

    const after = device.tabs[index];
    if (after && !UNSAVED_ACTIONS.includes(action)) await this.save(device, after);
    const saves = await rules.savesOn(device);
    for (const { key, playing, isLeft } of saves) {
      const wasLeft = before.find((each) => each.key === key)?.isLeft;
      if (isLeft && !wasLeft && action !== "import") device.promises.noteLeft(playing);
    }
    await rules.checkNothingIsLost(device, saves);
    await rules.checkBest(device, this.earned[device.player]);
    if (!after) return;
    assert.doesNotMatch(after.told?.text ?? "", /could not be opened: (?!its game by message)/);
    if (!isSideBySide) rules.checkBestShown(after, device.promises.best, after.round !== round);
    rules.checkLinkIsFaithful(after, sent);
  }

  async save(device, tab) {
    await tab.session.saveNow();
    if (tab.round.isTouched) device.promises.keep(rules.playingOf(tab.run));
  }

  press(device, tab, key, times = 1) {
    for (; times > 0 && tab.round.phase.value === "playing"; times--) {
      tab.wait(10).tap(key).wait(10);
      if (rules.isOwnWork(tab.round)) this.earned[device.player].add(tab.round.score);
    }
  }

  send({ run }, link) {
    if (!link) return;
    const [edition, drawn] = [run.cartridge.edition, run.read("drawn")];
    this.chat.push({ link: formatLink(link), edition, drawn, playing: rules.playingOf(run) });
  }
}

/** After these, the last seconds of play are in localStorage alone, and nothing is promised yet. */
const UNSAVED_ACTIONS = ["play on"];

export const ACTIONS = {
  play: ({ world, device, tab, number }) => world.press(device, tab, SCORE, 1 + number % 4),
  "play on": ({ world, device, tab }) => {
    world.press(device, tab, SCORE);
    tab.session.saveRecentInputs();
  },
  finish: ({ world, device, tab }) => world.press(device, tab, END),
  restart: async ({ tab }) => void await tab.session.restart(),
  "restart many times": async ({ world, device, tab }) => {
    for (let times = 0; times < 11; times++) {
      world.press(device, tab, PASS);
      const playing = rules.playingOf(tab.run);
      await tab.session.restart();
      device.promises.noteLeft(playing);
    }
  },
  "choose settings": async ({ device, tab, round, number }) => {
    const settings = pick([{}, { step: 3 }, { seed: 9 }, { step: 2, seed: 5 }], number);
    const notice = await tab.session.restart(settings);
    const isUndone = notice?.action && number % 3 === 0;
    const { settings: before } = device.promises;
    if (isUndone) await notice.action.run();
    if (round.kind.type === "own") device.promises.settings = isUndone ? before : settings;
  },
  rewind: ({ device, tab, round, number }) => {
    const before = rules.playingOf(tab.run);
    if (!round.rewind?.back(20 + number % 60)) return;
    const { isFinished } = round;
    tab.session.continueFromRewind();
    if (!isFinished) device.promises.release(before, rules.playingOf(tab.run));
  },
  "save a slot": async ({ device, tab, round, number }) => {
    if (round.result.value || round.playback) return;
    const key = DATABASE_KEYS.slot("duel", 1 + number % 2);
    // The page says that it has saved over what the slot held.
    const old = (await rules.savesOn(device)).find((each) =>
      each.key === DATABASE_KEYS.previous(key)
    );
    if (old) device.promises.release(old.playing);
    await saveSlot(tab.session.store, key, round);
    device.promises.keep(rules.playingOf(tab.run));
  },
  load: async ({ device, tab, number }) => {
    const saves = (await rules.savesOn(device)).filter(({ key }) => key !== tab.key);
    if (saves.length > 0) await tab.session.load(pick(saves, number).key);
  },
  remove: async ({ device, tab, number }) => {
    const saves = (await rules.savesOn(device)).filter(({ key, round }) =>
      round && key !== tab.key
    );
    if (saves.length === 0) return;
    const { key, playing } = pick(saves, number);
    const undo = await removeRow(tab.session.store, "duel", key);
    if (number % 2) await undo();
    else device.promises.release(playing);
  },
  try: async ({ tab, number }) =>
    void await tab.session.trySituation(pick(["fresh", "ahead"], number)),
  "go back": async ({ tab }) => void await tab.session.goBack(),
  "play today's course": async ({ device, index }) =>
    void await device.open(index, `#day=${today()}`),
  "send a challenge": ({ world, tab, round }) => {
    if (!round.playback) world.send(tab, challengeLink(round));
  },
  "send a replay": ({ world, tab, round }) => {
    if (!round.playback) world.send(tab, replayLink(round));
  },
  "send a turn": async ({ world, device, tab, round }) => {
    world.press(device, tab, PASS);
    if (round.canSendTurn) await tab.session.sendTurn();
    if (!round.playback) world.send(tab, turnLink(round));
  },
  "open a link": async ({ world, device, index, number }) => {
    // The latest links are the likeliest to be opened.
    const sent = world.chat.at(pick([-1, -1, -1, -2, -3], number));
    if (!sent) return;
    const tab = await device.open(index, sent.link);
    assert.ok(!device.isOnline || !tab.round.mismatch.value, "with a connection, a link is exact");
    if (tab.round.kind.type === "match" && tab.round.playback) await tab.watchTurn();
    return sent;
  },
  "take over": async ({ tab, round, number }) => {
    if (!round.playback) return;
    await round.playback.seek(Math.floor(round.playback.replay.frames * pick([1, 0.5, 0], number)));
    await tab.session.takeOver();
  },
  "edit the listing": async ({ device }) => {
    const [key, savedAt] = [DATABASE_KEYS.draft("duel"), timeStamp()];
    await device.store.database.change(key, ({ text, earlier = [] } = {}) => ({
      [key]: { version: 1, savedAt, text: `${savedAt}`, earlier: text ? [text, ...earlier] : [] },
    }));
    device.promises.drafts.add(`${savedAt}`);
  },
  import: async ({ world, device, tab }) => {
    const other = world.devices.find((each) => each !== device && each.player === device.player);
    if (!other) return;
    await tab.session.saveNow();
    await importEverything(tab.session.store, await exportEverything(other.store));
    device.promises.takeIn(other.promises);
    await tab.session.noteImport();
  },
  reload: async ({ device, index, tab, round, number }) => {
    const isSaved = round.isTouched && number % 7 !== 6;
    const playing = rules.playingOf(tab.run);
    const { run, round: reopened } = await device.open(index, device.addressOf(index));
    if (!isSaved) return;
    device.promises.keep(playing);
    const goesOn = !round.result.value || round.kind.type === "match";
    if (goesOn && !round.mismatch.value) assert.equal(rules.playingOf(run), playing);
    if (goesOn && !round.mismatch.value) {
      assert.deepEqual(reopened.result.value, round.result.value);
    }
  },
  flush: ({ device }) => device.flush(),
  kill: async ({ device, index, number }) => {
    device.kill((number % 12) / 11);
    await device.open(index);
  },
  "publish a new edition": ({ world }) => void (world.site = NEW),
  "update the site": async ({ world, device, index }) => {
    if (!device.isOnline) return;
    device.site = world.site;
    await device.open(index, device.addressOf(index));
  },
  "lose or regain the connection": ({ device }) => void (device.isOnline = !device.isOnline),
};

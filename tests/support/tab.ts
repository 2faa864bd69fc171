/** A session with no browser: a store in memory, and a user's verbs for one tab. */

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { NO_OUTPUTS } from "../../emu/headless.ts";
import { formatLink, readLink } from "../../player/links/link.ts";
import { dismiss, notice, notify } from "../../player/notices.ts";
import { Session } from "../../player/session.ts";
import { digest, Output } from "../../site/build/output.ts";
import { publishEditions } from "../../site/build/publish_editions.ts";
import { tempDir } from "./temp_dir.ts";

export function memoryStore() {
  const [local, database] = [new Map(), new Map()];
  const write = (map, key, value, copy) => {
    if (store.isFull && value !== undefined) throw new DOMException("", "QuotaExceededError");
    if (value === undefined) map.delete(key);
    else map.set(key, copy(value));
  };
  const store = {
    isFull: false,
    local: {
      read: (key) => local.has(key) ? JSON.parse(local.get(key)) : undefined,
      write: (key, value) => write(local, key, value, JSON.stringify),
      keys: () => [...local.keys()],
    },
    database: {
      read: (key) => Promise.resolve(structuredClone(database.get(key))),
      change: (keys, decide) =>
        Promise.resolve().then(() => {
          const old = [keys].flat().map((key) => structuredClone(database.get(key)));
          const changes = Object.entries(decide(...old));
          // A transaction is all or none, so a refusal comes before any deletion.
          for (const [each, value] of changes.sort(([, a], [, b]) => !a - !b)) {
            write(database, each, value, structuredClone);
          }
        }),
      keys: () => Promise.resolve([...database.keys()]),
    },
  };
  return store;
}

const assets = tempDir();

/** A game folder as its page would have it, with its files at `file:` URLs. */
export function published(folder) {
  const output = new Output("/");
  output.addAsset = (name, content) => {
    const path = join(assets, `${digest(content)}-${name}`);
    writeFileSync(path, content);
    return pathToFileURL(path).href;
  };
  const { packed: _, ...page } = publishEditions(folder, output);
  return { ...page, media: folder.media, start: folder.start };
}

export class Tab {
  constructor(store, cartridge) {
    this.cartridge = cartridge;
    this.session = new Session(store, {
      show: (_round, paused) => (dismiss(), this.paused = paused),
      thumbnail: () => undefined,
      isSafeToSave: () => true,
      updateSite: () => Promise.resolve(this.updateSite?.()),
    });
    // As on the page, whatever the session has to say is shown.
    for (const verb of ["insert", "start", "restart", "load", "followOtherTabs", "changeSetting"]) {
      const act = this.session[verb].bind(this.session);
      this.session[verb] = (...given) =>
        act(...given).then((told) => (notify(told), this.told = told));
    }
    this.session.published = cartridge;
  }

  static async open(store, cartridge, link = "") {
    const tab = new Tab(store, cartridge);
    return await tab.follow(link);
  }

  /** Opens a fragment, or the link to a kind of round, in this tab. */
  async follow(link) {
    const fragment = typeof link === "string" ? link : formatLink(link);
    await this.session.insert(this.cartridge, readLink(fragment));
    return this;
  }

  /** The key of the round's save. */
  get key() {
    return `${this.session.autosaver?.id}/${this.run.cartridge.id}`;
  }

  /** Watches the friend's turn in a match, and waits for the player's own. */
  async watchTurn() {
    const { round } = this.until(({ round }) => round.isFrozen.value);
    await new Promise((done) => this.session.round.subscribe((now) => now !== round && done()));
    await this.session.saveNow();
    return this;
  }

  get round() {
    return this.session.round.value;
  }

  get run() {
    return this.round.run;
  }

  /** The last notice that any tab showed. */
  get notice() {
    return notice.value;
  }

  wait(frames) {
    for (; frames > 0 && !this.round.isFrozen.value; frames--) {
      this.run.runFrame(NO_OUTPUTS);
      this.session.noteFrame();
    }
    return this;
  }

  until(holds, mostFrames = 20_000) {
    while (!holds(this)) {
      if (mostFrames-- === 0) throw new Error(`never held: ${holds}`);
      this.wait(1);
    }
    return this;
  }

  /** As on the page, keys count only while the round is being played. */
  tap(...keys) {
    for (const key of keys) {
      for (const down of [true, false]) {
        if (this.round.phase.value === "playing") this.run.setKey(key, down);
        this.wait(down ? 4 : 16);
      }
    }
    return this;
  }
}

/** A browser with its two stores and its tabs, which can be killed at any moment. */

import { formatLink } from "../../player/links/link.ts";
import { turnLink } from "../../player/links/round_links.ts";
import { memoryStore, Tab } from "../support/tab.ts";
import { NEW, NEW_OFFLINE, OLD } from "./duel.ts";

const never = () => new Promise(() => {});

export class Device {
  store = memoryStore();
  /** The copy of the site that this device has cached. */
  site = OLD;
  isOnline = true;
  tabs = [];
  /** localStorage as it was after each write since it was last flushed. */
  #unflushed = [{}];

  constructor(world, player) {
    Object.assign(this, { world, player });
  }

  /** Opens a page at an address. A page that finds a newer site reloads into it. */
  async open(index, address = "") {
    this.close(index);
    const site = this.site === NEW && !this.isOnline ? NEW_OFFLINE : this.site;
    const tab = this.tabs[index] = new Tab(this.#storeFor(() => tab), site);
    const reloaded = new Promise((reload) => {
      tab.updateSite = () => {
        if (!this.isOnline || this.site === this.world.site) return;
        this.site = this.world.site;
        reload(true);
        return never();
      };
    });
    const opened = tab.follow(address).then(() => false);
    return await Promise.race([opened, reloaded]) ? this.open(index, address) : tab.wait(12);
  }

  addressOf(index) {
    const { round } = this.tabs[index];
    return formatLink(turnLink(round) ?? round.kind);
  }

  /** As a page dies, localStorage takes its last inputs, but IndexedDB finishes nothing. */
  close(index) {
    const tab = this.tabs[index];
    if (!tab) return;
    tab.isDying = true;
    if (tab.round) tab.session.saveNow();
    tab.isDead = true;
    this.tabs[index] = undefined;
  }

  flush() {
    this.#unflushed = this.#unflushed.slice(-1);
  }

  /** `share` of the writes that localStorage had not flushed survive. */
  kill(share) {
    for (const tab of this.tabs) if (tab) tab.isDead = tab.isDying = true;
    this.tabs = [];
    const { local } = this.store;
    const left = this.#unflushed[Math.floor(share * (this.#unflushed.length - 1))];
    for (const key of new Set([...local.keys(), ...Object.keys(left)])) local.write(key, left[key]);
    this.#unflushed = [left];
  }

  #storeFor(tab) {
    const { local, database } = this.store;
    const write = (key, value) => {
      if (tab().isDead) return;
      local.write(key, value);
      this.#unflushed.push(
        Object.fromEntries(local.keys().map((each) => [each, local.read(each)])),
      );
    };
    const change = (...given) => tab().isDying ? never() : database.change(...given);
    return { local: { ...local, write }, database: { ...database, change } };
  }
}

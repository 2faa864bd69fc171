/**
 * Signals that mirror the running player, for components to render. Frames and sound samples never
 * pass through here.
 */

import { batch, type Signal, signal } from "@preact/signals";
import type { Stop } from "../emu/machine.ts";
import type { Cue, Pad } from "./run/game.ts";
import { fillHint } from "./run/hints.ts";
import { LOCAL_KEYS } from "./store/keys.ts";
import { writeLocal } from "./store/local_store.ts";
import type { Pause, Player } from "./player.ts";
import { type Preferences, readPreferences, withChanges } from "./store/preferences.ts";

const manualFields = (): NodeListOf<HTMLElement> =>
  document.querySelectorAll(":is(.manual, .passages) [data-value]");

export class Status {
  readonly pauses = signal<readonly Pause[]>([]);
  readonly cue = signal<Cue | undefined>();
  readonly pad = signal<Pad | undefined>();
  readonly hint = signal("");
  /** Which page of the cue's section the game is showing, counted from 1. */
  readonly page = signal<number | undefined>();
  /** Counts the changes to the values that the manual's text quotes. */
  readonly manualChanges = signal(0);
  readonly score = signal(0);
  /** Whole seconds since the run began. */
  readonly seconds = signal(0);
  /** Whether any key has been pressed in this run. */
  readonly touched = signal(false);
  /** Why the built-in firmware stopped the program, if it did. */
  readonly stop = signal<Stop | undefined>();
  /** Whether the flash limiter has dimmed anything during this visit. */
  readonly hasDimmed = signal(false);
  readonly preferences: Signal<Preferences>;
  #manualFields = manualFields();

  constructor(readonly player: Player) {
    this.preferences = signal(player.preferences);
  }

  /** Call after teaching has changed the manual's markup. */
  noteManual(): void {
    this.#manualFields = manualFields();
    this.manualChanges.value++;
    this.update();
  }

  update(): void {
    const { run, pad, pauses } = this.player;
    batch(() => {
      if (String([...pauses]) !== String(this.pauses.value)) this.pauses.value = [...pauses];
      if (!run) return;
      const { score } = run.cartridge.game;
      this.cue.value = run.cue;
      this.pad.value = pad;
      const fill = (words = ""): string => fillHint(words, (name) => run.read(name));
      this.hint.value = fill(run.cue?.hint);
      for (const field of this.#manualFields) {
        const text = fill(field.dataset.value);
        if (field.textContent === text) continue;
        field.textContent = text;
        this.manualChanges.value++;
      }
      this.page.value = run.cue?.page ? run.read(run.cue.page) : undefined;
      this.score.value = score ? run.read(score.current) : 0;
      this.seconds.value = Math.floor(run.frame / run.machine.spec.framesPerSecond);
      this.touched.value = run.journal.events.length > 0;
      this.hasDimmed.value ||= this.player.display!.limiter.isDimming;
      const { stop } = run.machine;
      if (stop?.message !== this.stop.value?.message || stop?.line !== this.stop.value?.line) {
        this.stop.value = stop;
      }
    });
  }

  /** Stores changes to the preferences, and picks up any from other tabs or an import. */
  setPreferences(changes: Partial<Preferences>): void {
    let preferences = withChanges(readPreferences(), changes);
    try {
      writeLocal(LOCAL_KEYS.preferences, preferences);
    } catch {
      // The preferences still apply for this visit. The next save of the game tells the user that
      // storage is failing.
      preferences = withChanges(this.player.preferences, changes);
    }
    this.preferences.value = this.player.preferences = preferences;
  }
}

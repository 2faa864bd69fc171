/**
 * The library holds the user's own files. This class lists, stores and starts them for one page.
 * The other files in this folder open files, change discs and manage ROMs on its behalf.
 */

import { computed, signal } from "@preact/signals";
import { loadCore } from "../../emu/load.ts";
import type { MachineId, Media } from "../../emu/machine.ts";
import { MACHINE_IDS, MACHINES } from "../../emu/machines.ts";
import type { Host } from "../host.ts";
import { readLink } from "../links/link.ts";
import { showPlayer } from "../manual.ts";
import { type Notice, notify, reasonOf } from "../notices.ts";
import type { Game } from "../run/game.ts";
import { plainGame } from "../run/plain_game.ts";
import { OWN_GAME } from "../run/round_kind.ts";
import type { Cartridge } from "../run/run.ts";
import type { Store } from "../store/store.ts";
import type { Taught } from "../teach/taught.ts";
import { readLastPlayed, writeLastPlayed } from "./last_played.ts";
import { withProgramChosen } from "./choose_program.ts";
import { joinedPads, padChoices } from "./pads.ts";
import {
  deleteEntry,
  type Entry,
  type EntryContent,
  readContent,
  readEntries,
  readTaught,
  writeEntry,
  writeTaught,
} from "./stored_entries.ts";
import { keepDiscOverRestarts } from "./disc_after_restart.ts";

/** The machine that a first visit to `play/` shows. */
export const FIRST_MACHINE: MachineId = "cpc";

export function bareMachine(machine: MachineId): Pick<Cartridge, "id" | "game"> {
  const { spec } = MACHINES[machine];
  return { id: `bare/${machine}`, game: plainGame(spec, spec.name) };
}

export function faultIn(name: string, error: unknown): Notice {
  return { text: `${name}: ${reasonOf(error).replace(/\.$/, "")}.`, tone: "bad" };
}

/**
 * Applies what the user declared in the Teach panel. The code that checks game.json loads on
 * demand.
 */
async function gameFrom({ game, media }: Cartridge, taught: Taught): Promise<Game> {
  return (await import("../teach/taught_game.ts")).taughtGame(game, media!, taught);
}

type Texts = Omit<EntryContent, "media">;

export class Library {
  /** Every entry, with the most recently played first. */
  readonly entries = signal<readonly Entry[]>([]);
  readonly playing = computed(() => this.find(this.host.session.cartridge.value?.id));
  /** The file that this page played last. */
  readonly remembered = computed(() => this.find(this.#rememberedId.value));
  /** The readme of the file that is playing. */
  readonly readme = computed(() => this.#playingTexts?.readme);
  /** What has been declared about the playing file, in the Teach panel or by the score search. */
  readonly taught = computed(() => this.#playingTexts?.taught);
  /** Resolves once the page has resumed what it ran last. */
  ready = Promise.resolve();

  readonly #rememberedId = signal<string | undefined>();
  /** The readme and declarations of each file that this page has played, by id. */
  readonly #texts = signal<Record<string, Texts | undefined>>({});
  /** The files that could not be stored, by id. They are kept in memory until the page closes. */
  readonly #unstored = new Map<string, EntryContent>();

  /**
   * On a game's page, `home` is that game. Files opened there must be for its machine, and use its
   * pad.
   */
  constructor(readonly host: Host, readonly home?: Cartridge) {}

  get #store(): Store {
    return this.host.session.store;
  }

  get #playingTexts(): Texts | undefined {
    return this.playing.value && this.#texts.value[this.playing.value.id];
  }

  #setTexts(id: string, texts: Texts): void {
    this.#texts.value = { ...this.#texts.value, [id]: { ...this.#texts.value[id], ...texts } };
  }

  /** Resumes what the page ran last time, unless the user has just chosen something else. */
  resume(wanted = true): Promise<void> {
    this.host.afterImport.add(() => this.#reload());
    keepDiscOverRestarts(this.host.session.round);
    return this.ready = this.#resume(wanted);
  }

  async #resume(wanted: boolean): Promise<void> {
    const { home } = this;
    const [{ file, machine, resting }] = await Promise.all([
      readLastPlayed(this.#store, home),
      this.#reload(),
    ]);
    this.#rememberedId.value = file;
    const entry = this.remembered.value;
    // If the page was opened by a link to a round, the user wants the page's own game.
    const isLinked = (await readLink(location.hash).catch(() => OWN_GAME)).type !== "own";
    if (home && (!entry || !wanted || resting || isLinked)) return;
    const fault = entry && await this.tryPlaying(entry);
    if (!home && !this.playing.value) {
      await this.#insertBare(MACHINE_IDS.find((id) => id === machine) ?? FIRST_MACHINE);
    }
    if (fault) notify(fault);
    else if (home && this.playing.value) {
      const action = { label: "Back to ours", run: () => this.goHome() };
      notify({ text: "This is your own copy.", action, brief: true });
    }
  }

  async #reload(): Promise<void> {
    const stored = (await readEntries(this.#store)).filter(({ id }) => this.isStored(id));
    this.entries.value = [...this.entries.value.filter(({ id }) => !this.isStored(id)), ...stored];
  }

  find(id: string | undefined): Entry | undefined {
    return this.entries.value.find((entry) => entry.id === id);
  }

  isStored(id: string): boolean {
    return !this.#unstored.has(id);
  }

  async contentOf(entry: Entry): Promise<EntryContent> {
    return this.#unstored.get(entry.id) ?? await readContent(this.#store, entry);
  }

  /**
   * Plays an entry. If `start` names a program on its disc, a new round begins with that program.
   */
  async play(entry: Entry, start?: string): Promise<void> {
    const isAnother = start !== undefined && start !== entry.start;
    const withoutFoundPad = isAnother && entry.isPadFound && { pad: undefined, ownPad: undefined };
    const chosen = await withProgramChosen({
      ...entry,
      ...withoutFoundPad,
      start: start ?? entry.start,
    });
    if (!chosen) return;
    const fault = await this.tryPlaying(chosen, !!start);
    if (fault) notify(fault);
    showPlayer(this.host.player);
  }

  async playBare(machine: MachineId): Promise<void> {
    await this.ready;
    await writeLastPlayed(this.#store, this.home, { machine });
    await this.#insertBare(machine);
  }

  /** Goes back to the page's own game. */
  async goHome(): Promise<void> {
    const file = this.#rememberedId.value;
    await writeLastPlayed(this.#store, this.home, { file, resting: true });
    await this.#insert(this.home!);
    showPlayer(this.host.player);
  }

  /**
   * Stores a file and then shows it, so that a reload always resumes what was on the screen. If it
   * will not start, this stores nothing and resolves to a notice that says why.
   */
  async tryPlaying(
    entry: Entry,
    afresh = false,
    given?: EntryContent,
  ): Promise<Notice | undefined> {
    const { id, name, machine, kind, start, discs, options } = entry;
    try {
      const { media: bytes, readme } = given ?? await this.contentOf(entry);
      const taught = this.home
        ? undefined
        : given?.taught ?? await readTaught(this.#store, entry).catch(() => undefined);
      const media = { kind, bytes, start, discs, options };
      const cartridge = await this.#cartridgeFor(id, name, machine, media);
      if (taught) cartridge.game = await gameFrom(cartridge, taught);
      const store = async (): Promise<void> => {
        const played = { ...entry, savedAt: Date.now() };
        await Promise.all([
          this.#write(played, given),
          writeLastPlayed(this.#store, this.home, { file: id }),
        ]);
        this.#rememberedId.value = id;
        this.#setTexts(id, { readme, taught });
        this.#list(played);
      };
      notify(await this.host.session.insertFile(cartridge, afresh, store));
      this.#fitPad();
    } catch (error) {
      // The program that was chosen last time may have gone from the disc.
      const isStale = !afresh && start !== undefined && start === this.find(id)?.start;
      return isStale
        ? await this.tryPlaying({ ...entry, start: undefined }, true, given)
        : faultIn(name, error);
    }
  }

  /**
   * Replaces the playing file's declarations. If they are invalid, this throws and changes nothing.
   */
  async teach(taught: Taught): Promise<void> {
    const { session } = this.host;
    const entry = this.playing.value!;
    const game = await gameFrom(session.cartridge.value!, taught);
    const unstored = this.#unstored.get(entry.id);
    if (unstored) unstored.taught = taught;
    else await writeTaught(this.#store, entry, taught);
    if (this.playing.value?.id !== entry.id) return;
    this.#setTexts(entry.id, { taught });
    await session.redeclare({ game });
  }

  /** Adds or updates an entry. A new entry must be `given` its content. */
  saveEntry(entry: Entry, given?: EntryContent): Promise<void> {
    this.#list(entry);
    return this.#write(entry, given);
  }

  #list(entry: Entry): void {
    const others = this.entries.value.filter(({ id }) => id !== entry.id);
    this.entries.value = [entry, ...others].sort((a, b) => b.savedAt - a.savedAt);
    if (entry.id === this.playing.value?.id) this.#fitPad();
  }

  async #write(entry: Entry, given = this.#unstored.get(entry.id)): Promise<void> {
    try {
      await writeEntry(this.#store, entry, given);
      this.#unstored.delete(entry.id);
    } catch {
      if (given) this.#unstored.set(entry.id, given);
    }
  }

  /** Removes an entry, with its saves, its changed discs and its saved tape. */
  async removeEntry(entry: Entry): Promise<void> {
    if (!this.#unstored.delete(entry.id)) await deleteEntry(this.#store, entry);
    this.entries.value = this.entries.value.filter(({ id }) => id !== entry.id);
  }

  async #cartridgeFor(
    id: string,
    name: string,
    machine: MachineId,
    media?: Media,
  ): Promise<Cartridge> {
    const { spec, blankDisc } = MACHINES[machine];
    const plain = plainGame(spec, name);
    const ours = this.home?.game;
    const game = ours ? { ...plain, input: ours.input, pads: joinedPads(ours) } : plain;
    const [start, disc] = await Promise.all([
      loadCore(machine),
      media?.kind === "disc" ? undefined : blankDisc?.(),
      // The round will need this module, so it loads beside the core.
      blankDisc && import("./discs.ts"),
    ]);
    return { id, game, media, disc, start };
  }

  async #insertBare(machine: MachineId): Promise<void> {
    const { id, game } = bareMachine(machine);
    const cartridge = await this.#cartridgeFor(id, game.title, machine);
    // boot.ts may have started this machine already. The user may be typing on it, so it is swapped
    // without losing any keys.
    const isRunning = this.host.session.cartridge.value?.id === id;
    const insert = (): Promise<void> => this.#insert(cartridge);
    await (isRunning ? this.host.player.swapMachine(insert) : insert());
  }

  async #insert(cartridge: Cartridge): Promise<void> {
    notify(await this.host.session.insert(cartridge));
    this.#fitPad();
  }

  #fitPad(): void {
    const { player, status } = this.host;
    const entry = this.playing.value;
    const choices = entry && !this.home
      ? padChoices(MACHINES[entry.machine].spec, entry.ownPad)
      : [];
    const pad = choices.find(({ id }) => id === entry?.pad)?.pad;
    if (pad === player.chosenPad) return;
    player.input.releaseAll();
    player.chosenPad = pad;
    status.update();
  }
}

import { batch, signal } from "@preact/signals-core";
import { resumeLinkOf } from "./links/link.ts";
import { newRound } from "./new_round.ts";
import { type Notice, reasonOf } from "./notices.ts";
import { inspectorFor, type Values } from "./run/game.ts";
import { changedSettings } from "./run/settings.ts";
import type { Round } from "./run/round.ts";
import { kindAfterRestart, OWN_GAME, type RoundKind, situationToTry } from "./run/round_kind.ts";
import type { Cartridge } from "./run/run.ts";
import { Autosaver } from "./store/autosaver.ts";
import { DATABASE_KEYS, uniqueName } from "./store/keys.ts";
import { openGame } from "./store/open_game.ts";
import { bestName, bestOf } from "./store/records.ts";
import type { OnProgress } from "./store/reopen.ts";
import { currentRound } from "./store/round_list.ts";
import type { OpenedRound } from "./store/resume.ts";
import { setAside } from "./store/set_aside.ts";
import type { Store } from "./store/store.ts";
import { changeGame, NOTHING_STORED, readGame, type StoredGame } from "./store/stored_game.ts";

/** The session's view of the page. Tests supply one that needs no browser. */
export interface Stage {
  show(round: Round, paused: boolean): void;
  thumbnail(): string | undefined;
  /**
   * False while the machine has crashed or is being rewound. Saving then would overwrite a good
   * save with a bad one.
   */
  isSafeToSave(): boolean;
  /** Reloads the page if the site has a newer build, and resolves only if it has none. */
  updateSite(): Promise<unknown>;
}

/** Resolves to a notice that the caller should show the user, if there is one. */
export type MaybeNotice = Promise<Notice | undefined>;

type Opener = (stored: StoredGame, onProgress: OnProgress) => Promise<OpenedRound | undefined>;

/** Decides which round is being played. It needs no DOM, and shows nothing itself. */
export class Session {
  /**
   * The inserted game in its newest edition, without any edit from a link or choice of firmware.
   */
  readonly cartridge = signal<Cartridge | undefined>();
  readonly round = signal<Round | undefined>();
  /** The stored data of the inserted game, as of the last read or write. */
  readonly stored = signal(NOTHING_STORED);
  /** The settings of this round that differ from the game's defaults. */
  readonly settings = signal<Values>({});
  /** False while storage is denied or full. */
  readonly isSaving = signal(true);
  /** Set while a save is being rebuilt by replaying its inputs. `share` is the fraction done. */
  readonly recovery = signal<{ share: number; cancel(): void } | undefined>();
  /** What the user was playing before they tried a situation. */
  kindBeforeSituation: RoundKind = OWN_GAME;
  /** The page's own game, even while the user's copy of the original runs in its place. */
  published: Cartridge | undefined;
  /** False under `inlay dev`, where a saved round must not hide a change to the program. */
  resumesEarlierEditions = true;
  autosaver: Autosaver | undefined;

  /**
   * Identifies the latest unfinished request to open a round. An earlier request that finishes late
   * sees that this has changed, and drops its round.
   */
  #request: object | undefined;
  #opened: OpenedRound | undefined;

  constructor(readonly store: Store, readonly stage: Stage) {}

  /**
   * Resumes the saved round for a link, or starts a new round. If the link will not open, this
   * opens the user's own game and resolves to a notice. Throws if the machine refuses the
   * cartridge's media.
   */
  insert(cartridge: Cartridge, link: RoundKind | Promise<RoundKind> = OWN_GAME): MaybeNotice {
    return this.#open(cartridge, async (stored, onProgress) => {
      const open = (kind: RoundKind) => this.#resumeOrStart(cartridge, kind, stored, onProgress);
      let kind: RoundKind | undefined;
      try {
        const opened = await open(kind = await link);
        // The mismatch may only mean that this device has an old copy of the site cached.
        const mismatch = opened.round.mismatch.peek();
        if (mismatch === "edition" || mismatch === "engine") await this.stage.updateSite();
        return opened;
      } catch (error) {
        if (kind?.type === "own") throw error;
        await this.stage.updateSite();
        const text = `This link could not be opened: ${
          reasonOf(error)
        }. Here is the ordinary game.`;
        return { ...await open(OWN_GAME), notice: { text, tone: "bad" } };
      }
    });
  }

  /**
   * Plays one of the user's files, in a new round if `afresh` is true. `beforeShowing` runs once the
   * machine has accepted the file, so that the caller can store it before the user sees it play.
   */
  insertFile(
    cartridge: Cartridge,
    afresh: boolean,
    beforeShowing: () => Promise<void>,
  ): MaybeNotice {
    return this.#open(cartridge, async (stored, onProgress) => {
      const opened: OpenedRound = afresh
        ? { round: await newRound(this.store, cartridge, OWN_GAME, stored), replaces: "left" }
        : await this.#resumeOrStart(cartridge, OWN_GAME, stored, onProgress);
      await beforeShowing();
      return opened;
    }, afresh ? "Restarted." : undefined);
  }

  /** Takes over a round that began on a first visit, before the session had loaded. */
  adopt(cartridge: Cartridge, round: Round): void {
    this.#begin({ round }, cartridge, NOTHING_STORED);
  }

  /**
   * Starts a new round. `ownSettings`, if given, are used instead of the user's stored settings.
   */
  start(
    kind: RoundKind,
    cartridge = this.published ?? this.cartridge.value!,
    ownSettings?: Values,
  ): MaybeNotice {
    return this.#open(cartridge, async (stored) => {
      const settings = ownSettings ? { values: ownSettings } : stored.settings;
      const round = await newRound(this.store, cartridge, kind, { ...stored, settings });
      return { round, replaces: "left" };
    }, "Restarted.");
  }

  trySituation(name: string): MaybeNotice {
    const { game } = this.published ?? this.cartridge.value!;
    return this.start(situationToTry(game, name, this.settings.value));
  }

  /**
   * Leaves a situation for the round that came before it, or a link's round for the user's own
   * game.
   */
  goBack(): MaybeNotice {
    const isTrying = this.round.value?.kind.type === "situation";
    return this.insert(this.cartridge.value!, isTrying ? this.kindBeforeSituation : OWN_GAME);
  }

  /**
   * Handles Restart and Play again. `settings` replace the round's settings, and are also stored if
   * the round is the user's own game.
   */
  async restart(settings?: Values): MaybeNotice {
    const [cartridge, round] = [this.cartridge.value!, this.round.value];
    if (!round) return await this.start(OWN_GAME, cartridge);
    const chosen = settings ?? round.run.settings;
    const kind = kindAfterRestart(round.restartContext, chosen, cartridge.game, uniqueName());
    // The write of the settings is queued first, so that a reload cannot lose settings that are
    // already on show.
    const [restoreSettings, notice] = await Promise.all([
      settings && kind.type === "own" && this.#storeSettings(cartridge, settings),
      this.start(kind, cartridge, chosen),
    ]);
    if (!restoreSettings || !notice?.action) return notice;
    const { label, run: undo } = notice.action;
    const run = (): Promise<Notice | void> => restoreSettings().then(undo);
    return { ...notice, action: { label, run } };
  }

  /**
   * Changes a setting. A round in progress gets the new value at once. A round that is untouched or
   * not being played restarts with it.
   */
  async changeSetting(name: string, value: number): MaybeNotice {
    const round = this.round.value!;
    const { run } = round;
    const isLive = round.isTouched && round.phase.value === "playing";
    if (!isLive || !run.cartridge.game.settings[name]) {
      return await this.restart({ ...this.settings.value, [name]: value });
    }
    run.changeSetting(name, value);
    this.settings.value = changedSettings(run.cartridge.game, run.settings);
    await Promise.all([
      round.kind.type === "own" && this.#storeSettings(run.cartridge, run.settings),
      this.saveNow(),
    ]);
    const action = { label: "Restart now", run: () => this.restart() };
    return { text: "Changed. Some settings wait for the next game.", action, brief: true };
  }

  /**
   * Loads the save with this storage key. An autosave resumes its round, and a slot starts a round
   * that is marked as helped. Throws if the save will not open.
   */
  load(key: string): MaybeNotice {
    const cartridge = this.cartridge.value!;
    return this.#open(cartridge, async (stored, onProgress) => {
      const { loadSave } = await import("./store/resume.ts");
      return await loadSave(this.store, cartridge, key, stored, onProgress);
    }, "Loaded.");
  }

  /** Lets the viewer play on from the present frame of a replay or of a friend's turn. */
  takeOver(): MaybeNotice {
    const opened = this.#opened!;
    const { round: watched } = opened;
    // The machine is frozen, so that it does not run past the frame at which it was taken over.
    watched.isFrozen.value = true;
    return this.#open(this.cartridge.value!, async () => {
      const { takenOver } = await import("./replayed_round.ts");
      const round = await takenOver(this.store, watched);
      return { round, resumed: opened.resumed, replaces: opened.replaces ?? "left" };
    });
  }

  /**
   * Makes the round a match by message and gives the friend this turn. If `isSent` is false, it
   * takes the turn back instead.
   */
  sendTurn(isSent = true): Promise<void> {
    this.round.value!.sendTurn(isSent, uniqueName());
    return this.saveNow();
  }

  /**
   * Call when the user releases rewind. A result that the round had reached stays in the records.
   */
  continueFromRewind(): void {
    this.#changePhase((round) => round.continueFromRewind());
  }

  /** Gives the inserted game and its running round new declarations, with no restart. */
  async redeclare(changes: Pick<Cartridge, "game" | "edition" | "editions">): Promise<void> {
    const inspector = await inspectorFor(changes.game);
    const before = this.cartridge.value!;
    this.cartridge.value = { ...before, ...changes };
    if (this.published?.id === before.id) this.published = this.cartridge.value;
    const [oldScorePlace, newScorePlace] = [before, changes].map(({ game: { score, memory } }) =>
      score && JSON.stringify(memory[score.current])
    );
    this.#changePhase((round) =>
      round.redeclare({ ...changes, inspector }, oldScorePlace !== newScorePlace)
    );
    // If the score's place in memory has changed, the stored scores were read from the wrong place.
    // They are set aside, so that they do not count towards the best score.
    if (oldScorePlace && oldScorePlace !== newScorePlace) {
      await this.#tryWrite(() => setAside(this.store, DATABASE_KEYS.results(before.id)));
    }
    await this.saveNow();
    await this.followOtherTabs();
  }

  /** Call after each frame. */
  noteFrame(): void {
    const round = this.round.peek()!;
    const [result, phase] = [round.result.peek(), round.phase.peek()];
    round.noteFrame(this.#saveSoon);
    if (round.result.peek() !== result || round.phase.peek() !== phase) this.saveNow();
    if (round.kind.type === "match" && round.playback?.isOver && !round.isFrozen.peek()) {
      this.takeOver();
    }
  }

  /** Switches to the stored round if another tab has advanced or replaced this one. */
  async followOtherTabs(): MaybeNotice {
    if (await this.#isOvertaken(readGame)) {
      return await this.#switchToStored("This game went on in another tab.");
    }
  }

  /**
   * Call after an import. An untouched round restarts, to pick up the imported settings and best
   * score.
   */
  async noteImport(): MaybeNotice {
    const isOvertaken = await this.#isOvertaken((store) => openGame(store, this.cartridge.value!));
    const round = this.round.value!;
    if (isOvertaken || (!round.isTouched && round.phase.value === "playing")) {
      return await this.#switchToStored("Imported, with the game that was in progress there.");
    }
  }

  saveRecentInputs(): void {
    try {
      if (this.stage.isSafeToSave()) this.autosaver?.saveRecentInputs();
    } catch {
      // The next full save includes these inputs, and tells the user if storage is still failing.
    }
  }

  /** `isLeaving` is true when the user is leaving this round for another round. */
  async saveNow(isLeaving = false): Promise<void> {
    const { autosaver, stage } = this;
    const discs = this.round.peek()?.run.discs?.store();
    if (autosaver && stage.isSafeToSave()) {
      await this.#tryWrite(() => autosaver.save(stage.thumbnail, isLeaving));
    }
    await discs;
  }

  readonly #saveSoon = (): void => void this.saveNow();

  /**
   * Runs a write and updates `isSaving`. `write` resolves to the new stored game, or to nothing if
   * it wrote nothing.
   */
  async #tryWrite(write: () => Promise<StoredGame | void>): Promise<void> {
    const { id } = this.cartridge.peek()!;
    try {
      const stored = await write();
      if (!stored) return;
      this.isSaving.value = true;
      if (id === this.cartridge.peek()!.id) this.stored.value = stored;
    } catch {
      this.isSaving.value = false;
    }
  }

  /** Stores the user's own settings. Resolves to a function that restores the previous ones. */
  async #storeSettings({ id, game }: Cartridge, settings: Values): Promise<() => Promise<void>> {
    let settingsToSwapIn: StoredGame["settings"] = { values: changedSettings(game, settings) };
    const swap = (): Promise<void> =>
      this.#tryWrite(async () => {
        const wanted = settingsToSwapIn;
        return await changeGame(this.store, id, (stored) => {
          settingsToSwapIn = stored.settings;
          return { settings: wanted };
        });
      });
    await swap();
    return swap;
  }

  /**
   * Applies a change to the round. If the change makes a finished round playable again, the round
   * is saved under a new id, so that the record of its first ending is kept.
   */
  #changePhase(change: (round: Round) => void): void {
    const round = this.round.value!;
    const wasFinished = round.isFinished;
    change(round);
    if (!wasFinished || round.isFinished) return;
    this.autosaver = new Autosaver(this.store, round);
    this.autosaver.becomeCurrent(this.stored.value.rounds, "displaced");
  }

  async #isOvertaken(read: (store: Store, id: string) => Promise<StoredGame>): Promise<boolean> {
    const { autosaver } = this;
    if (!autosaver) return false;
    const stored = await read(this.store, this.cartridge.value!.id);
    if (this.#request || autosaver !== this.autosaver) return false;
    this.stored.value = stored;
    return autosaver.isOvertaken(stored.rounds);
  }

  #switchToStored(why: string): MaybeNotice {
    const [cartridge, { kind }] = [this.cartridge.value!, this.round.value!];
    return this.#open(cartridge, (...found) => this.#resumeOrStart(cartridge, kind, ...found), why);
  }

  async #resumeOrStart(
    cartridge: Cartridge,
    kind: RoundKind,
    stored: StoredGame,
    onProgress: OnProgress,
  ): Promise<OpenedRound> {
    const start = (): Promise<Round> => newRound(this.store, cartridge, kind, stored);
    const saved = currentRound(stored.rounds, resumeLinkOf(kind));
    if (!saved) return { round: await start() };
    const { resume } = await import("./store/resume.ts");
    const opened = await resume(this.store, cartridge, kind, saved, start, onProgress);
    const hidesChange = !this.resumesEarlierEditions &&
      opened.round.run.cartridge.edition !== cartridge.edition;
    return hidesChange ? { round: await start(), replaces: "left" } : opened;
  }

  /**
   * Opens a round and shows it. If it replaces a round in progress, the notice says `why` and
   * offers Undo.
   */
  async #open(cartridge: Cartridge, opener: Opener, why?: string): MaybeNotice {
    const request = this.#request = {};
    let isWanted = true;
    const cancel = (): void => void (isWanted = false);
    const onProgress: OnProgress = (done) => {
      const share = Math.floor(done * 100) / 100;
      if (share !== this.recovery.peek()?.share) this.recovery.value = { share, cancel };
      return isWanted && request === this.#request;
    };
    try {
      await this.saveNow();
      const stored = await openGame(this.store, cartridge);
      const opened = await opener(stored, onProgress);
      if (!opened || request !== this.#request) return;
      const undo = why && this.#undoFor(opened, cartridge, stored);
      // More frames may have been played while the new round was loading.
      const left = this.saveNow(true);
      this.#begin(opened, cartridge, stored);
      await Promise.all([left, this.saveNow()]);
      if (request !== this.#request) return;
      const news = opened.notice?.text ?? opened.round.run.cartridge.discMessage;
      const action = undo ? { label: "Undo", run: undo } : undefined;
      if (news || action) return { ...opened.notice, text: news ?? why!, action, brief: !news };
    } finally {
      this.recovery.value = undefined;
      if (request === this.#request) this.#request = undefined;
    }
  }

  /**
   * Returns the Undo action for opening `next`, which goes back to the round in progress that
   * `next` replaces. Returns undefined if it replaces no such round.
   */
  #undoFor(
    next: OpenedRound,
    cartridge: Cartridge,
    stored: StoredGame,
  ): (() => MaybeNotice) | undefined {
    const { autosaver } = this;
    const link = resumeLinkOf(next.round.kind);
    if (autosaver?.round.run.cartridge.id === cartridge.id && this.stage.isSafeToSave()) {
      const { round } = autosaver;
      const isRematch = round.kind.type === "match" && next.round.kind.type === "match";
      if (round.isTouched && !round.result.value && (autosaver.link === link || isRematch)) {
        const back: OpenedRound = { round, autosaver, paused: true, replaces: "displaced" };
        return () => this.#open(cartridge, () => Promise.resolve(back));
      }
    }
    const replacedSave = currentRound(stored.rounds, link);
    if (!replacedSave || replacedSave.id === next.resumed?.id) return undefined;
    return () => this.load(DATABASE_KEYS.save(cartridge.id, replacedSave.id));
  }

  #begin(opened: OpenedRound, cartridge: Cartridge, stored: StoredGame): void {
    const { round, resumed, paused = false } = this.#opened = opened;
    // A replaced round counts as "left", and may be pruned later, only if this tab was playing it
    // or the new round is a situation. Otherwise another tab may be playing it, so it counts as
    // "displaced" and is never pruned.
    const isLeft = round.kind.type === "situation" ||
      this.autosaver?.isCurrentFor(stored.rounds, resumeLinkOf(round.kind));
    const replaces = opened.replaces && (isLeft ? opened.replaces : "displaced");
    const before = this.round.value;
    if (before && before.kind.type !== "situation") {
      this.kindBeforeSituation = before.playback ? OWN_GAME : before.kind;
    }
    if (round.kind.type !== "replay" || round.playback) before?.playback?.close();
    round.showBest(bestOf(stored.results, bestName(round.run.cartridge.game)));
    this.autosaver = round.playback
      ? undefined
      : opened.autosaver ?? new Autosaver(this.store, round, resumed);
    if (replaces) this.autosaver?.becomeCurrent(stored.rounds, replaces);
    else if (resumed) this.autosaver?.markAsSaved();
    batch(() => {
      this.cartridge.value = cartridge;
      this.stored.value = stored;
      this.round.value = round;
      this.settings.value = changedSettings(round.run.cartridge.game, round.run.settings);
    });
    // A round with a mismatch starts paused, so that the user can read the warning.
    this.stage.show(round, paused || round.mismatch.peek() !== undefined);
  }
}

import { formatLink, resumeLinkOf } from "../links/link.ts";
import { courseLink, dayOf, replayLink } from "../links/round_links.ts";
import { isCurrent } from "../run/daily.ts";
import type { Values } from "../run/game.ts";
import type { Round } from "../run/round.ts";
import { DATABASE_KEYS, LOCAL_KEYS, newRoundId, uniqueName } from "./keys.ts";
import { bestName, type Results, type RoundRecord, withRecords } from "./records.ts";
import {
  type Aside,
  type Author,
  currentRound,
  mayWrite,
  pruned,
  type RecentInputs,
  type Replacement,
  type RoundList,
  type RoundSummary,
  roundWithId,
  type SavedRound,
  withoutRounds,
  withRound,
} from "./round_list.ts";
import { eventsBefore, groupOf, type Progress, progressOf, saveOf } from "./save.ts";
import { highestOf, type Store, timeStamp } from "./store.ts";
import { changeGame, type StoredGame } from "./stored_game.ts";

/**
 * Stores one round as it is played. It writes a save to resume from, a record of the score, and the
 * memory values that the game keeps between rounds.
 */
export class Autosaver {
  /**
   * The round's id in its game's list. A new id is taken if another tab has saved under this one.
   */
  id: string;
  readonly #game: string;
  readonly #author: Author;
  /** A replacement that `becomeCurrent` has asked for, and that no save has carried out yet. */
  #replacement: Replacement | undefined;
  /** The frame and rewind count of the last full save that is known to be stored. */
  #base: { frame: number; rewinds: number } | undefined;
  #savedSignature = "";
  #recentSignature = "";
  #keptAtLastSave: Values;
  #endedAt: number | undefined;
  #writing: Promise<StoredGame> | undefined;

  /**
   * `resumed` is the saved round that this one continues. A friend's next turn counts as
   * continuing, since its link holds the whole match so far.
   */
  constructor(readonly store: Store, readonly round: Round, resumed?: SavedRound) {
    this.id = resumed?.id ?? newRoundId();
    this.#game = round.run.cartridge.id;
    this.#author = { writer: uniqueName(), resumedAt: resumed?.savedAt };
    // Values that an earlier visit or a replay's sender left in the machine need no saving.
    this.#keptAtLastSave = round.run.kept;
  }

  get link(): string {
    return resumeLinkOf(this.round.kind);
  }

  /**
   * Treats a round that has just been reopened as already saved. Otherwise an idle tab would
   * overwrite the save of a tab that is playing it.
   */
  markAsSaved(): void {
    this.#savedSignature = this.#recentSignature = this.#signature;
  }

  /**
   * From the next save on, the round's link resumes this round. The one that it resumed before is
   * set aside, with `why` as the reason.
   */
  becomeCurrent(list: RoundList, why: Aside): void {
    this.#replacement = { why, id: currentRound(list, this.link)?.id };
  }

  /**
   * Whether another tab or an import has advanced or replaced this round since this tab saved it.
   */
  isOvertaken(list: RoundList): boolean {
    if (this.#replacement || this.round.isFinished) return false;
    const current = currentRound(list, this.link);
    const isResumedByLink = current ? current.id === this.id : !roundWithId(list, this.id)?.aside;
    return !isResumedByLink || !mayWrite(list, this.id, this.#author);
  }

  /** Whether a link resumes this round, and no other tab has saved over it. */
  isCurrentFor(list: RoundList, link: string): boolean {
    return currentRound(list, link)?.id === this.id && mayWrite(list, this.id, this.#author);
  }

  /** The id of the round's record. A match has one record, however often its ending is reopened. */
  get recordId(): string {
    const { kind, result } = this.round;
    if (!result.peek()) return this.id;
    return kind.type === "match"
      ? `match/${kind.id}`
      : `${this.#author.writer}@${this.#endedAt ??= timeStamp()}`;
  }

  /**
   * Synchronously writes the inputs since the last full save to localStorage. Returns whether there
   * was anything to write.
   */
  saveRecentInputs(): boolean {
    const signature = this.#signature;
    if (!this.round.isTouched || signature === this.#recentSignature) return false;
    const progress = progressOf(this.round, timeStamp(this.#author.resumedAt));
    const fromFrame = this.#base?.rewinds === this.round.rewinds ? this.#base.frame : 0;
    progress.journal.events.splice(0, eventsBefore(progress.journal.events, fromFrame));
    const inputs: RecentInputs = {
      ...this.#summaryOf(progress),
      ...this.#author,
      recent: { ...progress, fromFrame },
      replaces: this.#replacement,
    };
    this.store.local.write(LOCAL_KEYS.recentInputs(this.#game, this.#author.writer), inputs);
    this.#recentSignature = signature;
    return true;
  }

  /**
   * Stores everything played so far. Resolves to the stored game, or to undefined if there was
   * nothing new, and rejects if storage fails. `isLeaving` says that the user is moving to another
   * round.
   */
  save(thumbnail: () => string | undefined, isLeaving = false): Promise<StoredGame | undefined> {
    const isNew = this.#signature !== this.#savedSignature;
    const needsWrite = (isNew || isLeaving) && (this.round.isTouched || this.round.isFinished);
    // With nothing new, the caller still waits for a write in progress, whose result may be stale.
    if (!needsWrite && !this.#replacement) {
      return Promise.resolve(this.#writing).then(() => undefined);
    }
    try {
      this.saveRecentInputs();
    } catch {
      // The full save that follows holds the same play.
    }
    return this.#writing = this.#write(isNew && this.round.isTouched, thumbnail, isLeaving);
  }

  async #write(
    isNew: boolean,
    thumbnail: () => string | undefined,
    isLeaving: boolean,
  ): Promise<StoredGame> {
    const { round } = this;
    const [isFinished, replacement, rewinds] = [
      this.round.isFinished,
      this.#replacement,
      round.rewinds,
    ];
    const needsSave = !isFinished && round.isTouched && (isNew || replacement);
    const save = needsSave && saveOf(round, timeStamp(this.#author.resumedAt), thumbnail());
    const record = this.#recordNow(isLeaving);
    const { kept, cartridge: { game, edited } } = round.run;
    const keptChanges = Object.entries(round.isTouched && !edited ? kept : {})
      .filter(([name, value]) => value !== this.#keptAtLastSave[name] && name !== bestName(game));
    this.#savedSignature = this.#signature;
    try {
      const stored = await changeGame(this.store, this.#game, (before) => {
        let { rounds } = before;
        const isOvertaken = !replacement && this.isOvertaken(rounds);
        if (!mayWrite(rounds, this.id, this.#author)) {
          // Another tab owns this id now. This tab needs a new one only if it has play to store.
          if (!save && !isFinished) return {};
          this.id = newRoundId();
        }
        const current = replacement && currentRound(rounds, this.link);
        if (current && current.id !== this.id) {
          rounds = withRound(rounds, { ...current, aside: replacement.why });
        }
        const left = replacement?.why === "left" && roundWithId(rounds, replacement.id);
        if (left) rounds = pruned(rounds, left.group);
        if (isFinished) rounds = withoutRounds(rounds, [this.id]);
        if (save) {
          // `changeGame` adds recent inputs to the list. Any that were written while this
          // transaction was queued are newer than this save, so their summary is kept.
          const listed = roundWithId(rounds, this.id);
          const latest = listed && listed.savedAt > save.savedAt ? listed : this.#summaryOf(save);
          const aside = isOvertaken ? listed?.aside ?? "displaced" : undefined;
          rounds = pruned(withRound(rounds, { ...latest, aside }), "edit");
        }
        return {
          rounds,
          results: this.#withRecord(before.results, record, isLeaving),
          kept: keptChanges.length === 0
            ? before.kept
            : { values: { ...before.kept?.values, ...Object.fromEntries(keptChanges) } },
          writes: save ? { [DATABASE_KEYS.save(this.#game, this.id)]: save } : {},
        };
      });
      if (this.#replacement === replacement) this.#replacement = undefined;
      if (save) this.#base = { frame: save.frame, rewinds };
      this.#keptAtLastSave = kept;
      return stored;
    } catch (error) {
      this.#savedSignature = "";
      throw error;
    }
  }

  /** A summary of the round's progress, which changes whenever there is something new to save. */
  get #signature(): string {
    const { run: { frame, journal, cartridge }, history } = this.round;
    return JSON.stringify([frame, journal.events.length, cartridge.edition, history]);
  }

  #summaryOf(progress: Progress): RoundSummary {
    const { savedAt, score, result } = progress;
    const { id, link } = this;
    const group = groupOf(this.round.kind, progress);
    return { id, link, group, writer: this.#author.writer, savedAt, score, isOver: !!result };
  }

  /** Returns undefined for a round that was not played, or that ran an edited program. */
  #recordNow(isLeaving: boolean): RoundRecord | undefined {
    const { round } = this;
    const result = round.result.peek();
    const wasPlayed = result ? round.run.journal.events.length > 0 : round.isTouched;
    if (!wasPlayed || round.run.cartridge.edited) return undefined;
    // Packing a long replay is too slow to do at every save.
    const [course, replay] = [courseLink(round), (result || isLeaving) && replayLink(round)];
    return {
      id: this.recordId,
      at: timeStamp(),
      ...result,
      score: round.score,
      best: round.best,
      marks: round.marks,
      course: course && formatLink(course),
      replay: replay ? formatLink(replay) : undefined,
    };
  }

  #withRecord(results: Results, latest: RoundRecord | undefined, isLeaving: boolean): Results {
    if (!latest) return results;
    const isEnded = latest.outcome !== undefined;
    const unfinished = results.records.find(({ id }) => id === this.id);
    // A best score that was earned before the round became a match, or was poked, still counts.
    const earlierBests = results.records
      .filter(({ id }) => !this.round.isScoreEarned && [this.id, latest.id].includes(id))
      .map(({ best = 0 }) => best);
    const earlierBest = Math.max(0, ...earlierBests);
    const record = earlierBest > (latest.best ?? 0) ? { ...latest, best: earlierBest } : latest;
    const hasChanged = (record.score ?? 0) !== (unfinished?.score ?? 0) ||
      (record.best ?? 0) !== (unfinished?.best ?? 0);
    if (!isEnded && !hasChanged && !(isLeaving && unfinished)) return results;

    const recorded = withRecords(results, [isEnded ? record : { ...record, id: this.id }], this.id);
    const day = dayOf(this.round);
    const countsForDay = day && isCurrent(day) && (isEnded || isLeaving);
    if (!countsForDay) return recorded;
    return { ...recorded, days: highestOf(results.days, { [day]: record.best ?? 0 }) };
  }
}

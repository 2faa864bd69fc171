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

/** Stores one round as it is played: its save, its record, and the memory that its game keeps. */
export class Autosaver {
  /** The round's id in its game's list. It changes if another tab has gone on under the old one. */
  id: string;
  readonly #game: string;
  readonly #author: Author;
  /** Set until the store has made this round the one that its link goes on with. */
  #takingOver: Replacement | undefined;
  /** The last full save that the store is known to have. */
  #base: { frame: number; rewinds: number } | undefined;
  #savedMoment = "";
  #recentMoment = "";
  #savedKept: Values;
  #endedAt: number | undefined;
  #writing: Promise<StoredGame> | undefined;

  /** `resumed` is the saved round that this one is, or replaces without losing anything. */
  constructor(readonly store: Store, readonly round: Round, resumed?: SavedRound) {
    this.id = resumed?.id ?? newRoundId();
    this.#game = round.run.cartridge.id;
    this.#author = { writer: uniqueName(), resumedAt: resumed?.savedAt };
    // What an earlier visit, or a replay's sender, left in the machine is not news.
    this.#savedKept = round.run.kept;
  }

  get link(): string {
    return resumeLinkOf(this.round.kind);
  }

  /** Merely opening a round must not make the tab that is playing it give way. */
  markAsSaved(): void {
    this.#savedMoment = this.#recentMoment = this.#moment;
  }

  /** From the next save on, the round's link goes on with it. The link's present round is set aside. */
  becomeCurrent(list: RoundList, why: Aside): void {
    this.#takingOver = { why, id: currentRound(list, this.link)?.id };
  }

  /** Whether another tab, or an import, has since changed what this round's link goes on with. */
  isOvertaken(list: RoundList): boolean {
    if (this.#takingOver || this.round.isFinished) return false;
    const current = currentRound(list, this.link);
    const isCurrent = current ? current.id === this.id : !roundWithId(list, this.id)?.aside;
    return !isCurrent || !mayWrite(list, this.id, this.#author);
  }

  /** Whether a link goes on with this round, as this tab has played it. */
  isCurrentFor(list: RoundList, link: string): boolean {
    return currentRound(list, link)?.id === this.id && mayWrite(list, this.id, this.#author);
  }

  /** The id of the round's record. A match has one result, however often its end is opened. */
  get recordId(): string {
    const { kind, result } = this.round;
    if (!result.peek()) return this.id;
    return kind.type === "match"
      ? `match/${kind.id}`
      : `${this.#author.writer}@${this.#endedAt ??= timeStamp()}`;
  }

  /** Writes the play since the last full save to localStorage, at once. Returns whether it wrote. */
  saveRecentInputs(): boolean {
    const moment = this.#moment;
    if (!this.round.isTouched || moment === this.#recentMoment) return false;
    const progress = progressOf(this.round, timeStamp(this.#author.resumedAt));
    const fromFrame = this.#base?.rewinds === this.round.rewinds ? this.#base.frame : 0;
    progress.journal.events.splice(0, eventsBefore(progress.journal.events, fromFrame));
    const inputs: RecentInputs = {
      ...this.#summaryOf(progress),
      ...this.#author,
      recent: { ...progress, fromFrame },
      replaces: this.#takingOver,
    };
    this.store.local.write(LOCAL_KEYS.recentInputs(this.#game, this.#author.writer), inputs);
    this.#recentMoment = moment;
    return true;
  }

  /**
   * Resolves, once all that has been played is stored, to the game as the last write left it.
   * `isLeaving` says that the user is going on to another round. Rejects if storage fails.
   */
  save(thumbnail: () => string | undefined, isLeaving = false): Promise<StoredGame | undefined> {
    const isNew = this.#moment !== this.#savedMoment;
    const needsWrite = (isNew || isLeaving) && (this.round.isTouched || this.round.isFinished);
    // A write that is under way is waited for, but what it found may be stale by now.
    if (!needsWrite && !this.#takingOver) {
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
    const [isFinished, takingOver, rewinds] = [
      this.round.isFinished,
      this.#takingOver,
      round.rewinds,
    ];
    const needsSave = !isFinished && round.isTouched && (isNew || takingOver);
    const save = needsSave && saveOf(round, timeStamp(this.#author.resumedAt), thumbnail());
    const record = this.#recordNow(isLeaving);
    const { kept, cartridge: { game, edited } } = round.run;
    const keptChanges = Object.entries(round.isTouched && !edited ? kept : {})
      .filter(([name, value]) => value !== this.#savedKept[name] && name !== bestName(game));
    this.#savedMoment = this.#moment;
    try {
      const stored = await changeGame(this.store, this.#game, (before) => {
        let { rounds } = before;
        const isOvertaken = !takingOver && this.isOvertaken(rounds);
        if (!mayWrite(rounds, this.id, this.#author)) {
          // Nothing of this tab's is worth a row of its own unless it has played on.
          if (!save && !isFinished) return {};
          this.id = newRoundId();
        }
        const rival = takingOver && currentRound(rounds, this.link);
        if (rival && rival.id !== this.id) {
          rounds = withRound(rounds, { ...rival, aside: takingOver.why });
        }
        const left = takingOver?.why === "left" && roundWithId(rounds, takingOver.id);
        if (left) rounds = pruned(rounds, left.group);
        if (isFinished) rounds = withoutRounds(rounds, [this.id]);
        if (save) {
          // Recent inputs that were written while this waited its turn are newer still.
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
      if (this.#takingOver === takingOver) this.#takingOver = undefined;
      if (save) this.#base = { frame: save.frame, rewinds };
      this.#savedKept = kept;
      return stored;
    } catch (error) {
      this.#savedMoment = "";
      throw error;
    }
  }

  /** Differs whenever there is something new to save. */
  get #moment(): string {
    const { run: { frame, journal, cartridge }, history } = this.round;
    return JSON.stringify([frame, journal.events.length, cartridge.edition, history]);
  }

  #summaryOf(progress: Progress): RoundSummary {
    const { savedAt, score, result } = progress;
    const { id, link } = this;
    const group = groupOf(this.round.kind, progress);
    return { id, link, group, writer: this.#author.writer, savedAt, score, isOver: !!result };
  }

  /** An edited listing is another game, so it has no record. */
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
    // What was earned before the round became a match, or had a POKE, still counts.
    const earlier = this.round.isScoreEarned
      ? undefined
      : unfinished ?? results.records.find(({ id }) => id === latest.id);
    const record = (earlier?.best ?? 0) > (latest.best ?? 0)
      ? { ...latest, best: earlier!.best }
      : latest;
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

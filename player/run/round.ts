import { batch, signal } from "@preact/signals-core";
import type { Values } from "./game.ts";
import { fillHint } from "./hints.ts";
import { changedSettings } from "./settings.ts";
import { takeOver } from "./fast_forward.ts";
import type { Playback } from "./playback.ts";
import { Rewind } from "./rewind.ts";
import {
  beginsWithOthersPlay,
  type Program,
  type RestartContext,
  type RoundKind,
} from "./round_kind.ts";
import { type Cartridge, EVENT_LENGTH, type Run, SETTING_MARK } from "./run.ts";
import { ThinkingTime } from "./thinking_time.ts";

/**
 * After a game or a turn ends, the machine runs this much longer to finish its tune and scoring.
 */
const ENDING_SECONDS = 2;
/**
 * The score is sampled this often. A peak needs two equal samples, so a half-written score never
 * counts.
 */
const PEAK_SAMPLE_FRAMES = 8;
/**
 * A game may be resumed while it is updating its high score, and then overwrite the user's best with
 * a lower number. For this many frames, the best is written again if that happens.
 */
const BEST_GUARD_FRAMES = 60;

/**
 * A kind of help that a round had, which is shown beside its score. `helped` comes from an earlier
 * release, and means either rewind or loading a slot.
 */
export type Mark =
  | "rewind"
  | "slot"
  | "helped"
  | "replay"
  | "slowed"
  | "poke"
  | "settings"
  | "head start";

/**
 * Why a link may play differently here than it did for its sender: the site lacks its `edition`,
 * the device is `offline` and cannot fetch it, the `engine` has changed, or its `replay` ended on
 * another screen.
 */
export type Mismatch = "edition" | "offline" | "engine" | "replay";

export interface Result {
  outcome: string;
  won: boolean;
  /** Absent in a game that keeps no score. */
  score?: number;
}

/** The facts about a round that cannot be worked out from its run. Every save includes them. */
export interface RoundHistory {
  marks: Mark[];
  mismatch?: Mismatch;
  /** The settings, seed included, that give this same level again. A challenge link sends them. */
  course?: Values;
  /** A score that still counts towards the user's best score if the game later lowers it. */
  peak?: number;
  /**
   * The side that is played on this device in a match. Once a turn has been sent it is "", which
   * matches no side, so the round waits. It is absent if both sides are played here.
   */
  localSide?: string;
  result?: Result;
}

/** `watching` is a replay, and `waiting` is a friend's turn. Keys work only while `playing`. */
export type Phase = "watching" | "playing" | "waiting" | "over";

interface RoundOptions extends Partial<RoundHistory> {
  /** Set for a round that is worth saving before the player has pressed a key in it. */
  isTouched?: boolean;
  playback?: Playback;
}

/**
 * One playthrough of a game, from its start to its game over. It adds a phase, a result and a score
 * to a `Run`. docs/architecture.md defines cue, situation, course and the other terms.
 */
export class Round {
  readonly phase = signal<Phase>("playing");
  readonly result = signal<Result | undefined>();
  /** True once the machine has been frozen so that its last screen stays on show. */
  readonly isFrozen = signal(false);
  readonly mismatch = signal<Mismatch | undefined>();
  readonly playback: Playback | undefined;
  rewind: Rewind | undefined;
  /** Counts rewinds, so that the autosaver can tell when its last full save is out of date. */
  rewinds = 0;

  readonly #marks: Set<Mark>;
  readonly #thinkingTime: ThinkingTime;
  #kind: RoundKind;
  #course: Values | undefined;
  #peak: number | undefined;
  #localSide: string | undefined;
  #phaseBeganAtFrame = 0;
  /**
   * How much of the journal is recorded input from a situation or a replay. It becomes -1 when the
   * player first presses a key.
   */
  #lengthAtHandover = -1;
  #pointsBeforeFirstKey = 0;
  #lastSampledScore: number | undefined;
  #shownBest: { best: number; frame: number } | undefined;

  constructor(readonly run: Run, kind: RoundKind, options: RoundOptions = {}) {
    this.#kind = kind;
    this.playback = options.playback;
    this.mismatch.value = options.mismatch;
    this.#marks = new Set(options.marks);
    this.#course = options.course;
    this.#peak = options.peak;
    this.#localSide = options.localSide;
    if (!this.playback) this.rewind = new Rewind(run);
    this.#thinkingTime = new ThinkingTime(run);
    this.updatePhase(options.result);
    if (!options.isTouched) this.#lengthAtHandover = run.journal.events.length;
    this.#watchUntilFirstKey();
  }

  get kind(): RoundKind {
    return this.#kind;
  }

  /**
   * Whether the round is over and needs no save. A match keeps its save, so that it can be sent.
   */
  get isFinished(): boolean {
    return this.phase.peek() === "over" && this.kind.type !== "match";
  }

  get restartContext(): RestartContext {
    const { kind, program: played, run: { cartridge: { game }, opening } } = this;
    const isOver = this.phase.peek() === "over";
    return { kind, played, game, openingSettings: opening.settings, isOver };
  }

  /** Whether the player has played in this round. An untouched round is not worth saving. */
  get isTouched(): boolean {
    return !this.playback && this.run.journal.events.length > this.#lengthAtHandover;
  }

  /** The program that is really running. After a mismatch, the link asked for another one. */
  get program(): Program {
    const { cartridge: { edition }, machine: { spec } } = this.run;
    return { edition, engineRevision: spec.revision, edit: this.kind.program.edit };
  }

  get history(): RoundHistory {
    return {
      marks: this.marks,
      mismatch: this.mismatch.peek(),
      course: this.#course,
      peak: this.#peak,
      localSide: this.#localSide,
      result: this.result.peek(),
    };
  }

  get marks(): Mark[] {
    const marks = new Set(this.#marks);
    if (this.run.isCheated) marks.add("poke");
    if (this.#hasEasierSettings) marks.add("settings");
    if (this.kind.type === "replay") marks.add("replay");
    if (this.#hasHeadStart) marks.add("head start");
    return [...marks];
  }

  markHelped(mark: Mark): void {
    this.#marks.add(mark);
  }

  get score(): number | undefined {
    return this.result.peek()?.score ?? this.run.score;
  }

  /** Whether the score is all this player's own work, in the game as it was published. */
  get isScoreEarned(): boolean {
    const { run, kind } = this;
    return !this.#hasHeadStart && !run.isCheated && !run.cartridge.edited && kind.type !== "match";
  }

  /** The score from this round that counts towards the user's best. */
  get best(): number | undefined {
    const { score } = this;
    if (score === undefined || !this.isScoreEarned) return this.#peak;
    return Math.max(score, this.#peak ?? score);
  }

  get canSendTurn(): boolean {
    return this.phase.peek() === "playing" && this.isTouched && this.run.cue?.side !== undefined;
  }

  /** Whether the last move of a match was made here, so that the friend has yet to see it. */
  get hasResultToSend(): boolean {
    return this.kind.type === "match" && this.phase.peek() === "over" && this.#localSide !== "";
  }

  /** Call after each frame. `save` is called soon after any frame that writes to the disc. */
  noteFrame(save: () => void): void {
    const { run } = this;
    // Machine states do not include the disc, so rewind cannot go back past a write.
    if (run.discs?.noteFrame(save)) this.rewind = new Rewind(run);
    else this.rewind?.note();
    const phase = this.phase.peek();
    if (phase === "playing") {
      this.#watchUntilFirstKey();
      this.#noteCourse();
      this.#guardBest();
      if (run.frame % PEAK_SAMPLE_FRAMES === 0) this.#notePeak();
      const idleFrames = this.kind.type === "match" && this.#thinkingTime.framesToCut();
      if (idleFrames && this.rewind!.back(idleFrames)) this.rewinds++;
      if (this.#phaseNow() !== phase) this.updatePhase();
    } else if (phase === "watching") {
      if (this.kind.type === "match") this.playback!.skipThinkingTime();
    } else {
      const seconds = (run.frame - this.#phaseBeganAtFrame) / run.machine.spec.framesPerSecond;
      const hasLeftEndScreen = phase === "over" && !run.cue?.over;
      if (phase === "waiting" && run.isOver) this.updatePhase();
      else if (hasLeftEndScreen || seconds >= ENDING_SECONDS) this.#freeze();
    }
  }

  /**
   * Makes the round a match. If `isSent`, the present turn is the friend's. Otherwise both sides
   * are played on this device.
   */
  sendTurn(isSent: boolean, newMatchId: string): void {
    if (this.kind.type !== "match") {
      this.#kind = { type: "match", id: newMatchId, program: this.program, settings: {} };
    }
    this.#localSide = isSent ? "" : undefined;
    this.updatePhase();
  }

  /** Call when the user lets go of rewind. If a turn had been sent, this takes it back. */
  continueFromRewind(): void {
    this.rewinds++;
    this.markHelped("rewind");
    this.#localSide ||= undefined;
    this.updatePhase();
  }

  /** Writes the user's best score into the program's high score, without counting that as play. */
  showBest(best: number): void {
    this.#shownBest = { best, frame: this.run.frame };
    this.#writeBest(best);
  }

  #guardBest(): void {
    if (!this.#shownBest || this.run.frame > this.#shownBest.frame + BEST_GUARD_FRAMES) return;
    // With a higher score, the game may be half way through writing a true new high score.
    const { best } = this.#shownBest;
    if ((this.run.score ?? 0) <= best) this.#writeBest(best);
  }

  #writeBest(best: number): void {
    const { isTouched, run, kind } = this;
    const name = run.cartridge.game.score?.best ?? "";
    const shown = run.kept[name];
    // A replay comes with its sender's high score, which is replaced even if it is higher.
    const isStale = isTouched ? shown < best : kind.type === "replay" && shown !== best;
    if (shown === undefined || !isStale || kind.type === "match") return;
    if (this.phase.peek() !== "playing") return;
    run.changeKept(name, best);
    if (!isTouched) this.#lengthAtHandover = run.journal.events.length;
  }

  /**
   * Switches to a changed game.json, as after teaching. `isScoreMoved` is true if the score is now
   * read from another place in memory.
   */
  redeclare(changes: Partial<Cartridge>, isScoreMoved: boolean): void {
    this.run.redeclare({ ...this.run.cartridge, ...changes });
    if (isScoreMoved) this.#peak = undefined;
    if (this.phase.peek() === "over") this.updatePhase();
  }

  /**
   * Call when something other than a frame changes the run. With `savedResult`, the round is
   * restored as already over.
   */
  updatePhase(savedResult?: Result): void {
    const phase = savedResult ? "over" : this.#phaseNow();
    this.#phaseBeganAtFrame = this.run.frame;
    if (phase !== "watching") takeOver(this.run);
    batch(() => {
      this.phase.value = phase;
      this.result.value = phase === "over" ? savedResult ?? this.#resultNow() : undefined;
      this.isFrozen.value = savedResult !== undefined;
    });
  }

  #freeze(): void {
    batch(() => {
      if (this.run.cue?.over) this.result.value = this.#resultNow();
      this.isFrozen.value = true;
    });
  }

  #phaseNow(): Phase {
    const side = this.#localSide;
    if (this.playback) return "watching";
    if (this.run.isOver && this.run.cue?.over) return "over";
    return side !== undefined && (this.run.cue?.side ?? side) !== side ? "waiting" : "playing";
  }

  #resultNow(): Result {
    const { run } = this;
    const { over, won = false } = run.cue!;
    return { outcome: fillHint(over!, (name) => run.read(name)), won, score: run.score };
  }

  get #hasHeadStart(): boolean {
    const points = this.playback ? this.run.score ?? 0 : this.#pointsBeforeFirstKey;
    return this.#marks.has("head start") || (beginsWithOthersPlay(this.kind) && points > 0);
  }

  /**
   * Until the player's first key, this records the points that someone else's keys have scored, or
   * which side starts a new match.
   */
  #watchUntilFirstKey(): void {
    if (this.isTouched) this.#lengthAtHandover = -1;
    else if (beginsWithOthersPlay(this.kind)) this.#pointsBeforeFirstKey = this.run.score ?? 0;
    else if (this.kind.type === "match") this.#localSide = this.run.cue?.side;
  }

  /**
   * Records the score as the round's peak once the game copies it into its own high score. In a
   * game that declares neither a high score nor an end, every score counts.
   */
  #notePeak(): void {
    const { run } = this;
    const { score, cues } = run.cartridge.game;
    const [before, now] = [this.#lastSampledScore, this.#lastSampledScore = run.score];
    if (!now || now !== before || now <= (this.#peak ?? 0)) return;
    const counts = score!.best ? run.read(score!.best) === now : !cues.some(({ over }) => over);
    if (counts && this.isTouched && this.isScoreEarned) this.#peak = now;
  }

  #noteCourse(): void {
    const { run } = this;
    const { seed, seedSetting } = run.cartridge.game.score ?? {};
    if (!seed || !seedSetting) return;
    const pickedSeed = run.read(seed);
    if (pickedSeed === (this.#course?.[seedSetting] ?? 0)) return;
    this.#course = pickedSeed ? { ...run.settings, [seedSetting]: pickedSeed } : undefined;
  }

  /** Whether it was played, at any time, with a setting that could make scoring easier. */
  get #hasEasierSettings(): boolean {
    const { cartridge: { game }, opening, journal: { inputs, events } } = this.run;
    if (!game.score) return false;
    const changes = [opening.settings];
    for (let at = 0; at < events.length; at += EVENT_LENGTH) {
      const input = inputs[events[at + 1]];
      if (!input.startsWith(SETTING_MARK)) continue;
      changes.push({ [input.slice(SETTING_MARK.length)]: events[at + 2] });
    }
    return changes.flatMap((settings) => Object.keys(changedSettings(game, settings)))
      .some((name) => !game.settings[name].fair && name !== game.score!.seedSetting);
  }
}

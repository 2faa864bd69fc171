/**
 * This folder is the logic of the Teach panel, with which a user tells Inlay where a game's score
 * is, when it is over and what hints to show. `Teacher`, in this file, holds the searches and the
 * Undo history for one game. It needs no DOM.
 */

import { signal } from "@preact/signals-core";
import { InputError } from "../../emu/errors.ts";
import type { Variables } from "../../emu/variables.ts";
import { keyframeOf, returnTo } from "../run/fast_forward.ts";
import type { Run } from "../run/run.ts";
import { declaredIn, type Lesson } from "./lessons.ts";
import { type Moment, momentOf } from "./moment.ts";
import { isSameTexts, type Notebook, type Texts } from "./notebook.ts";
import { Past } from "./past.ts";
import { ValueSearch } from "./value_search.ts";

/** The part of the page's session that teaching needs. */
export interface TaughtSession {
  run(): Run;
  restart(): Promise<unknown>;
}

export type Sought = "score" | "lives";

const RUN_UP_FRAMES = 25;

export class Teacher {
  /** The changes that Undo can take back, oldest first. */
  readonly changes = signal<readonly { before: Texts; after: Texts }[]>([]);
  /** The searches continue across rounds, since a round often ends before the value is found. */
  readonly searches: Record<Sought, ValueSearch>;
  #past: Past | undefined;

  constructor(
    readonly session: TaughtSession,
    readonly notebook: Notebook,
    readonly language: Variables,
  ) {
    this.searches = { score: this.#newSearch("score"), lives: this.#newSearch("lives") };
  }

  get run(): Run {
    return this.session.run();
  }

  get past(): Past {
    if (this.#past?.run !== this.run) this.#past = new Past(this.run);
    return this.#past;
  }

  now(): Moment {
    return momentOf(this.run, this.language);
  }

  async momentAt(frame: number): Promise<Moment> {
    const span = { from: frame, to: frame, every: 1 };
    return (await this.past.visit(span, (copy) => momentOf(copy, this.language)))[0];
  }

  /**
   * Rewinds the round to just before `frame`, so that its journal replays into the ending that has
   * just been taught. The round then gets its result in the same way as any later round will.
   */
  async playAgainInto(frame: number): Promise<void> {
    const { run, past } = this;
    const span = { from: frame - RUN_UP_FRAMES, to: frame - RUN_UP_FRAMES, every: 1 };
    const [{ state, frame: start }] = await past.visit(span, keyframeOf);
    // The copy's watch state is dropped, since it was made under the old declarations.
    if (run === this.run) returnTo(run, { frame: start, state: { ...state, watch: undefined } });
  }

  forgetSearch(sought: Sought): void {
    this.searches[sought] = this.#newSearch(sought);
  }

  #newSearch(sought: Sought): ValueSearch {
    return new ValueSearch(this.language, sought === "score" ? "rises" : "falls");
  }

  /** Applies a lesson. Throws, and changes nothing, if it would make the game invalid. */
  async teach(lesson: Lesson): Promise<void> {
    const before = await this.notebook.read();
    const after = lesson(before);
    if (isSameTexts(before, after)) return;
    await this.#write(before, after);
    this.changes.value = [...this.changes.value, { before, after }];
  }

  async undo(): Promise<void> {
    const { before, after } = this.changes.value.at(-1)!;
    await this.#write(after, before);
    this.changes.value = this.changes.value.slice(0, -1);
  }

  /**
   * Undoes the last change, and throws, if a start-up answer waited for a screen that never came.
   */
  async checkAnswers(): Promise<void> {
    if (!this.run.missingQuestion) return;
    await this.undo();
    throw new InputError("the game did not start the same way again, so nothing was changed");
  }

  async #write(before: Texts, after: Texts): Promise<void> {
    await this.notebook.write(before, after);
    const answersIn = (texts: Texts): string => JSON.stringify(declaredIn(texts).answers ?? []);
    // A journal counts its frames from the last answer, so changing the answers invalidates the
    // round.
    if (answersIn(before) !== answersIn(after)) await this.session.restart();
  }
}

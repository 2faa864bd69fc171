/** Which step of the Teach panel is showing, and what it has to say. */

import { batch, signal } from "@preact/signals";
import type { VNode } from "preact";
import type { Host } from "../../player/host.ts";
import { reasonOf } from "../../player/notices.ts";
import type { Lesson } from "../../player/teach/lessons.ts";
import type { Teacher } from "../../player/teach/teacher.ts";

export class PanelState {
  /** The step that is showing. If it is undefined, the first step shows. */
  readonly step = signal<VNode | undefined>();
  readonly news = signal<{ text: string; isFault?: boolean } | undefined>();
  readonly isBusy = signal(false);
  /** Rises a few times a second while the game runs, for the steps that show live values. */
  readonly frame = signal(0);

  constructor(readonly host: Host, readonly teacher: Teacher) {}

  go(step?: VNode, news?: string): void {
    batch(() => {
      this.step.value = step;
      this.say(news);
    });
  }

  say(text?: string): void {
    this.news.value = text === undefined ? undefined : { text };
  }

  /**
   * Runs an action unless another is running. It shows the message `doing` meanwhile, and then any
   * error.
   */
  async attempt(doing: string, work: () => unknown): Promise<void> {
    if (this.isBusy.value) return;
    this.isBusy.value = true;
    this.say(doing);
    try {
      await work();
      if (this.news.value?.text === doing) this.say();
    } catch (error) {
      const reason = reasonOf(error).replace(/[^.]$/, "$&.");
      const text = reason.replace(/^[a-z](?![\w-]*\.\w)/, (letter) => letter.toUpperCase());
      this.news.value = { text, isFault: true };
    } finally {
      this.isBusy.value = false;
    }
  }

  /** Saves a lesson, then goes back to the first step and shows `news`. */
  save(lesson: () => Lesson | Promise<Lesson>, news: string): Promise<void> {
    return this.attempt("Saving…", async () => {
      await this.teacher.teach(await lesson());
      this.go(undefined, news);
    });
  }
}

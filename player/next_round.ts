/** Play again: starts the next round without asking again what the last one settled. */

import { signal } from "@preact/signals";
import type { Host } from "./host.ts";
import type { Values } from "./run/game.ts";
import { carriesValue, type Run } from "./run/run.ts";

export class NextRound {
  /** The run whose match is settled, so that the choice is not offered. */
  readonly decidedFor = signal<Run | "the next run" | undefined>();
  /** The key that began the last round, which passes the new round's title screen too. */
  #titleScreenKey: { run?: Run; key: string } | undefined;

  constructor(readonly host: Host) {}

  /** Starts a round of the same match, or of the one that `settings` describe. */
  async start(settings?: Values): Promise<void> {
    this.decidedFor.value = "the next run";
    await this.host.restart(settings);
    this.decidedFor.value = this.host.player.run;
  }

  async playAgain(): Promise<void> {
    const { player } = this.host;
    const { cue, journal } = player.run!;
    const key = cue?.again && journal.inputs.find((input) => !carriesValue(input));
    await this.start();
    this.#titleScreenKey = key ? { run: player.run, key } : undefined;
    this.noteCue();
  }

  /** Call when the cue changes. */
  noteCue(): void {
    const { run, input } = this.host.player;
    const pending = this.#titleScreenKey;
    if (!pending || run?.cue?.pace === "fast") return;
    this.#titleScreenKey = undefined;
    if (run === pending.run && run!.journal.events.length === 0) input.tap([pending.key]);
  }

  /** Call at each key. Once a round's last screen is still, some keys answer what it asks. */
  notePress(key: string): void {
    const { player, session } = this.host;
    const { over, pad, again } = player.run?.cue ?? {};
    if (!over || !session.round.peek()?.isStill.peek()) return;
    const { yes, no } = again === true ? { yes: key, no: undefined } : again ?? {};
    if (key === no) queueMicrotask(() => this.host.restart());
    else if (key === yes || (pad && key === player.pad?.buttons[0]?.key)) {
      queueMicrotask(() => this.playAgain());
    }
  }
}

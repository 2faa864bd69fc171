/**
 * Handles Play again, which starts a new round without making the user choose a match or pass the
 * title screen again. A match here is a preset of settings, such as the choice of opponent.
 */

import { signal } from "@preact/signals";
import type { Host } from "./host.ts";
import type { Values } from "./run/game.ts";
import { carriesValue, type Run } from "./run/run.ts";

export class NextRound {
  /** The run whose match has already been chosen, so that the choice is not offered again. */
  readonly decidedFor = signal<Run | "the next run" | undefined>();
  /** The key that started the last round, which is tapped to pass the new round's title screen. */
  #titleScreenKey: { run?: Run; key: string } | undefined;

  constructor(readonly host: Host) {}

  /** Starts a round with `settings`, or with the last round's settings if none are given. */
  async start(settings?: Values): Promise<void> {
    this.decidedFor.value = "the next run";
    await this.host.restart(settings);
    this.decidedFor.value = this.host.player.run;
  }

  async playAgain(): Promise<void> {
    const { player } = this.host;
    const { cue, journal } = player.run!;
    const again = cue?.again;
    const startKeys = again === true ? undefined : again?.start;
    const startsGame = (input: string): boolean =>
      startKeys?.includes(input) ?? !carriesValue(input);
    const key = again && (journal.inputs.find(startsGame) ?? startKeys?.[0]);
    await this.start();
    this.#titleScreenKey = key ? { run: player.run, key } : undefined;
    this.noteCue();
  }

  /**
   * Call when the cue changes. It taps the title screen's key once any fast-forwarded wait is over.
   */
  noteCue(): void {
    const { run, input } = this.host.player;
    const pending = this.#titleScreenKey;
    if (!pending || run?.cue?.pace === "fast") return;
    this.#titleScreenKey = undefined;
    if (run === pending.run && run!.journal.events.length === 0) input.tap([pending.key]);
  }

  /** Call at each key press. On a frozen game-over screen, some keys answer "Play again?". */
  notePress(key: string): void {
    const { player, session } = this.host;
    const { over, pad, again } = player.run?.cue ?? {};
    if (!over || !session.round.peek()?.isFrozen.peek()) return;
    const { yes, no } = again === true ? { yes: key, no: undefined } : again ?? {};
    if (key === no) queueMicrotask(() => this.host.restart());
    else if (key === yes || (pad && key === player.pad?.buttons[0]?.key)) {
      queueMicrotask(() => this.playAgain());
    }
  }
}

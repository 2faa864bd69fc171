/** What outlasts a round: the memory that its game keeps, its record, and the day's result. */

import { formatLink } from "../links/link.ts";
import { courseLink, replayLink } from "../links/round_links.ts";
import { isCurrent } from "../run/daily.ts";
import type { Game, Values } from "../run/game.ts";
import type { Round } from "../run/round.ts";
import { LARGE, SMALL } from "./keys.ts";
import { type RoundRecord, withRecords } from "./records.ts";
import { raise, type Store, valuesIn } from "./store.ts";

/** The name under which a game's best score is kept. A program need not keep one itself. */
export function bestName({ score }: Game): string | undefined {
  return score?.best ?? score?.current;
}

export function bestOf(store: Store, id: string, name: string | undefined): number {
  return valuesIn(store.small.read(SMALL.kept(id)))[name ?? ""] ?? 0;
}

/** The memory that a game keeps between rounds, such as its high score. */
export function readKept(store: Store, id: string, { keep }: Game): Values {
  const stored = Object.entries(valuesIn(store.small.read(SMALL.kept(id))));
  return Object.fromEntries(stored.filter(([name]) => keep.includes(name)));
}

/** An edited listing is another game, so nothing of it is kept. */
export class ScoreKeeper {
  readonly #bestBefore: number;
  readonly #seen: Values = {};
  #endedAt: number | undefined;

  constructor(readonly store: Store, readonly round: Round) {
    const { run } = round;
    const { id, game } = run.cartridge;
    const name = bestName(game);
    // A resumed round has raised the best already, so it goes by the one that it opened with.
    const best = bestOf(store, id, name);
    this.#bestBefore = best === round.score ? run.opening.kept[name!] ?? 0 : best;
    // What an earlier visit, or a replay's sender, left in the machine is not news.
    Object.assign(this.#seen, run.kept);
  }

  /** The best score apart from this round's. Another tab or an import may have raised it. */
  get toBeat(): number {
    const { id, game } = this.round.run.cartridge;
    const best = bestOf(this.store, id, bestName(game));
    return best > (this.round.score ?? 0) ? best : this.#bestBefore;
  }

  get #counts(): boolean {
    return this.round.isTouched && !this.round.run.cartridge.edited;
  }

  keepMemory(): void {
    const { store, round: { run } } = this;
    const { id, game } = run.cartridge;
    if (!this.#counts) return;
    for (const [name, value] of Object.entries(run.kept)) {
      if (value === this.#seen[name]) continue;
      const key = SMALL.kept(id);
      if (name === game.score?.best) raise(store, key, { [name]: value });
      else store.small.write(key, { ...valuesIn(store.small.read(key)), [name]: value });
      this.#seen[name] = value;
    }
  }

  /** A second call for one round replaces the first's record. */
  async record(): Promise<void> {
    const { store, round } = this;
    const { run: { cartridge: { id, game } }, standing, link: { day } } = round;
    if (!this.#counts) return;
    const { outcome, won, score = round.score } = round.result.peek() ?? {};
    const [course, replay] = [courseLink(round), replayLink(round)];
    const record: RoundRecord = {
      round: standing.key,
      at: this.#endedAt ??= Date.now(),
      score,
      outcome,
      won,
      assisted: standing.assisted,
      eased: round.isEased,
      course: course && formatLink(course),
      replay: replay && formatLink(replay),
    };
    const key = LARGE.records(id);
    this.keepMemory();
    if (score !== undefined) raise(store, SMALL.kept(id), { [bestName(game)!]: score });
    if (day && isCurrent(day)) raise(store, SMALL.days(id), { [day]: score ?? 0 });
    await store.large.change(key, (old) => withRecords(key, old, [record]));
  }
}

/** One search for a value, such as the score, as the user narrows it by playing. */

import type { Place } from "../../emu/values/place.ts";
import { search, type Sighting } from "../../emu/values/search.ts";
import { type Snapshot, snapshotOf } from "../../emu/values/snapshot.ts";
import type { Variables } from "../../emu/variables.ts";
import type { Run } from "../run/run.ts";
import type { Moment } from "./moment.ts";
import type { Past } from "./past.ts";

/** How long before the user's word the life may have been lost. */
const LOSS_FRAMES = 500;
const FRAMES_PER_LOSS_SNAPSHOT = 25;
/** The earlier play that ranks the candidates: a score seldom falls, and lives seldom change. */
const HISTORY = { frames: 3000, snapshots: 12 };

export class ValueSearch {
  readonly sightings: Sighting[] = [];
  /** The likeliest first. */
  candidates: Place[] = [];
  /** Where the last loss of a life was looked for, so that the next is not taken for the same one. */
  #lastLoss: { run: Run; frame: number } | undefined;

  constructor(readonly language: Variables) {}

  /** One number alone could be anywhere, so the user is asked for another before they choose. */
  get isNarrowed(): boolean {
    const seen = this.sightings.map((sighting, index) => "saw" in sighting ? sighting.saw : ~index);
    return new Set(seen).size > 1;
  }

  /** `typed` is the digits as the screen shows them. Resolves to whether anything held them. */
  addNumber(past: Past, { frame, snapshot }: Moment, typed: string): Promise<boolean> {
    // Only zeros in front show how wide the number can grow.
    const digits = /^0./.test(typed) ? typed.length : undefined;
    return this.#add(past, { snapshot, saw: Number(typed), digits }, frame);
  }

  /** `frame` is when the user said so. Resolves to whether anything has fallen by one. */
  async addLoss(past: Past, frame: number): Promise<boolean> {
    const { run } = past;
    const last = this.#lastLoss?.run === run && this.#lastLoss.frame < frame
      ? this.#lastLoss.frame
      : 0;
    const from = Math.max(frame - LOSS_FRAMES, last);
    this.#lastLoss = { run, frame: run.frame };
    const snapshots = (await Promise.all([
      this.#snapshots(past, from, from, 1),
      this.#snapshots(past, from, run.frame, FRAMES_PER_LOSS_SNAPSHOT),
    ])).flat();
    return await this.#add(past, { snapshots, change: -1 }, from);
  }

  /** A sighting that nothing fits is taken for a slip, and leaves the search as it was. */
  async #add(past: Past, sighting: Sighting, frame: number): Promise<boolean> {
    const from = Math.max(frame - HISTORY.frames, 0);
    const every = Math.ceil((frame - from + 1) / HISTORY.snapshots);
    const history = await this.#snapshots(past, from, frame, every);
    const candidates = search([...this.sightings, sighting], history);
    if (candidates.length === 0) return false;
    this.sightings.push(sighting);
    this.candidates = candidates;
    return true;
  }

  #snapshots(past: Past, from: number, to: number, every: number): Promise<Snapshot[]> {
    return past.visit({ from, to, every }, ({ machine }) => snapshotOf(machine, this.language));
  }
}

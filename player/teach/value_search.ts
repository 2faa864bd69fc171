/** One search for a value, such as the score, as the user narrows it by playing. */

import type { Place } from "../../emu/values/place.ts";
import { search, type Sighting } from "../../emu/values/search.ts";
import type { ChangeSighting } from "../../emu/values/sighting.ts";
import { type Snapshot, snapshotOf } from "../../emu/values/snapshot.ts";
import type { Variables } from "../../emu/variables.ts";
import type { Moment } from "./moment.ts";
import type { Past } from "./past.ts";

/** How long before the user's word the life may have been lost. */
const LOSS_FRAMES = 500;
const LATE_LOSS_FRAMES = 400;
const FRAMES_PER_LOSS_SNAPSHOT = 25;
/** The earlier play that ranks the candidates: a score seldom falls, and lives seldom change. */
const HISTORY = { frames: 3000, snapshots: 12 };

export class ValueSearch {
  readonly sightings: Sighting[] = [];
  /** The likeliest first. */
  candidates: Place[] = [];
  #lastLoss: { past: Past; sighting: ChangeSighting; from: number; frame: number } | undefined;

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
    const last = this.#lastLoss?.past === past && this.#lastLoss.frame < frame
      ? this.#lastLoss.frame
      : 0;
    const from = Math.max(frame - LOSS_FRAMES, last);
    const sighting = {
      snapshots: await this.#lossSnapshots(past, from, past.run.frame),
      change: -1,
    };
    if (!await this.#add(past, sighting, from)) return false;
    this.#lastLoss = { past, sighting, from, frame };
    return true;
  }

  /** Some games take the life away only as the next begins, which may be after the user's word. */
  async #widenLastLoss(): Promise<void> {
    if (!this.#lastLoss) return;
    const { past, sighting, from, frame } = this.#lastLoss;
    // A round that has been rewound no longer holds that loss.
    if (past.run.frame <= frame) return;
    sighting.snapshots = await this.#lossSnapshots(past, from, frame + LATE_LOSS_FRAMES);
  }

  async #lossSnapshots(past: Past, from: number, to: number): Promise<Snapshot[]> {
    const first = await this.#snapshots(past, from, from, 1);
    return [...first, ...await this.#snapshots(past, from, to, FRAMES_PER_LOSS_SNAPSHOT)];
  }

  /** A sighting that nothing fits is taken for a slip, and leaves the search as it was. */
  async #add(past: Past, sighting: Sighting, frame: number): Promise<boolean> {
    await this.#widenLastLoss();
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

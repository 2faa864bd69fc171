/** One search for a value, such as the score, as the user narrows it by playing. */

import type { Place } from "../../emu/values/place.ts";
import { search, type Sighting } from "../../emu/values/search.ts";
import type { ChangeSighting } from "../../emu/values/sighting.ts";
import { readSnapshot, type Snapshot, snapshotOf } from "../../emu/values/snapshot.ts";
import type { Variables } from "../../emu/variables.ts";
import type { Moment } from "./moment.ts";
import type { Past } from "./past.ts";

/** How long before the user's word the life may have been lost. */
const LOSS_FRAMES = 500;
const LATE_LOSS_FRAMES = 400;
const FRAMES_PER_FOLLOW = 100;
const FRAMES_PER_LOSS_SNAPSHOT = 25;
/** The earlier play that ranks the candidates: a score seldom falls, and lives seldom change. */
const HISTORY = { frames: 3000, snapshots: 12 };

/**
 * One sighting fits many places. Small numbers read the same in several forms. A byte that only
 * goes from 1 to 0 is more often a flag than a life.
 */
export type Doubt = "one sighting" | "form" | "flag";

interface Loss {
  past: Past;
  sighting: ChangeSighting;
  /** The frames of its first snapshot, of the user's word, and of the latest look at it. */
  from: number;
  frame: number;
  until: number;
}

export class ValueSearch {
  readonly sightings: Sighting[] = [];
  /** The likeliest first. */
  candidates: Place[] = [];
  #lastLoss: Loss | undefined;
  #history: Snapshot[] = [];

  constructor(readonly language: Variables) {}

  /** Why the likeliest candidate cannot be relied on yet, if it cannot. */
  get doubt(): Doubt | undefined {
    const { sightings, candidates: [best, ...others] } = this;
    const numbers = sightings.flatMap((sighting) => "saw" in sighting ? sighting.saw : []);
    const losses = sightings.length - numbers.length;
    if (new Set(numbers).size + losses < 2) return "one sighting";
    if (losses === 0) return others.some((other) => isOtherForm(best, other)) ? "form" : undefined;
    return this.#largestSeen(best) < 2 ? "flag" : undefined;
  }

  #largestSeen(place: Place): number {
    const snapshots = this.sightings.flatMap((each) =>
      "saw" in each ? each.snapshot : each.snapshots
    );
    return Math.max(...snapshots.map((snapshot) => readSnapshot(snapshot, place) || 0));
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
    this.#lastLoss = { past, sighting, from, frame, until: frame };
    return true;
  }

  /** Call now and then as play goes on, so that a life that is taken late is still seen. */
  async followLoss(): Promise<void> {
    const loss = this.#lastLoss;
    if (!loss || loss.until >= loss.frame + LATE_LOSS_FRAMES) return;
    if (loss.past.run.frame < loss.until + FRAMES_PER_FOLLOW) return;
    await this.#widenLastLoss();
    const candidates = search(this.sightings, this.#history);
    if (candidates.length > 0) this.candidates = candidates;
  }

  /** Some games take the life away only as the next begins, which may be after the user's word. */
  async #widenLastLoss(): Promise<void> {
    if (!this.#lastLoss) return;
    const { past, sighting, from, frame } = this.#lastLoss;
    // A round that has been rewound no longer holds that loss.
    if (past.run.frame <= frame) return;
    this.#lastLoss.until = past.run.frame;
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
    this.#history = history;
    return true;
  }

  #snapshots(past: Past, from: number, to: number, every: number): Promise<Snapshot[]> {
    return past.visit({ from, to, every }, ({ machine }) => snapshotOf(machine, this.language));
  }
}

function isOtherForm(a: Place, b: Place): boolean {
  return "address" in a && "address" in b && a.format !== b.format && a.bank === b.bank &&
    a.address < b.address + b.bytes && b.address < a.address + a.bytes;
}

/**
 * The CPC's and the SAM's ROMs start a record with a leader of equal pulses and two short ones.
 * Then comes a cycle of two pulses for each bit, longer for a one.
 */

/** The ROMs need this many pulses before they accept a leader. */
const MIN_LEADER_PULSES = 256;
// These are measured in leader pulses.
const LEADER_TOLERANCE = 0.3;
const MAX_SYNC_PULSE = 0.85;
const MAX_SYNC_CYCLE = 1.3;
export const MAX_BIT_CYCLE = 3;

/** Finds where a record's bits start. Like the ROMs, it takes the speed from the leader. */
export class LeaderFinder {
  meanTicks = 0;
  /** How many equal pulses there have been in a row. */
  pulses = 0;
  /** The length of the pulse before, or 0 at the start. */
  lastTicks = 0;

  get isInLeader(): boolean {
    return this.pulses >= MIN_LEADER_PULSES;
  }

  /** Takes the next pulse. Returns true if it is the second short one, which the bits follow. */
  take(ticks: number): boolean {
    const { meanTicks: mean, lastTicks: last } = this;
    const isShort = this.isInLeader && ticks < MAX_SYNC_PULSE * mean;
    if (isShort && last < MAX_SYNC_PULSE * mean && last + ticks <= MAX_SYNC_CYCLE * mean) {
      return true;
    }
    this.lastTicks = ticks;
    if (isShort) return false;
    this.pulses = Math.abs(ticks - mean) <= LEADER_TOLERANCE * mean ? this.pulses + 1 : 1;
    this.meanTicks += (ticks - mean) / Math.min(this.pulses, MIN_LEADER_PULSES);
    return false;
  }
}

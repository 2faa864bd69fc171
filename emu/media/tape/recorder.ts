/**
 * Listens to a machine's cassette output, decodes it into records, and gathers those into files. A
 * file stays in the recorder's state until it is complete. An interrupted SAVE therefore spoils no
 * earlier file, and running the same frames twice records the file once.
 */

import {
  between,
  bytes,
  fields,
  list,
  pairOf,
  type Part,
  real,
  type StateOf,
  whole,
} from "../../state.ts";
import { LeaderFinder, MAX_BIT_CYCLE } from "./leader.ts";
import { TICKS_PER_MS } from "./signal.ts";
import type { TurboBlock } from "./tzx.ts";

/** What a header record says about its file. */
export interface RecordHeader {
  /** The file's name and type. A new file replaces one with the same label. */
  label: string;
  isFirst: boolean;
  isLast: boolean;
}

/** Reads a record as one of a machine's headers, or returns undefined if it is not one. */
export type HeaderReader = (record: Uint8Array) => RecordHeader | undefined;

const HEADERLESS_LABEL = "Records with no header";
/** Records with no header that come closer together than this belong to one file. */
const FILE_GAP_FRAMES = 500;
const PAUSE_AFTER_HEADER_MS = 1000;
/** After a block a CPC stops its motor, and allows it over two seconds to start again. */
const PAUSE_AFTER_DATA_MS = 2500;

/** A longer pulse is silence. Three of them still fit the 16 bits of a TZX's timings. */
const MAX_PULSE_TICKS = 6 * TICKS_PER_MS;
const MAX_LEADER_PULSES = 0xffff;
/** A SAM can save all of its 512K as one record. */
const MAX_RECORD_BITS = 8 * 0x81000;
const MAX_FILE_RECORDS = 1024;
/** A bit's cycle is held in one byte, in these fractions of a leader pulse. */
const STEPS_PER_LEADER_PULSE = 64;
/** In every known form a one takes about twice as long as a zero. */
const LEAST_ONE_TO_ZERO = 1.5;
/**
 * The next record's leader is recognised by this many cycles in a row that are within the tolerance
 * below of the present leader's cycle.
 */
const NEXT_LEADER_CYCLES = 32;
const NEXT_LEADER_TOLERANCE = 0.1;
/** The shortest record is a flag, one byte and a checksum. */
const LEAST_RECORD_BYTES = 3;

const word = between(0, 0xffff);
const pair = pairOf(word);
const STATE = fields({
  /** The time of the last edge, in ticks from the start of the frame. */
  lastEdge: real,
  leader: fields({ meanTicks: real, pulses: whole, lastTicks: real }),
  /** The second sync pulse, or 0 until one has come. */
  syncTicks: word,
  /** The first pulse of the present bit, or 0 between bits. */
  halfBitTicks: word,
  cycles: bytes(),
  file: list(fields({ leader: pair, sync: pair, bitTicks: pair, bytes: bytes(), pauseMs: word })),
  framesSinceRecord: between(0, FILE_GAP_FRAMES),
});
type RecorderState = StateOf<typeof STATE>;

export class Recorder implements Part<RecorderState> {
  readonly schema = STATE;
  #lastEdge = -MAX_PULSE_TICKS;
  #leader = new LeaderFinder();
  #syncTicks = 0;
  #halfBitTicks = 0;
  #cycles: number[] = [];
  #file: TurboBlock[] = [];
  #framesSinceRecord = FILE_GAP_FRAMES;

  /** `keep` is called with each file once it is complete. */
  constructor(
    readonly headerIn: HeaderReader,
    readonly keep: (label: string, blocks: readonly TurboBlock[]) => void,
  ) {}

  /** This is false for a frame after each record, so that a host never fast-forwards for ever. */
  get isRecording(): boolean {
    return this.#leader.isInLeader && this.#framesSinceRecord > 1;
  }

  /** Whether a record is being written, or the last one ended within this many frames. */
  wasActiveWithin(frames: number): boolean {
    return this.isRecording || this.#framesSinceRecord < Math.min(frames, FILE_GAP_FRAMES);
  }

  /** The output has changed level, at this many ticks from the start of the frame. */
  edge(time: number): void {
    const ticks = Math.round(time - this.#lastEdge);
    this.#lastEdge = time;
    if (ticks <= 0 || ticks >= MAX_PULSE_TICKS) this.#endRecord();
    else if (this.#syncTicks > 0) this.#takeHalfBit(ticks);
    else this.#takeLeaderPulse(ticks);
  }

  endFrame(ticks: number): void {
    this.#lastEdge = Math.max(this.#lastEdge - ticks, -MAX_PULSE_TICKS);
    if (this.#lastEdge === -MAX_PULSE_TICKS && this.#leader.pulses > 0) this.#endRecord();
    if (this.#framesSinceRecord < FILE_GAP_FRAMES) this.#framesSinceRecord++;
    else if (!this.#leader.isInLeader && this.#file.length > 0 && this.#isFileWhole) {
      this.#file = [];
    }
  }

  /** Adds a record to the file that is being saved. The built-in firmware calls it directly. */
  add(record: Omit<TurboBlock, "pauseMs">): void {
    const header = this.headerIn(record.bytes);
    const followsHeader = this.#file.length > 0 && this.headerIn(this.#file.at(-1)!.bytes);
    const continues = header ? !header.isFirst : followsHeader || this.#isFileWhole;
    if (!continues || this.#file.length === MAX_FILE_RECORDS) this.#file = [];
    this.#file.push({ ...record, pauseMs: header ? PAUSE_AFTER_HEADER_MS : PAUSE_AFTER_DATA_MS });
    this.#framesSinceRecord = 0;
    if (!this.#isFileWhole) return;
    this.keep(this.headerIn(this.#file[0].bytes)?.label ?? HEADERLESS_LABEL, this.#file);
  }

  /** A file is whole once its last header has its data, or if it has no header. */
  get #isFileWhole(): boolean {
    const headers = this.#file.map(({ bytes }) => this.headerIn(bytes));
    return !headers.at(-1) && (headers.findLast(Boolean)?.isLast ?? true);
  }

  #takeLeaderPulse(ticks: number): void {
    const leader = this.#leader;
    const wasInLeader = leader.isInLeader;
    if (leader.take(ticks)) this.#syncTicks = ticks;
    else if (leader.pulses > MAX_LEADER_PULSES) this.#endRecord();
    else if (wasInLeader && !leader.isInLeader) this.#framesSinceRecord = 0;
  }

  #takeHalfBit(ticks: number): void {
    const cycle = (this.#halfBitTicks + ticks) / this.#leader.meanTicks;
    if (cycle > MAX_BIT_CYCLE || this.#cycles.length === MAX_RECORD_BITS) return this.#endRecord();
    if (this.#halfBitTicks === 0) return void (this.#halfBitTicks = ticks);
    this.#halfBitTicks = 0;
    this.#cycles.push(Math.round(cycle * STEPS_PER_LEADER_PULSE));
    if (!endsInNextLeader(this.#cycles)) return;
    this.#cycles.length -= NEXT_LEADER_CYCLES;
    this.#endRecord();
  }

  #endRecord(): void {
    const { meanTicks, pulses, lastTicks, isInLeader } = this.#leader;
    // Some savers stop without an edge to end their last bit.
    const lastCycle = 2 * this.#halfBitTicks / meanTicks * STEPS_PER_LEADER_PULSE;
    const data = decode(lastCycle > 0 ? [...this.#cycles, lastCycle] : this.#cycles);
    if (data) {
      const ticksOf = (cycle: number): number =>
        Math.round(cycle / 2 * meanTicks / STEPS_PER_LEADER_PULSE);
      this.add({
        leader: [Math.round(meanTicks), pulses],
        sync: [lastTicks, this.#syncTicks],
        bitTicks: [ticksOf(data.zero), ticksOf(data.one)],
        bytes: data.bytes,
      });
    }
    if (isInLeader) this.#framesSinceRecord = 0;
    this.#leader = new LeaderFinder();
    this.#syncTicks = this.#halfBitTicks = 0;
    this.#cycles = [];
  }

  save(): RecorderState {
    const { meanTicks, pulses, lastTicks } = this.#leader;
    return {
      lastEdge: this.#lastEdge,
      leader: { meanTicks, pulses, lastTicks },
      syncTicks: this.#syncTicks,
      halfBitTicks: this.#halfBitTicks,
      cycles: Uint8Array.from(this.#cycles),
      file: this.#file.map(copyOf),
      framesSinceRecord: this.#framesSinceRecord,
    };
  }

  restore(state: RecorderState): void {
    this.#lastEdge = state.lastEdge;
    Object.assign(this.#leader, state.leader);
    this.#syncTicks = state.syncTicks;
    this.#halfBitTicks = state.halfBitTicks;
    this.#cycles = [...state.cycles];
    this.#file = state.file.map(copyOf);
    this.#framesSinceRecord = state.framesSinceRecord;
  }
}

function copyOf(block: TurboBlock): RecorderState["file"][number] {
  const { leader, sync, bitTicks, bytes, pauseMs } = block;
  return {
    leader: [...leader],
    sync: [...sync],
    bitTicks: [...bitTicks],
    bytes: bytes.slice(),
    pauseMs,
  };
}

/**
 * Whether the last cycles are the next record's leader, which follows with no gap on a SAM. A run
 * of ones on a CPC looks the same, so the record so far must have no cycles like the leader's.
 */
function endsInNextLeader(cycles: readonly number[]): boolean {
  const isLikeLeader = (cycle: number): boolean =>
    Math.abs(cycle / (2 * STEPS_PER_LEADER_PULSE) - 1) <= NEXT_LEADER_TOLERANCE;
  const start = cycles.length - NEXT_LEADER_CYCLES;
  if (start <= 0 || isLikeLeader(cycles[start - 1])) return false;
  for (let at = cycles.length - 1; at >= start; at--) if (!isLikeLeader(cycles[at])) return false;
  const before = cycles.slice(0, start);
  // The cycles just before a leader are uneven.
  return !before.slice(0, -8).some(isLikeLeader) && decode(before) !== undefined;
}

/**
 * Decodes cycles into bytes, and gives the mean cycles of a zero and a one. Returns undefined
 * unless both kinds occur.
 */
function decode(
  cycles: readonly number[],
): { bytes: Uint8Array; zero: number; one: number } | undefined {
  const bytes = new Uint8Array(cycles.length >> 3);
  if (bytes.length < LEAST_RECORD_BYTES) return undefined;
  const bits = cycles.slice(0, 8 * bytes.length);
  // The last byte is left out of the means, since a saver may distort it as it stops.
  const even = bits.slice(0, -8);
  const middle = (even.reduce((a, b) => Math.min(a, b)) + even.reduce((a, b) => Math.max(a, b))) /
    2;
  const [zero, one] = [false, true].map((isOne) => {
    const alike = even.filter((cycle) => cycle > middle === isOne);
    return alike.reduce((sum, cycle) => sum + cycle, 0) / alike.length;
  });
  if (!(one >= LEAST_ONE_TO_ZERO * zero)) return undefined;
  bits.forEach((cycle, bit) => bytes[bit >> 3] |= +(cycle > middle) << (~bit & 7));
  return { bytes, zero, one };
}

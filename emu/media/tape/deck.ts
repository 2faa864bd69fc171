import type { TapeDeck } from "../../machine.ts";
import { between, fields, flag, type Part, real, type StateOf } from "../../state.ts";
import { Head } from "./head.ts";
import { RecordedTape } from "./recorded_tape.ts";
import { type HeaderReader, Recorder } from "./recorder.ts";
import { joinSignals, type Signal, TICKS_PER_SECOND } from "./signal.ts";

/** The tape is rewound when a program has listened at its end for this many frames. */
const FRAMES_BEFORE_REWIND = 100;
/**
 * The deck rewinds once in each search for a file. A search ends when the program has not read the
 * tape for this many frames.
 */
const FRAMES_AFTER_SEARCH = 500;
/**
 * During a search, a program that makes no sound and reads no keys for this many frames is assumed
 * to be a loader that is busy between two parts.
 */
const LOADER_BUSY_FRAMES = 25;
/**
 * The motor must have been off for this many frames for its start to count as a load, because some
 * games switch it by accident as they scan the keys.
 */
const REST_FRAMES = 25;

const STATE = fields({
  /** The head's position, in ticks. */
  position: real,
  running: flag,
  restFrames: between(0, REST_FRAMES),
  quietFrames: between(0, FRAMES_AFTER_SEARCH),
  busyFrames: between(0, LOADER_BUSY_FRAMES),
  blankFrames: between(0, FRAMES_BEFORE_REWIND),
  hasRewound: flag,
});
type DeckState = StateOf<typeof STATE>;

/** What is in the deck as a machine starts. */
export interface Tapes {
  /** The tape that the program came on. */
  program?: Signal;
  /** The image of what the machine has saved to tape before. */
  saved?: Uint8Array;
}

/** How a machine uses its cassette port. */
export interface TapePort {
  clockHz: number;
  /** A load counts as over once the program has not read the tape for this many frames. */
  loadTimeoutFrames: number;
  headerIn: HeaderReader;
}

/**
 * A cassette recorder that behaves as if someone kept PLAY down and rewound the tape once in each
 * search. It plays the program's tape followed by the saved files, and never records over the
 * program's tape. Times are in the machine's clock, from the start of the frame.
 */
export class Deck implements TapeDeck, Part<DeckState> {
  readonly schema = STATE;
  readonly saved: RecordedTape;
  /** The recorder has a state of its own, which the machine must save too. */
  readonly recorder: Recorder;
  readonly #program: Signal | undefined;
  #head: Head;
  readonly #ticksPerClock: number;
  readonly #loadTimeoutFrames: number;
  #running = false;
  #restFrames = REST_FRAMES;
  /** The position that the head had at the start of the frame, while the tape is running. */
  #origin = 0;
  /**
   * The time until which the level cannot change. Loaders poll many times a pulse, so this saves
   * work.
   */
  #steadyUntil = 0;
  /** The frames since the program last listened or started the motor. */
  #quietFrames: number;
  #busyFrames = 0;
  #blankFrames = 0;
  #hasRewound = false;

  constructor({ program, saved }: Tapes, { clockHz, loadTimeoutFrames, headerIn }: TapePort) {
    this.#program = program;
    this.saved = new RecordedTape(saved);
    this.recorder = new Recorder(headerIn, (label, blocks) => {
      if (this.saved.put(label, blocks)) this.#rewindSaved();
    });
    this.#head = this.#newHead();
    this.#ticksPerClock = TICKS_PER_SECOND / clockHz;
    this.#quietFrames = this.#loadTimeoutFrames = loadTimeoutFrames;
  }

  #newHead(): Head {
    return new Head(joinSignals([this.#program, this.saved.signal].filter((each) => !!each)));
  }

  /**
   * Rewinds to the start of what has been saved, unless the head is still in the program's tape.
   */
  #rewindSaved(): void {
    const { position } = this.#head;
    this.#head = this.#newHead();
    this.#head.windTo(Math.min(position, this.#program?.ticks ?? 0));
    this.#origin += this.#head.position - position;
    this.#steadyUntil = 0;
  }

  get seconds(): number {
    return this.#head.position / TICKS_PER_SECOND;
  }

  get lengthSeconds(): number {
    return this.#head.length / TICKS_PER_SECOND;
  }

  get isWanted(): boolean {
    return this.#quietFrames < this.#loadTimeoutFrames;
  }

  get isLoading(): boolean {
    const isAtWork = this.#busyFrames === LOADER_BUSY_FRAMES;
    return (this.#running && this.isWanted || isAtWork) && !this.#head.atEnd || this.isRecording;
  }

  get isRecording(): boolean {
    return this.recorder.isRecording;
  }

  get isBlank(): boolean {
    return this.#head.length === 0;
  }

  get holdsProgram(): boolean {
    return this.#program !== undefined;
  }

  /** The machine's cassette output has changed level. */
  noteOutputEdge(time: number): void {
    this.recorder.edge(time * this.#ticksPerClock);
  }

  isHighAt(time: number): boolean {
    if (!this.#running) return false;
    if (time >= this.#steadyUntil) this.#findPulse(time);
    return this.#head.high;
  }

  #findPulse(time: number): void {
    const head = this.#head;
    head.advanceTo(this.#positionAt(time));
    this.#steadyUntil = (head.pulseEnd - this.#origin) / this.#ticksPerClock | 0;
  }

  setRunning(running: boolean, time: number): void {
    if (running !== this.#running) this.read(time, () => this.#running = running);
  }

  /** Lets the built-in firmware move the head and read the tape in no emulated time. */
  read<Result>(time: number, work: (head: Head) => Result): Result {
    this.#catchUp(time);
    try {
      return work(this.#head);
    } finally {
      this.#origin = this.#head.position - time * this.#ticksPerClock;
      this.#steadyUntil = 0;
    }
  }

  /**
   * Runs `find` from the head's position, then from the start. If both fail, the head is put back.
   */
  search<Found>(time: number, find: (head: Head) => Found | undefined): Found | undefined {
    return this.read(time, (head) => {
      const { position } = head;
      for (const start of [position, 0]) {
        head.windTo(start);
        const found = find(head);
        if (found !== undefined) return found;
      }
      head.windTo(position);
    });
  }

  /**
   * Call at the end of each frame. `wasBusy` means that the program made no sound, read no keys and
   * took no interrupts.
   */
  endFrame(time: number, wasListenedTo: boolean, wasBusy = false): void {
    this.recorder.endFrame(time * this.#ticksPerClock);
    const head = this.#head;
    // A CPC's motor runs on for seconds after a save, which must not carry the head past the file.
    const isHeld = !wasListenedTo && this.recorder.wasActiveWithin(this.#quietFrames);
    this.#catchUp(isHeld ? 0 : time);
    const hasStarted = this.#running && this.#restFrames === REST_FRAMES;
    this.#restFrames = this.#running ? 0 : Math.min(this.#restFrames + 1, REST_FRAMES);
    if (wasListenedTo || hasStarted) this.#quietFrames = 0;
    else if (this.#quietFrames < FRAMES_AFTER_SEARCH) this.#quietFrames++;
    else this.#hasRewound = false;

    const mayBeLoader = wasBusy && this.#quietFrames < FRAMES_AFTER_SEARCH;
    this.#busyFrames = mayBeLoader ? Math.min(this.#busyFrames + 1, LOADER_BUSY_FRAMES) : 0;

    // Saved files may be loaded back to back in any order, so their tape may be rewound repeatedly.
    const mayRewind = !this.#hasRewound || this.saved.signal !== undefined;
    const awaitsRewind = wasListenedTo && head.atEnd && mayRewind;
    this.#blankFrames = awaitsRewind ? this.#blankFrames + 1 : 0;
    if (this.#blankFrames >= FRAMES_BEFORE_REWIND) {
      head.windTo(0);
      this.#hasRewound = true;
    }
    this.#beginFrame();
  }

  #beginFrame(): void {
    this.#origin = this.#head.position;
    this.#steadyUntil = 0;
  }

  #positionAt(time: number): number {
    return this.#origin + time * this.#ticksPerClock;
  }

  /** A frame's last instruction may have read a little beyond the frame's end. */
  #catchUp(time: number): void {
    if (this.#running) this.#head.windTo(this.#positionAt(time));
  }

  save(): DeckState {
    return {
      position: this.#head.position,
      running: this.#running,
      restFrames: this.#restFrames,
      quietFrames: this.#quietFrames,
      busyFrames: this.#busyFrames,
      blankFrames: this.#blankFrames,
      hasRewound: this.#hasRewound,
    };
  }

  restore(state: DeckState): void {
    this.#head.windTo(state.position);
    this.#running = state.running;
    this.#restFrames = state.restFrames;
    this.#quietFrames = state.quietFrames;
    this.#busyFrames = state.busyFrames;
    this.#blankFrames = state.blankFrames;
    this.#hasRewound = state.hasRewound;
    this.#beginFrame();
  }
}

/** If a genuine ROM can load the first file within this time, it does so before `start` returns. */
export const SHORT_LOAD_SECONDS = 90;

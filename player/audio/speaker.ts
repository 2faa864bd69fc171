// This folder plays a machine's sound. `Speaker`, in this file, runs on the page and posts samples
// to an audio worklet, where `SampleQueue` buffers them.

import { type Machine, SAMPLE_RATE_HZ } from "../../emu/machine.ts";
import type { SoundBlock, SoundMessage } from "./sample_queue.ts";

const SUSPEND_AFTER_SILENT_SAMPLES = 5 * SAMPLE_RATE_HZ;
/**
 * This latency wakes the audio thread half as often as the default does, at the cost of one frame
 * of delay.
 */
const LATENCY_SECONDS = 0.025;
const MOST_UNHEARD_BLOCKS = 10;
const FROZEN_AFTER_MS = 500;

type SessionNavigator = Navigator & { audioSession?: { type: string } };

/** Plays a machine's sound. The game never waits for it, and goes on in silence if it fails. */
export class Speaker {
  /** On an iPhone, `playback` stops the user's music and ignores the silent switch. */
  sessionType: "ambient" | "playback" = "ambient";
  #context: AudioContext | undefined;
  #port: MessagePort | undefined;
  #amplifier: GainNode | undefined;
  #gain = 1;
  #wanted = false;
  #isSuspended = false;
  #unheard = 0;
  readonly #unsent: SoundBlock[] = [];
  /** The number of silent stereo pairs since the last sound. */
  #rest = 0;
  #lastSeen = { audioSeconds: -1, atMs: 0 };

  constructor(readonly workletUrl: string) {}

  /** True if sound is wanted, but the user has not yet made the gesture that browsers require. */
  get needsGesture(): boolean {
    return this.#wanted && this.#context === undefined;
  }

  get isOn(): boolean {
    return this.#wanted && this.#port !== undefined;
  }

  /** Pass false while muted or paused, so that the audio thread rests. */
  setWanted(wanted: boolean): void {
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    if (!wanted) this.#context?.suspend().catch(ignore);
    else if (navigator.userActivation?.hasBeenActive && this.#context) this.wake();
  }

  /** `volume` is from 0 to 1. It is squared, so that equal steps sound about equal. */
  setVolume(volume: number): void {
    this.#gain = Math.min(volume ** 2, 1);
    if (this.#amplifier) this.#amplifier.gain.value = this.#gain;
  }

  /** Call after each frame. */
  play({ sound, spec }: Machine): void {
    if (sound.length === 0) {
      this.#rest += SAMPLE_RATE_HZ / spec.framesPerSecond;
      if (this.#rest > SUSPEND_AFTER_SILENT_SAMPLES && !this.#isSuspended) this.#suspend();
      return;
    }
    if (this.#isSuspended) this.wake();
    // A few blocks are sent while the context resumes. If it is stuck, no backlog may build up.
    this.#unheard = this.#context?.state === "running" ? 0 : this.#unheard + 1;
    if (this.#unheard > MOST_UNHEARD_BLOCKS) return;
    this.#unsent.push({
      rest: Math.round(this.#rest),
      samples: sound.samples.slice(0, sound.length),
    });
    this.#rest = 0;
  }

  /** Call after each tick. One message for all of its frames wakes the audio thread once. */
  send(speed: number): void {
    if (this.#unsent.length === 0) return;
    const blocks = this.#unsent.splice(0);
    const message: SoundMessage = { blocks, speed };
    this.#port?.postMessage(message, blocks.map(({ samples }) => samples.buffer));
  }

  /** Suspends the audio thread during a long silence, which costs as much CPU to play as sound. */
  #suspend(): void {
    this.#isSuspended = true;
    this.#context?.suspend().catch(ignore);
  }

  /** Starts or resumes sound. Browsers allow it only once the user has made a gesture. */
  wake(): void {
    if (!this.#wanted || !globalThis.AudioWorkletNode) return;
    this.#isSuspended = false;
    this.#rest = Math.min(this.#rest, SAMPLE_RATE_HZ);
    const { audioSession } = navigator as SessionNavigator;
    if (audioSession && audioSession.type !== this.sessionType) {
      audioSession.type = this.sessionType;
    }
    if (!this.#context || this.#isDead(this.#context)) this.#open().catch(ignore);
    else if (this.#context.state !== "running") this.#context.resume().catch(ignore);
  }

  /** After a call or a screen lock, iOS can report "running" while the clock stands still. */
  #isDead({ state, currentTime }: AudioContext): boolean {
    const nowMs = performance.now();
    if (state !== "running" || currentTime !== this.#lastSeen.audioSeconds) {
      this.#lastSeen = { audioSeconds: state === "running" ? currentTime : -1, atMs: nowMs };
    }
    return state === "closed" || nowMs - this.#lastSeen.atMs > FROZEN_AFTER_MS;
  }

  async #open(): Promise<void> {
    this.#context?.close().catch(ignore);
    this.#port = undefined;
    this.#lastSeen.audioSeconds = -1;
    const context = this.#context = new AudioContext({ latencyHint: LATENCY_SECONDS });
    try {
      await context.audioWorklet.addModule(this.workletUrl);
    } catch {
      // A closed context is opened afresh by the next gesture.
      return context.close();
    }
    const options = { numberOfInputs: 0, outputChannelCount: [2] };
    const node = new AudioWorkletNode(context, "speaker", options);
    this.#amplifier = new GainNode(context, { gain: this.#gain });
    node.connect(this.#amplifier).connect(context.destination);
    this.#port = node.port;
  }
}

function ignore(): void {}

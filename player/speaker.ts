import { type Machine, SAMPLE_RATE_HZ } from "../emu/machine.ts";

/** Silence is sent for a while after a sound, so that short rests keep their length. */
const REST_FRAMES = 25;
const FROZEN_AFTER_MS = 500;

type SessionNavigator = Navigator & { audioSession?: { type: string } };

/** Plays a machine's sound. The game never waits for it, and goes on in silence if it fails. */
export class Speaker {
  #context: AudioContext | undefined;
  #port: MessagePort | undefined;
  #wanted = false;
  #restLeft = 0;
  #lastSeen = { audioSeconds: -1, atMs: 0 };

  constructor(readonly workletUrl: string) {
    // A touch grants activation only as it lifts. iOS can stop sound at any time, so these stay.
    for (const type of ["pointerup", "touchend", "click", "keydown"]) {
      addEventListener(type, () => this.#wake());
    }
  }

  get isOn(): boolean {
    return this.#wanted && this.#port !== undefined && this.#context?.state === "running";
  }

  /** False while muted or paused, when the audio thread should rest. */
  setWanted(wanted: boolean): void {
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    if (!wanted) this.#context?.suspend().catch(ignore);
    else if (navigator.userActivation?.hasBeenActive && this.#context) this.#wake();
  }

  play({ sound, spec }: Machine): void {
    if (sound.length > 0) this.#restLeft = REST_FRAMES;
    else if (this.#restLeft-- <= 0) return;
    const block = sound.length > 0
      ? sound.samples.slice(0, sound.length)
      : new Float32Array(2 * Math.round(SAMPLE_RATE_HZ / spec.framesPerSecond));
    this.#port?.postMessage(block, [block.buffer]);
  }

  #wake(): void {
    if (!this.#wanted || !globalThis.AudioWorkletNode) return;
    // Without this, an iPhone's ring switch silences the game.
    const { audioSession } = navigator as SessionNavigator;
    if (audioSession) audioSession.type = "playback";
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
    const context = this.#context = new AudioContext({ latencyHint: "balanced" });
    try {
      await context.audioWorklet.addModule(this.workletUrl);
    } catch {
      // A closed context is opened afresh by the next gesture.
      return context.close();
    }
    const options = { numberOfInputs: 0, outputChannelCount: [2] };
    const node = new AudioWorkletNode(context, "speaker", options);
    node.connect(context.destination);
    this.#port = node.port;
  }
}

function ignore(): void {}

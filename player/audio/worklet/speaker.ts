import { SAMPLE_RATE_HZ } from "../../../emu/machine.ts";
import { SampleQueue, type SoundMessage } from "../sample_queue.ts";

registerProcessor(
  "speaker",
  class extends AudioWorkletProcessor {
    readonly #queue = new SampleQueue(SAMPLE_RATE_HZ / sampleRate);

    constructor() {
      super();
      this.port.onmessage = ({ data }: MessageEvent<SoundMessage>) => {
        this.#queue.speed = data.speed;
        for (const block of data.blocks) this.#queue.add(block);
      };
    }

    process(_inputs: Float32Array[][], [[left, right]]: Float32Array[][]): boolean {
      this.#queue.play(left, right);
      return true;
    }
  },
);

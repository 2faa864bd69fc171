/** The cassette that a machine saves on. Like a disc, it is no part of the machine's state. */

import { ascii } from "../../bytes.ts";
import { InputError } from "../../errors.ts";
import type { SavedTape } from "../../machine.ts";
import { Recording, type Signal } from "./signal.ts";
import { playTurbo, type TurboBlock, turboBlockOf } from "./tzx.ts";
import { Id, splitBlocks } from "./tzx_blocks.ts";
import { writeGroupedTzx } from "./tzx_writer.ts";

/** The CPC's firmware lets its motor run for over two seconds before it listens. */
const LEAD_IN_MS = 3000;

/** In the image, which is a TZX, each file is a group of blocks that has the file's label. */
export class RecordedTape implements SavedTape {
  revision = 0;
  refusals = 0;
  /** Undefined while the tape is blank. */
  signal: Signal | undefined;
  #files = new Map<string, TurboBlock[]>();

  /** Takes an earlier result of `image()`. Throws `InputError` if it is damaged. */
  constructor(image?: Uint8Array) {
    let blocks: TurboBlock[] = [];
    for (const block of image ? splitBlocks(image) : []) {
      if (block.id === Id.GroupStart) this.#files.set(ascii(block.body), blocks = []);
      if (block.id === Id.Turbo) blocks.push(turboBlockOf(block));
    }
    if (this.#files.size > 0) this.signal = signalOf(this.#files);
  }

  /** Replaces the file with this label, or adds it at the end. Returns false if it will not fit. */
  put(label: string, blocks: readonly TurboBlock[]): boolean {
    const files = new Map(this.#files).set(label, [...blocks]);
    try {
      this.signal = signalOf(files);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.refusals++;
      return false;
    }
    this.#files = files;
    this.revision++;
    return true;
  }

  image(): Uint8Array {
    return writeGroupedTzx(this.#files, LEAD_IN_MS);
  }
}

function signalOf(files: Map<string, TurboBlock[]>): Signal {
  const recording = new Recording();
  recording.pause(LEAD_IN_MS);
  for (const blocks of files.values()) for (const block of blocks) playTurbo(block, recording);
  return recording.finish();
}

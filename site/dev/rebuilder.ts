/** Rebuilds the site whenever the games' folders change. */

import { InputError } from "../../emu/errors.ts";
import { type BuildOptions, buildSite } from "../build/build.tsx";
import { collectionStamp, type GameCache } from "../build/collection.ts";
import { digest, type Output } from "../build/output.ts";
import type { DevState } from "./protocol.ts";

export class Rebuilder {
  /** The last build that succeeded. */
  output: Output | undefined;
  state: DevState = { build: "" };

  readonly #cache: GameCache = new Map();
  #stamp: string | undefined;
  #building = Promise.resolve(false);

  constructor(readonly options: BuildOptions) {}

  /**
   * Rebuilds if anything has changed, and resolves to whether it had. It polls the files because
   * change events fail on shared drives, in containers, and when a folder is replaced.
   */
  refresh(): Promise<boolean> {
    // The Teach panel asks for builds too, and two at once could finish in the wrong order.
    return this.#building = this.#building.then(() => this.#buildIfChanged());
  }

  async #buildIfChanged(): Promise<boolean> {
    const stamp = this.#currentStamp();
    if (stamp === this.#stamp) return false;
    this.#stamp = stamp;
    try {
      this.output = await buildSite({ ...this.options, cache: this.#cache });
      // The service worker lists every file's hash, so its own hash identifies the build.
      this.state = { build: digest(this.output.files.get("sw.js")!.bytes) };
    } catch (error) {
      const fault = error instanceof InputError ? error.message : String((error as Error).stack);
      this.state = { ...this.state, fault };
    }
    return true;
  }

  #currentStamp(): string {
    try {
      return collectionStamp(this.options.gamesDir);
    } catch (error) {
      // The build will meet the same fault, and report it.
      return String(error);
    }
  }
}

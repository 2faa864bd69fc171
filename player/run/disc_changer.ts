import type { DiscDrive, Machine, Media } from "../../emu/machine.ts";
import { discsOf } from "../../emu/media/disc_set.ts";

/**
 * Lists the discs that came with a game, with the ids that a journal uses for them. The first disc
 * has the cartridge's id, and the others are numbered from 2.
 */
export function ownDiscs(
  { id, media }: { id: string; media?: Media },
): { id: string; label: string; bytes: Uint8Array }[] {
  return (media?.kind === "disc" ? discsOf(media) : [])
    .map((disc, index) => ({ ...disc, id: index === 0 ? id : `${index + 1}` }));
}

/** Counts a machine's writes to its disc and its tape. */
export function writesBy({ drive, tape }: Machine): number {
  return (drive?.revision ?? 0) + (tape?.saved.revision ?? 0);
}

/** Swaps a run's discs, and remembers what was written to each. `StoredDiscs` also stores them. */
export class DiscChanger {
  inDrive: string;
  readonly #images: Map<string, Uint8Array>;
  #revisionOfImage = 0;

  /**
   * `own` is the id of the disc that starts in the drive. `drive` is undefined on a machine that
   * has only a tape.
   */
  constructor(
    readonly drive: DiscDrive | undefined,
    readonly own: string,
    discs: readonly { id: string; bytes: Uint8Array }[],
  ) {
    this.inDrive = own;
    this.#images = new Map(discs.map(({ id, bytes }) => [id, bytes]));
  }

  /** Adds a disc unless this run already has it. `_key` is its storage key, for `StoredDiscs`. */
  add(id: string, bytes: Uint8Array, _key: string): void {
    if (!this.#images.has(id)) this.#images.set(id, bytes);
  }

  use(id = this.own): void {
    const image = this.#images.get(id);
    if (id === this.inDrive || !image) return;
    // This call keeps what was written to the outgoing disc.
    this.imageOf(this.inDrive);
    this.drive?.insert(image);
    this.inDrive = id;
  }

  /** Returns a disc's present image. The same array is returned until the disc is written to. */
  imageOf(id: string): Uint8Array | undefined {
    if (id === this.inDrive && this.drive && this.drive.revision !== this.#revisionOfImage) {
      this.#revisionOfImage = this.drive.revision;
      this.#images.set(id, this.drive.image());
    }
    return this.#images.get(id);
  }

  /**
   * Call after each frame. `StoredDiscs` overrides this to return whether the frame wrote anything
   * that needs storing, and to call `save` soon afterwards if so.
   */
  noteFrame(_save: () => void): boolean {
    return false;
  }

  async store(): Promise<void> {}
}

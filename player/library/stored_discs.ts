import type { Machine, SavedTape } from "../../emu/machine.ts";
import { notify } from "../notices.ts";
import { DiscChanger, writesBy } from "../run/disc_changer.ts";
import type { Store } from "../store/store.ts";
import { storeDisc } from "./disc_store.ts";

/** The delay between a write and saving the disc, so that one file's sectors are saved together. */
const SAVE_DELAY_MS = 150;

/** A disc or tape image, and the key that it is stored under. */
export interface StoredImage {
  key: string;
  /** Undefined if it has never been stored and came with no image. */
  bytes?: Uint8Array;
  /**
   * True if this image is in use because the stored image would not start. The user has already
   * been told of that.
   */
  isStandIn?: boolean;
}

/** Stores what a run writes to its discs and saves to tape. */
export class StoredDiscs extends DiscChanger {
  readonly #stored: Map<string, StoredImage>;
  readonly #tape: SavedTape | undefined;
  readonly #storedTape: StoredImage;
  #storedTapeRevision = 0;
  #seenWrites = 0;
  #seenRefusals = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #writing: Promise<unknown> = Promise.resolve();
  #hasWarned = false;

  /** `discs` maps ids to images. `own` is the id of the disc in the drive. */
  constructor(
    readonly storage: Store,
    readonly machine: Machine,
    own: string,
    discs: Map<string, StoredImage>,
    storedTape: StoredImage,
  ) {
    super(machine.drive, own, [...discs].flatMap(([id, { bytes }]) => bytes ? { id, bytes } : []));
    this.#stored = new Map([...discs].map(([id, disc]) => [id, { ...disc }]));
    this.#tape = machine.tape?.saved;
    this.#storedTape = { ...storedTape };
  }

  override add(id: string, bytes: Uint8Array, key: string): void {
    super.add(id, bytes, key);
    if (!this.#stored.has(id)) this.#stored.set(id, { key, bytes });
  }

  override noteFrame(save: () => void): boolean {
    const refusals = this.#tape?.refusals ?? 0;
    if (refusals !== this.#seenRefusals) {
      const text = "The tape is full, so that file was not kept. Start a new tape under Saves.";
      notify({ text, tone: "bad" });
      this.#seenRefusals = refusals;
    }
    const writes = writesBy(this.machine);
    if (writes === this.#seenWrites) return false;
    this.#seenWrites = writes;
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      save();
    }, SAVE_DELAY_MS);
    return true;
  }

  override async store(): Promise<void> {
    const writes = [...this.#stored].flatMap(([id, stored]) => {
      const bytes = this.imageOf(id);
      return bytes && bytes !== stored.bytes ? this.#write("disc", stored, bytes) : [];
    });
    if (this.#tape && this.#tape.revision !== this.#storedTapeRevision) {
      writes.push(this.#writeTape(this.#tape));
    }
    if (writes.length > 0) this.#writing = Promise.all(writes);
    await this.#writing;
  }

  async #writeTape(tape: SavedTape): Promise<boolean> {
    const before = this.#storedTapeRevision;
    this.#storedTapeRevision = tape.revision;
    const isStored = await this.#write("tape", this.#storedTape, tape.image());
    if (!isStored) this.#storedTapeRevision = before;
    return isStored;
  }

  /** Resolves to false if storage refuses the image. The next call to `store` then tries again. */
  async #write(noun: string, stored: StoredImage, bytes: Uint8Array): Promise<boolean> {
    const known = stored.bytes;
    stored.bytes = bytes;
    try {
      if (await storeDisc(this.storage, stored.key, bytes, known) && !stored.isStandIn) {
        notify({
          text: `This ${noun} had been changed elsewhere too. That one is kept under Saves.`,
        });
      }
      return true;
    } catch {
      stored.bytes = known;
      if (!this.#hasWarned) {
        const text = `This browser will not store the changed ${noun}. Download it from Saves.`;
        notify({ text, tone: "bad" });
      }
      this.#hasWarned = true;
      return false;
    }
  }
}

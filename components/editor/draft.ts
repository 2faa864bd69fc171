/** The text in the editor, and the reader's earlier attempts. Each change is stored at once. */

import { signal } from "@preact/signals";
import { readLocal, writeLocal } from "../../player/store/local_store.ts";
import { changeStored, readStored } from "../../player/store/database.ts";
import { asDraft, DRAFT_VERSION, type StoredDraft } from "../../player/store/drafts.ts";
import { DATABASE_KEYS } from "../../player/store/keys.ts";
import { writesToSetAside } from "../../player/store/set_aside.ts";

const MOST_EARLIER_DRAFTS = 20;

export class Draft {
  readonly text = signal("");
  /** Earlier texts that were replaced, newest first. */
  readonly earlier = signal<string[]>([]);
  /** False while storage is denied or full. */
  readonly isStored = signal(true);

  #ran: string | undefined;
  /** The reader's own text, while a listing from someone's link is shown in its place. */
  #hiddenOwnText: string | undefined;
  /**
   * The `savedAt` of each draft that this page has read or written. Any other is from another tab.
   */
  readonly #seen = new Set<number | undefined>();
  #unwritten: StoredDraft | undefined;

  private constructor(readonly key: string, readonly original: string) {
    this.text.value = original;
    const keepCopy = (): void => void (this.#unwritten && this.#copy(this.#unwritten));
    addEventListener("pagehide", keepCopy);
    document.addEventListener("visibilitychange", keepCopy);
  }

  static async open(gameId: string, original: string): Promise<Draft> {
    const draft = new Draft(DATABASE_KEYS.draft(gameId), original);
    await draft.reload();
    return draft;
  }

  /** Reads what is stored, which an import may have changed. */
  async reload(): Promise<void> {
    const [stored, copy] = [await readStored(this.key).catch(() => {}), readLocal(this.key)]
      .map(asDraft);
    const latest = copy && copy.savedAt > (stored?.savedAt ?? 0) ? copy : stored;
    this.#seen.add(stored?.savedAt).add(copy?.savedAt);
    this.#ran = latest?.ran;
    if (this.isShared) this.#hiddenOwnText = latest?.text ?? this.original;
    else this.text.value = latest?.text ?? this.original;
    this.earlier.value = latest?.earlier ?? [];
  }

  get isEdited(): boolean {
    return this.text.value !== this.original;
  }

  /** A shared listing becomes the reader's draft only once they change it. */
  edit(text: string): void {
    if (this.#hiddenOwnText !== undefined) {
      this.#setEarlier([this.#hiddenOwnText, ...this.earlier.value], text);
    }
    this.#hiddenOwnText = undefined;
    this.text.value = text;
    this.#store();
  }

  /** Replaces the text. The present text and the last one that ran become earlier drafts. */
  replace(text: string): void {
    this.#setEarlier([this.#ran ?? text, this.#ownText, ...this.earlier.value], text);
    this.#ran = undefined;
    this.edit(text);
  }

  /** Swaps in the next earlier draft. Repeated calls cycle through all of them. */
  bringBackEarlier(): void {
    const [text, ...rest] = this.earlier.value;
    this.#setEarlier([...rest, this.#ownText], text);
    this.edit(text);
  }

  /** Call before the text is put in a link. */
  noteRun(source: string): void {
    if (this.isShared) return;
    if (this.#ran) this.#setEarlier([this.#ran, ...this.earlier.value], source);
    this.#ran = source;
    this.#store();
  }

  /** Shows the source that a link has brought, unless the link was made from this draft. */
  follow(source: string): void {
    if (source === this.#ran || source === this.#ownText) return;
    this.#hiddenOwnText = this.#ownText;
    this.text.value = source;
  }

  /** Goes back from a shared listing to the reader's own text. */
  leaveShared(): void {
    const own = this.#ownText;
    this.#hiddenOwnText = undefined;
    this.text.value = own;
  }

  get isShared(): boolean {
    return this.#hiddenOwnText !== undefined;
  }

  get hidesOwn(): boolean {
    return this.isShared && this.#hiddenOwnText !== this.original;
  }

  get #ownText(): string {
    return this.#hiddenOwnText ?? this.text.value;
  }

  #setEarlier(texts: string[], shown: string): void {
    const others = texts.filter((text) => text.trim() && text !== shown && text !== this.original);
    this.earlier.value = [...new Set(others)].slice(0, MOST_EARLIER_DRAFTS);
  }

  #record(): StoredDraft {
    const text = this.#ownText === this.original ? undefined : this.#ownText;
    const savedAt = Date.now();
    this.#seen.add(savedAt);
    return { version: DRAFT_VERSION, savedAt, text, ran: this.#ran, earlier: this.earlier.value };
  }

  async #store(): Promise<void> {
    const change = this.#unwritten = this.#record();
    try {
      await changeStored(this.key, (old) => {
        // A tab that closed during a write has left its draft only in localStorage.
        for (const other of [old, readLocal(this.key)].map(asDraft)) {
          if (!other || this.#seen.has(other.savedAt)) continue;
          const theirs = [other.text ?? this.original, ...other.earlier];
          this.#setEarlier([...this.earlier.value, ...theirs], this.text.value);
        }
        const unread = asDraft(old) ? {} : writesToSetAside(this.key, old);
        return { [this.key]: this.#record(), ...unread };
      });
      this.isStored.value = true;
      if (this.#unwritten !== change) return;
      this.#unwritten = undefined;
      this.#copy(undefined);
    } catch {
      this.isStored.value = this.#copy(this.#record());
    }
  }

  /**
   * Copies the draft to localStorage, since an IndexedDB write that starts as the page closes is
   * lost.
   */
  #copy(record: StoredDraft | undefined): boolean {
    try {
      writeLocal(this.key, record);
      return true;
    } catch {
      return false;
    }
  }
}

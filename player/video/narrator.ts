import { signal } from "@preact/signals";
import { screenRows } from "../../emu/headless.ts";
import type { Machine } from "../../emu/machine.ts";

const HAS_A_WORD = /[A-Za-z]{2}/;
const LONGEST_ANNOUNCEMENT = 600;

/** Puts the screen into words for screen readers. */
export class Narrator {
  /** Every row of the screen that has text, for the user to read when they choose. */
  readonly screenText = signal("");
  /**
   * What to announce: a new hint, or new words once the screen has settled. A changing score is not
   * announced.
   */
  readonly announcement = signal("");
  #revision = -1;
  #rows: string[] = [];
  #wording = "";
  #hint = "";
  #announced = new Set<string>();

  /** Call about once a second. */
  update(machine: Machine, hint: string): void {
    if (machine.picture.revision !== this.#revision) {
      this.#revision = machine.picture.revision;
      this.#rows = screenRows(machine).map((row) => row.replace(/[^ -~]|\s+/g, " ").trim())
        .filter((row) => /[A-Za-z\d]/.test(row));
      this.screenText.value = this.#rows.join("\n");
    }
    const news = [...this.#newRows(), ...hint === this.#hint ? [] : [hint]].filter(Boolean);
    this.#hint = hint;
    if (news.length) this.announcement.value = news.join(". ");
  }

  #newRows(): string[] {
    const worded = this.#rows.filter((row) => HAS_A_WORD.test(row));
    const wordings = worded.map((row) => row.replace(/[^A-Za-z]/g, ""));
    const settled = wordings.join() === this.#wording;
    this.#wording = wordings.join();
    if (!settled) return [];
    const news = worded.filter((_, index) => !this.#announced.has(wordings[index]));
    this.#announced = new Set(wordings);
    return [news.join(" ").slice(0, LONGEST_ANNOUNCEMENT)];
  }
}

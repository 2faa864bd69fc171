/** What the editor does with its text: check it, run it, share it and download it. */

import { computed, effect, signal } from "@preact/signals";
import type { Formats } from "../../emu/formats.ts";
import type { MachineId } from "../../emu/machine.ts";
import { MACHINES } from "../../emu/machines.ts";
import { type DownloadForm, downloadOf } from "../../emu/files/downloads.ts";
import type { CleanSource } from "../../emu/listing/source.ts";
import type { Host } from "../../player/host.ts";
import { loadEdition } from "../../player/editions.ts";
import { packEdit, settingsBeside, sourceIn, withSource } from "../../player/links/edits.ts";
import { showPlayer } from "../../player/manual.ts";
import { notify, reasonOf } from "../../player/notices.ts";
import type { Round } from "../../player/run/round.ts";
import { OWN_GAME, type RoundKind } from "../../player/run/round_kind.ts";
import type { PageGame } from "../../player/page_data.ts";
import { addressOf, download, share } from "../../player/links/share.ts";
import type { Draft } from "./draft.ts";
import { Checker, type Fault, faultOfStop, isTooLong, TOO_LONG } from "./faults.ts";

/** The text is checked once typing has paused this long, so a half-typed line shows no error. */
const CHECK_AFTER_MS = 600;
const TOO_LONG_FOR_A_LINK = "This source is too long for a link. Download it instead.";

export class Workbench {
  readonly machine: MachineId;
  /** The status message from the reader's last action. */
  readonly outcome = signal("");
  /** A link that could be neither shared nor copied, to be copied by hand. */
  readonly address = signal("");
  /** The edited listing that is running, if one is. */
  readonly #running = signal<string | undefined>();
  readonly #checker: Checker;
  readonly #checked = signal<{ text: string; result: CleanSource | Fault } | undefined>();

  /**
   * Why the running program stopped, with its source. It updates again once that source has loaded.
   */
  readonly stop = computed(() => {
    const stop = this.host.status.stop.value;
    return stop && { ...stop, source: this.#running.value };
  });

  /** Why the text will not compile, or why it stopped when it was run. */
  readonly fault = computed((): Fault | undefined => {
    const { text, result } = this.#checked.value ?? {};
    if (!result || text !== this.draft.text.value) return undefined;
    if ("message" in result) return result;
    const stop = this.stop.value;
    const isRunning = stop?.source === (this.draft.isEdited ? result.source : undefined);
    return stop && isRunning ? faultOfStop(stop, text) : undefined;
  });

  /** `own` is the page's game, which the reader may have swapped for a copy of the original. */
  constructor(
    readonly host: Host,
    readonly own: PageGame,
    readonly draft: Draft,
    readonly formats: Formats,
  ) {
    this.machine = own.game.machine;
    this.#checker = new Checker(this.machine, formats, draft.original);
    effect(() => {
      const text = draft.text.value;
      this.outcome.value = this.address.value = "";
      const timer = setTimeout(() => this.#check(text), CHECK_AFTER_MS);
      return () => clearTimeout(timer);
    });
    host.session.round.subscribe((round) => round && this.#follow(round));
    host.afterImport.add(() => void draft.reload());
  }

  async #follow(round: Round): Promise<void> {
    const newest = this.host.session.published!;
    const { edition, edit } = round.kind.program;
    const source = edit && await sourceIn(edit, await loadEdition(newest, edition) ?? newest);
    if (round !== this.host.session.round.peek()) return;
    this.#running.value = source;
    if (source === undefined) this.draft.leaveShared();
    else if (this.accepts(source)) this.draft.follow(source);
  }

  /** Whether the editor can take a text. If it is too long, the status says so. */
  accepts(text: string): boolean {
    if (isTooLong(text)) this.outcome.value = TOO_LONG;
    return !isTooLong(text);
  }

  /** Runs the text. Resolves to whether it started. */
  run(): Promise<boolean> {
    return this.#ifValid(async (clean) => {
      const { session, player } = this.host;
      const link = await this.#linkTo(clean);
      // The source must fit in the address, or a reload would lose the running program.
      if (!addressOf(location.pathname, link)) throw new Error(TOO_LONG_FOR_A_LINK);
      if (link.program.edit) {
        this.draft.noteRun(clean.source);
        notify(await session.start(link));
      } else if (this.#isElsewhere) notify(await session.insert(session.published!));
      showPlayer(player);
    });
  }

  async returnToOriginal(): Promise<void> {
    const { session } = this.host;
    this.draft.replace(this.draft.original);
    const hasDraft = this.draft.earlier.value.length > 0;
    this.outcome.value = `This is the original.${hasDraft ? " Your draft is kept." : ""}`;
    if (this.#running.value !== undefined) notify(await session.goBack());
  }

  share(): Promise<boolean> {
    return this.#ifValid(async (clean) => {
      const address = addressOf(location.pathname, await this.#linkTo(clean));
      if (!address) throw new Error(TOO_LONG_FOR_A_LINK);
      const outcome = await share({ title: this.own.game.title, url: address });
      if (outcome === "failed") this.address.value = address;
      this.outcome.value =
        { shared: "", copied: "Link copied.", failed: "Copy the link below." }[outcome];
    });
  }

  async download(form: DownloadForm): Promise<boolean> {
    const save = async (source: string, bytes: Uint8Array): Promise<void> => {
      const file = await downloadOf(
        this.machine,
        { media: { kind: "program", bytes }, source },
        form,
      );
      download(form.file, new Blob([file as BlobPart]));
    };
    if (form.format !== "listing") {
      return this.#ifValid(({ source }) => save(source, this.formats.compile(source)));
    }
    // A listing is downloaded as typed, even if it does not compile.
    await save(this.draft.text.value, new Uint8Array());
    return true;
  }

  get #isElsewhere(): boolean {
    return this.#running.value !== undefined ||
      this.host.session.cartridge.value?.id !== this.own.id;
  }

  async #linkTo({ source }: CleanSource): Promise<RoundKind> {
    const { session } = this.host;
    const newest = session.published!;
    const settings = session.cartridge.value === newest ? session.settings.value : {};
    if (!this.draft.isEdited) {
      return Object.keys(settings).length > 0
        ? { type: "course", program: {}, settings }
        : OWN_GAME;
    }
    return {
      type: "course",
      settings: settingsBeside(await withSource(newest, source), newest, settings),
      program: {
        edition: newest.edition,
        engineRevision: MACHINES[this.machine].spec.revision,
        edit: await packEdit(this.draft.original, source),
      },
    };
  }

  #check(text: string): CleanSource | Fault {
    const last = this.#checked.peek();
    if (last?.text === text) return last.result;
    const result = this.#checker.check(text);
    this.#checked.value = { text, result };
    if ("notes" in result && this.draft.isEdited && result.notes.length > 0) {
      this.outcome.value = `Note: ${result.notes.join("; ")}.`;
    }
    return result;
  }

  async #ifValid(work: (clean: CleanSource) => Promise<void>): Promise<boolean> {
    const text = this.draft.text.value;
    const result = this.#check(text);
    if ("message" in result) return false;
    try {
      await work(result);
      return true;
    } catch (error) {
      this.outcome.value = reasonOf(error);
      return false;
    }
  }
}

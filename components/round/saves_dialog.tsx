import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Host } from "../../player/host.ts";
import { notify, reasonOf } from "../../player/notices.ts";
import { OWN_GAME } from "../../player/run/round_kind.ts";
import type { MaybeNotice } from "../../player/session.ts";
import { exportEverything, importEverything } from "../../player/store/backup.ts";
import { askForPersistence } from "../../player/store/database.ts";
import { DATABASE_KEYS, keyBeforeAside } from "../../player/store/keys.ts";
import { MOST_LEFT_ROUNDS } from "../../player/store/round_list.ts";
import { bringBack } from "../../player/store/set_aside.ts";
import {
  listSaves,
  removeRow,
  type SaveRow,
  saveSlot,
  type Undo,
} from "../../player/store/slots.ts";
import { download } from "../../player/links/share.ts";
import { RunningDisc } from "../files/lazy.tsx";
import { whenOf } from "../files/when.ts";

export function SavesDialog({ host, close }: { host: Host; close(): void }): VNode {
  const { session } = host;
  const { store } = session;
  const round = session.round.value!;
  const { id } = round.run.cartridge;
  const slots = useSignal<SaveRow[]>([]);
  const message = useSignal("");
  const undo = useSignal<Undo | undefined>();

  /** Runs an action and refreshes the list. `failure` starts the sentence that reports an error. */
  const attempt = async (failure: string, work: () => Promise<string | void>): Promise<void> => {
    undo.value = undefined;
    try {
      message.value = await work() ?? "";
      slots.value = await listSaves(store, round.run.cartridge, session.autosaver?.id);
    } catch (error) {
      message.value = `${failure}: ${reasonOf(error).replace(/\.$/, "")}.`;
    }
  };
  useEffect(
    () => void attempt("This browser is not letting the site save", () => Promise.resolve()),
    [],
  );

  const save = ({ key, label }: SaveRow): Promise<void> =>
    attempt("Could not save", async () => {
      undo.value = await saveSlot(store, key, round, session.stage.thumbnail());
      askForPersistence();
      return undo.value ? `Saved over what ${label} held.` : `Saved in ${label}.`;
    });
  const load = ({ key }: SaveRow): Promise<void> =>
    attempt(
      "That save is kept, but could not be opened",
      () => session.load(key).then(notify).then(close),
    );
  const bringThingBack = ({ key, label }: SaveRow): Promise<void> =>
    attempt("Could not bring that back", async () => {
      await session.saveNow();
      await bringBack(store, key);
      // A round holds its own settings, and Restart passes them on, so restored ones need a new
      // round. Reopening is enough for anything else. The round was saved above, so no play is lost.
      const cartridge = session.cartridge.value!;
      await followStore(
        `${label}: brought back. What it replaced is under Saves.`,
        keyBeforeAside(key) === DATABASE_KEYS.settings(id)
          ? async () => void await session.start(OWN_GAME, cartridge)
          : () => session.insert(cartridge, round.kind),
      );
    });
  const remove = ({ key, label }: SaveRow): Promise<void> =>
    attempt("Could not remove that", async () => {
      undo.value = await removeRow(store, id, key);
      return `${label}: removed.`;
    });
  const takeBack = (run: Undo): Promise<void> =>
    attempt("Could not undo", async () => void await run());
  const followStore = async (text: string, follow: () => MaybeNotice): Promise<void> => {
    for (const listener of host.afterImport) listener();
    close();
    notify(await follow() ?? { text, tone: "good", brief: true });
  };
  const exportAll = (): Promise<void> =>
    attempt("Could not export", async () => {
      await session.saveNow();
      download(
        `inlay-${new Date().toISOString().slice(0, 10)}.inlay`,
        await exportEverything(store),
      );
    });
  const importAll = (input: HTMLInputElement): Promise<void> =>
    attempt("Could not import that file", async () => {
      const [file] = input.files!;
      input.value = "";
      if (!file) return;
      await session.saveNow();
      await importEverything(store, file);
      await followStore(
        "Imported. Nothing that was here has been lost.",
        () => session.noteImport(),
      );
      askForPersistence();
    });

  const action = (text: string, label: string, act: () => unknown): VNode => (
    <button type="button" class="button" aria-label={label} onClick={act}>{text}</button>
  );
  return (
    <>
      <p>
        {session.isSaving.value
          ? `Your game is saved as you play, and so are the last ${MOST_LEFT_ROUNDS} that you restarted.`
          : "Your game is not being saved: this browser’s storage is full or turned off."}
      </p>
      <ul class="slots">
        {slots.value.map((slot) => (
          <li key={slot.key}>
            <SlotFace {...slot} />
            <div class="row">
              {slot.type === "slot"
                ? round.phase.value !== "over" &&
                  action("Save", `Save in ${slot.label}`, () => save(slot))
                : action("Remove", `Remove ${slot.label}`, () => remove(slot))}
              {slot.type === "thing"
                ? action("Bring back", `Bring back ${slot.label}`, () => bringThingBack(slot))
                : slot.content && action("Load", `Load ${slot.label}`, () => load(slot))}
            </div>
          </li>
        ))}
      </ul>
      <p role="status" class="outcome">{message}</p>
      {undo.value && (
        <button
          type="button"
          class="button"
          ref={showUndo}
          onClick={() => takeBack(undo.value!)}
        >
          Undo
        </button>
      )}
      <RunningDisc host={host} />
      <h3>Move or back up everything</h3>
      <p>
        One file holds every game’s saves, high scores, discs and options. An installed iOS app does
        not share Safari’s storage, and Safari clears it after a week without a visit.
      </p>
      <div class="row">
        <button type="button" class="button" onClick={exportAll}>Export</button>
        <label class="button">
          Import{" "}
          <input type="file" class="unseen" onChange={(event) => importAll(event.currentTarget)} />
        </label>
      </div>
    </>
  );
}

/** Scrolls Undo into view, since it comes after a list that may be long. */
function showUndo(button: HTMLElement | null): void {
  button?.scrollIntoView({ block: "nearest" });
}

function SlotFace({ label, content, fault }: SaveRow): VNode {
  const score = content?.score ? ` · ${content.score.toLocaleString("en")}` : "";
  const about = content ? whenOf(content.savedAt) + score : fault ? `Kept, but ${fault}` : "Empty";
  return (
    <>
      <span class="thumbnail">{content?.thumbnail && <img src={content.thumbnail} alt="" />}</span>
      <span>
        {label} <small>{about}</small>
      </span>
    </>
  );
}

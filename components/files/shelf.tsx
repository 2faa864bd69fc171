import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { MACHINES } from "../../emu/machines.ts";
import { byName, entriesOfFile } from "../../player/library/entries.ts";
import { faultIn, type Library } from "../../player/library/library.ts";
import { ask } from "../../player/library/questions.ts";
import { type Entry, LONGEST_NAME } from "../../player/library/stored_entries.ts";
import { notify } from "../../player/notices.ts";
import { Tool } from "../player/tool.tsx";

/** The search box appears once the library has this many files. */
const LEAST_TO_SEARCH = 6;

const ORDERS: Record<string, (a: Entry, b: Entry) => number> = {
  "Last played": (a, b) => b.savedAt - a.savedAt,
  "By name": (a, b) => byName(a.name, b.name),
  "By machine": (a, b) => byName(kindOf(a), kindOf(b)) || byName(a.name, b.name),
};

const kindOf = ({ machine, kind }: Entry): string => `${MACHINES[machine].spec.name} ${kind}`;
const withoutAccents = (text: string): string =>
  text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** Lists the library's files, each with buttons to play, rename and remove it. */
export function Shelf(
  { library, entries }: { library: Library; entries: readonly Entry[] },
): VNode {
  const query = useSignal("");
  const order = useSignal(Object.keys(ORDERS)[0]);
  const words = withoutAccents(query.value).split(/\s+/);
  const files = entries.filter((entry) =>
    entriesOfFile(library, entry).find((each) => entries.includes(each)) === entry
  );
  const shown = files
    .filter((entry) =>
      words.every((word) => withoutAccents(`${entry.name} ${kindOf(entry)}`).includes(word))
    )
    .sort(ORDERS[order.value]);
  return (
    <>
      {(files.length >= LEAST_TO_SEARCH || query.value) && (
        <div class="shelf-tools">
          <input
            type="search"
            aria-label="Search the library"
            placeholder={`Search ${files.length} files`}
            onInput={({ currentTarget }) => query.value = currentTarget.value}
          />
          <select
            aria-label="Order"
            onChange={({ currentTarget }) => order.value = currentTarget.value}
          >
            {Object.keys(ORDERS).map((name) => <option key={name}>{name}</option>)}
          </select>
        </div>
      )}
      <ul class="own-files">
        {shown.map((entry) => <FileRow key={entry.id} {...{ library, entry }} />)}
      </ul>
      {shown.length === 0 && <p role="status">No file matches.</p>}
    </>
  );
}

function FileRow({ library, entry }: { library: Library; entry: Entry }): VNode {
  const isRenaming = useSignal(false);
  const isPlaying = entry.id === library.playing.value?.id;
  const rename = (event: SubmitEvent): void => {
    event.preventDefault();
    const name = String(new FormData(event.target as HTMLFormElement).get("name")).trim();
    if (name && name !== entry.name) library.saveEntry({ ...entry, name, isRenamed: true });
    isRenaming.value = false;
  };
  if (isRenaming.value) {
    return (
      <li data-machine={entry.machine}>
        <form onSubmit={rename}>
          <input
            name="name"
            aria-label="Name"
            defaultValue={entry.name}
            maxLength={LONGEST_NAME}
            ref={takeFocus}
            onKeyDown={({ key }) => key === "Escape" && (isRenaming.value = false)}
          />
          <button type="submit" class="button">Done</button>
        </form>
      </li>
    );
  }
  return (
    <li data-machine={entry.machine}>
      <button type="button" aria-current={isPlaying} onClick={() => library.play(entry)}>
        <b>{entry.name}</b>{" "}
        <small>
          {kindOf(entry)}
          {entry.start && ` · ${entry.start}`}
          {isPlaying && " · playing"}
        </small>
      </button>
      <Tool icon="pencil" label={`Rename ${entry.name}`} onClick={() => isRenaming.value = true} />
      <Tool icon="close" label={`Remove ${entry.name}`} onClick={() => remove(library, entry)} />
    </li>
  );
}

function takeFocus(input: HTMLInputElement | null): void {
  input?.focus();
  input?.select();
}

async function remove(library: Library, entry: Entry): Promise<void> {
  const { session } = library.host;
  const disc = MACHINES[entry.machine].blankDisc ? " and whatever was saved on its disc" : "";
  const detail = `${entry.name} will go from this device, with its saves${disc}.`;
  if (await ask("Remove a file", [{ label: "Remove" }], detail) === undefined) return;
  try {
    const { run } = session.round.value!;
    if (library.playing.value?.id === entry.id) {
      await (library.home ? library.goHome() : library.playBare(entry.machine));
    } else if (run.discs?.inDrive === entry.id) {
      run.changeDisc(run.cartridge.id);
      await session.saveNow();
    }
    for (const each of entriesOfFile(library, entry)) await library.removeEntry(each);
  } catch (error) {
    notify(faultIn(entry.name, error));
  }
}

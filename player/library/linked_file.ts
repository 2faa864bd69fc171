/** Offers the file that the address names. Nothing is requested until the user agrees. */

import { notify, reasonOf } from "../notices.ts";
import type { Library } from "./library.ts";
import { openAndShow } from "./open.ts";
import { OPEN_PREFIX } from "./open_link.ts";
import { ask, question } from "./questions.ts";
import { addressIn, fetchFile, nameIn } from "./remote_file.ts";

/**
 * Offers the file that the present address names, and does the same for any link that is followed
 * later.
 */
export function followOpenLinks(library: Library): void {
  const follow = (): void => void (location.hash.startsWith(OPEN_PREFIX) && offer(library));
  addEventListener("hashchange", follow);
  follow();
}

async function offer(library: Library): Promise<void> {
  const fragment = location.hash;
  let file: File | undefined;
  try {
    const url = addressIn(fragment.slice(OPEN_PREFIX.length));
    const detail = `This link offers ${nameIn(url)}. It will be kept in your library.`;
    const answer = await ask(
      "Open a game",
      [{ label: `Get it from ${url.host}`, isPrimary: true }],
      detail,
    );
    if (answer !== undefined) file = await fetchUntilCancelled(url);
  } catch (error) {
    notify({ text: `That link’s file was not opened: ${reasonOf(error)}.`, tone: "bad" });
  }
  // Removing the fragment makes a reload resume the game without asking again.
  if (location.hash === fragment) {
    history.replaceState(history.state, "", location.pathname + location.search);
  }
  if (file) await openAndShow(library, [file]);
}

/** Resolves to undefined if the user cancels. */
async function fetchUntilCancelled(url: URL): Promise<File | undefined> {
  const fetching = new AbortController();
  ask("Getting the file", [{ label: "Cancel" }], `${nameIn(url)}, from ${url.host}`)
    .then(() => fetching.abort());
  const waiting = question.value!;
  try {
    return await fetchFile(url, fetching.signal);
  } catch (error) {
    if (!fetching.signal.aborted) throw error;
  } finally {
    waiting.answer();
  }
}

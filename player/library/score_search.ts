/**
 * Searches for a file's score in the background, and stores the result as the Teach panel would.
 */

import { loadFormats, loadVariables } from "../../emu/load.ts";
import { needsProgramChoice } from "../../emu/files/program.ts";
import { findValues } from "../../emu/values/finder/find_values.ts";
import { declarationsOf } from "../../emu/values/finder/found.ts";
import { notify } from "../notices.ts";
import { inSlices } from "../run/fast_forward.ts";
import type { Search } from "./key_search.ts";
import type { Library } from "./library.ts";

export async function searchForScore(
  library: Library,
  id: string,
  { walker, walk }: Search,
): Promise<void> {
  const machine = walker.machine.spec.id;
  const isWanted = (): boolean => {
    const { memory, cues, score } = library.taught.peek()?.declared ?? {};
    return library.playing.peek()?.id === id && !memory && !cues && !score;
  };
  const { media } = library.host.session.cartridge.peek()!;
  // Records belong to the whole disc, so the scores of its programs would be mixed together.
  const { catalogue } = await loadFormats(machine);
  if (media?.kind === "disc" && needsProgramChoice(catalogue?.(media.bytes))) return;
  const found = await inSlices(findValues(walker, walk, await loadVariables(machine)), isWanted);
  const declarations = found && declarationsOf(found);
  if (!declarations || !isWanted()) return;
  const taught = library.taught.peek();
  await library.teach({ ...taught, declared: { ...taught?.declared, ...declarations } });
  notify({ text: "Inlay has guessed at the score. If it is wrong, press Teach.", brief: true });
}

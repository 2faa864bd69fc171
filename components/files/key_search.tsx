import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Library } from "../../player/library/library.ts";
import { NO_CHOSEN_PAD, OWN_PAD } from "../../player/library/pads.ts";
import type { Run } from "../../player/run/run.ts";

/**
 * Finds a pad for a file that has none, warns if it is unsure, and stores any keys that the pad
 * gains.
 */
export function KeySearch({ library, run }: { library: Library; run: Run }): VNode | null {
  const isSearching = useSignal(false);
  const doubt = useSignal<string | undefined>();
  const entry = library.playing.value;
  const id = entry?.pad === undefined ? entry?.id : undefined;
  const { media, roms } = run.cartridge;
  // The search is repeated for another program or firmware, but not for a restart.
  const program = `${run.cartridge.id} ${media?.kind === "disc" && media.start} ${!roms}`;
  useEffect(() => void (doubt.value = undefined), [program]);
  useEffect(() => {
    if (id !== run.cartridge.id) return;
    let isWanted = isSearching.value = true;
    findPad(library, run, () => isWanted, (found) => doubt.value = found).catch(console.error)
      .finally(() => isWanted && (isSearching.value = false));
    return () => void (isWanted = isSearching.value = false);
  }, [id, program]);

  const showing = library.host.status.pad.value;
  useEffect(() => {
    const { player } = library.host;
    const hasGrown = showing && entry?.ownPad && player.grownPads.get(entry.ownPad) === showing;
    if (hasGrown) library.saveEntry({ ...entry, ownPad: showing });
  }, [showing]);

  if (isSearching.value) return <p>Finding its keys…</p>;
  if (!doubt.value || !entry?.isPadFound) return null;
  const isOnOffer = entry.ownPad && entry.pad !== OWN_PAD;
  const answer = (): void => {
    doubt.value = undefined;
    if (isOnOffer) library.saveEntry({ ...entry, pad: OWN_PAD });
  };
  return (
    <>
      <p role="status">Not sure of its keys: {doubt}.</p>
      <button type="button" class="button" onClick={answer}>
        {isOnOffer ? "Try a pad" : "OK"}
      </button>
    </>
  );
}

async function findPad(
  library: Library,
  run: Run,
  isWanted: () => boolean,
  warn: (doubt: string | undefined) => void,
): Promise<void> {
  const { searchForKeys } = await import("../../player/library/key_search.ts");
  const { player } = library.host;
  const found = await searchForKeys(run, "start", isWanted, {
    readme: library.readme.peek()?.text,
    progress: (pad) => player.chosenPad = pad,
  });
  const entry = library.find(run.cartridge.id);
  if (!found || !entry) return;
  const { pad, doubt, needsKeyboard } = found;
  warn(doubt);
  await library.saveEntry({
    ...entry,
    ownPad: pad,
    isPadFound: true,
    pad: pad && !needsKeyboard ? OWN_PAD : NO_CHOSEN_PAD,
  });
  import("../../player/library/score_search.ts")
    .then(({ searchForScore }) => searchForScore(library, entry.id, found)).catch(console.error);
}

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

interface Props {
  machines: { id: string; name: string }[];
  count: number;
}

/** Narrows the home page's list. The list itself is static markup, so it needs no second copy. */
export default function Finder({ machines, count }: Props): VNode {
  const query = useRef<HTMLInputElement>(null);
  const machine = useRef<HTMLSelectElement>(null);
  const found = useSignal(count);
  const texts = useMemo(() => new Map<HTMLElement, string>(), []);

  const narrow = (): void => {
    const words = folded(query.current!.value).split(" ");
    let shown = 0;
    for (const [game, text] of texts) {
      const isWanted = ["", game.dataset.machine].includes(machine.current!.value) &&
        words.every((word) => text.includes(word));
      game.toggleAttribute("hidden", !isWanted);
      if (isWanted) shown++;
    }
    found.value = shown;
  };
  useLayoutEffect(() => {
    for (const game of document.querySelectorAll<HTMLElement>(".cassette")) {
      const parts = game.querySelectorAll(".label > :first-child, h2, .tagline");
      texts.set(
        game,
        folded([game.dataset.credits, ...[...parts].map((part) => part.textContent)].join(" ")),
      );
    }
    // The fields may be filled already: by a quick typist, or by the browser on going back.
    narrow();
    addEventListener("pageshow", () => setTimeout(narrow));
  }, []);

  return (
    <div class="finder" role="search" onInput={narrow}>
      <input
        ref={query}
        type="search"
        aria-label="Search the games"
        placeholder="Search the games"
      />
      <select ref={machine} aria-label="Machine">
        <option value="">Every machine</option>
        {machines.map(({ id, name }) => <option key={id} value={id}>{name}</option>)}
      </select>
      <p role="status">{found.value === 1 ? "1 game" : `${found.value || "No"} games`}</p>
    </div>
  );
}

/** Without accents, case or punctuation, so that "pac-man" finds "Pac Man". */
function folded(text: string): string {
  return text.normalize("NFD").replace(/[\p{M}'’]/gu, "").replace(/[^\p{L}\p{N}]+/gu, " ")
    .toLowerCase();
}

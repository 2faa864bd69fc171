import { useSignal, useSignalEffect } from "@preact/signals";
import type { VNode } from "preact";

interface Props {
  machines: { id: string; name: string }[];
  count: number;
}

/** Narrows the home page's list. The list itself is static markup, so it needs no second copy. */
export default function Finder({ machines, count }: Props): VNode {
  const query = useSignal("");
  const machine = useSignal("");
  const found = useSignal(count);
  useSignalEffect(() => {
    const words = folded(query.value).split(/\s+/);
    let shown = 0;
    for (const game of document.querySelectorAll<HTMLElement>(".cassette")) {
      const text = folded(game.textContent!);
      game.hidden = !["", game.dataset.machine].includes(machine.value) ||
        !words.every((word) => text.includes(word));
      if (!game.hidden) shown++;
    }
    found.value = shown;
  });
  return (
    <div class="finder" role="search">
      <input
        type="search"
        aria-label="Search the games"
        placeholder="Search the games"
        onInput={(event) => query.value = event.currentTarget.value}
      />
      <select aria-label="Machine" onChange={(event) => machine.value = event.currentTarget.value}>
        <option value="">Every machine</option>
        {machines.map(({ id, name }) => <option key={id} value={id}>{name}</option>)}
      </select>
      <p role="status">{found.value === 1 ? "1 game" : `${found.value || "No"} games`}</p>
    </div>
  );
}

function folded(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

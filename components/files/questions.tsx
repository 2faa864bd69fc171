import type { VNode } from "preact";
import type { Host } from "../../player/host.ts";
import { question } from "../../player/library/questions.ts";
import { Sheet } from "../player/sheet.tsx";

/** Shows the question that the library is asking, if there is one. */
export function Questions({ host: { player } }: { host: Host }): VNode | null {
  const asked = question.value;
  if (!asked) return null;
  return (
    <Sheet
      key={asked.title}
      player={player}
      title={asked.title}
      onClose={() => asked.answer()}
    >
      {asked.detail && <p>{asked.detail}</p>}
      {asked.items && (
        <ul class="faults">{asked.items.map((item, index) => <li key={index}>{item}.</li>)}</ul>
      )}
      <div class="answers">
        {asked.options.map(({ label, note, isPrimary }, index) => (
          <button
            key={index}
            type="button"
            class={isPrimary ? "button primary" : "button"}
            onClick={() => asked.answer(index)}
          >
            <span>{label}</span> {note && <small>{note}</small>}
          </button>
        ))}
      </div>
    </Sheet>
  );
}

import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Host } from "../../player/host.ts";
import { cutToFit, excerptOf } from "../../player/excerpt.ts";

/** Patterns for the ids of the sections that tell a player what to do, the most useful first. */
const ABOUT_PLAY = [
  /control|teclas|touches|steuerung/,
  /instruc|how-to-play|jugar|jouer|anleitung/,
];

function withPlayFirst(sections: Element[]): Element[] {
  return [
    ...ABOUT_PLAY.flatMap((words) => sections.filter(({ id }) => words.test(id))),
    ...sections,
  ];
}

/**
 * Shows the section of the manual that the present cue names. If the cue names none, the last
 * section stays. If no cue in the game names one, this shows the section on controls, or else the
 * instructions, or else the first section with any text, or else the cover.
 */
export function Passage({ host: { status, session } }: { host: Host }): VNode | null {
  const box = useRef<HTMLDivElement>(null);
  const latest = useRef<string | undefined>(undefined);
  const cue = status.cue.value;
  const id = latest.current = cue && (cue.section ?? latest.current);
  // A page with no game of its own has no manual to quote.
  const isUnguided = session.published &&
    session.cartridge.value?.game.cues.every(({ section }) => !section);
  const [page, pad] = [status.page.value, status.pad.value];
  const parts = useMemo(() => {
    const sections = isUnguided
      ? withPlayFirst([
        ...document.querySelectorAll(":is(.manual, .passages) > section:not(#back-cover)"),
        ...document.querySelectorAll(".manual > .cover"),
      ])
      : [document.getElementById(id ?? "")];
    for (const section of sections) {
      const parts = section ? excerptOf(section, page, pad) : [];
      if (parts.length > 0) return parts;
    }
  }, [id, isUnguided, page, pad, status.manualChanges.value]);

  useLayoutEffect(() => {
    const element = box.current;
    if (!element || !parts) return;
    const fill = (): void => {
      element.replaceChildren(...parts.map((part) => part.cloneNode(true)));
      // A page of a story is to be read whole, so it scrolls.
      if (!page) cutToFit(element);
    };
    // The observer also calls back once at first, before the next paint.
    const observer = new ResizeObserver(fill);
    observer.observe(element.parentElement!);
    return () => observer.disconnect();
  }, [parts]);
  if (!parts) return null;
  return (
    <div class="now">
      <div
        key={`${id} ${page}`}
        ref={box}
        data-now={page ? "page" : ""}
        role="region"
        aria-label="From the manual"
        tabIndex={0}
      />
    </div>
  );
}

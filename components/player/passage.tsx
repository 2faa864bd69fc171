import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Host } from "../../player/host.ts";
import { cutToFit, excerptOf } from "../../player/excerpt.ts";

/** The ids of the sections that best tell a player what to do, the best first. */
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
 * The passage of the manual that applies now. A cue that names no section leaves the last one up.
 * A game whose cues never name one shows its section on controls, or else on play, or else the
 * first that has something to say.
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

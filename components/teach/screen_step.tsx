/**
 * The step that chooses how to recognise a screen: by its words, by part of its picture, or by the
 * lives.
 */

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { InputError } from "../../emu/errors.ts";
import { pictureCondition } from "../../emu/values/picture.ts";
import { stripNear } from "../../player/teach/marking.ts";
import { clockTime, type Moment } from "../../player/teach/moment.ts";
import { type Offer, offerOf, offersAt } from "../../player/teach/offers.ts";
import { recordsOf } from "../../player/teach/signs.ts";
import { HintStep, PassageStep, saveEnd } from "./cue_steps.tsx";
import type { PanelState } from "./panel_state.ts";
import { Action, Head } from "./parts.tsx";
import { LookBack, type Point, rectangleOf, Still } from "./still.tsx";

interface Props {
  panel: PanelState;
  purpose: "over" | "hint" | "passage";
  from: Moment;
}

const LEAST_BOX_HEIGHT = 4;
/** The slider must rest this long before its moment is analysed. */
const SETTLED_MS = 250;

export function ScreenStep({ panel, purpose, from }: Props): VNode {
  const { past } = panel.teacher;
  const isEnd = purpose === "over";
  const moment = useSignal(from);
  const offers = useSignal<Offer[] | undefined>();
  const chosen = useSignal<Offer | undefined>();
  const stopSearch = useRef((): void => {});
  useEffect(() => {
    const search = new AbortController();
    stopSearch.current = () => search.abort();
    offers.value = chosen.value = undefined;
    panel.say();
    const timer = setTimeout(async () => {
      const found = await offersAt(past, moment.value, isEnd, search.signal).catch((error) => {
        if (!search.signal.aborted) throw error;
      });
      if (!found || search.signal.aborted) return;
      offers.value = found;
      chosen.value ??= found.find(({ isReliable }) => isReliable);
    }, moment.value === from ? 0 : SETTLED_MS);
    return () => void (search.abort(), clearTimeout(timer));
  }, [moment.value]);

  const point = (start: Point, end: Point): Promise<void> =>
    panel.attempt("Checking that against the round so far…", async () => {
      const at = moment.value;
      const drawn = rectangleOf(start, end);
      // A drag along a row of words has next to no height, so it counts as a tap at its middle.
      const picture = drawn.height < LEAST_BOX_HEIGHT
        ? await stripNear(past, at, { x: drawn.x + drawn.width / 2, y: drawn.y })
        : pictureCondition(at, drawn);
      if (!picture) {
        throw new InputError("that part is blank. Tap some words, or drag a box over it");
      }
      const [record] = await recordsOf(past, [{ picture }], at.frame);
      if (at === moment.value) chosen.value = offerOf(record, at, isEnd);
    });
  const goOn = (): unknown => {
    if (isEnd) return saveEnd(panel, chosen.value!, { over: "Game over" });
    const Next = purpose === "hint" ? HintStep : PassageStep;
    panel.go(<Next {...{ panel }} offer={chosen.value!} moment={moment.value} />);
  };
  const { sign, note } = chosen.value ?? {};
  const prompt = note ??
    (offers.value
      ? `Tap or drag over words that only ${isEnd ? "the end" : "this screen"} shows.`
      : "Looking back over the round…");
  return (
    <>
      <Head {...{ panel, prompt }}>
        <Action primary={!isEnd || chosen.value?.isReliable} disabled={!sign} onClick={goOn}>
          {isEnd ? "Save" : "Next"}
        </Action>
      </Head>
      <div class="row choices" role="group" aria-label="Ways to know it">
        {offers.value?.map((offer) => (
          <Action
            key={offer.label}
            pressed={offer === chosen.value}
            onClick={() => (chosen.value = offer, panel.say())}
          >
            {offer.label}
          </Action>
        ))}
        {offers.value?.length === 0 && !sign && <p>If that screen has gone, slide back to it.</p>}
      </div>
      <div class="row">
        <LookBack {...{ panel, moment }} onLeave={() => stopSearch.current()} />
        <time>{clockTime(moment.value.frame, from)}</time>
      </div>
      <Still panel={panel} moment={moment.value} box={sign?.picture} onPoint={point} />
    </>
  );
}

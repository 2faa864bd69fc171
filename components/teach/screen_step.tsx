/** The step that says how to know a screen: by its words, a part of its picture, or the lives. */

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { InputError } from "../../emu/errors.ts";
import type { Rectangle } from "../../emu/machine.ts";
import { pictureCondition } from "../../emu/values/picture.ts";
import { cueLesson } from "../../player/teach/lessons.ts";
import { clockTime, type Moment } from "../../player/teach/moment.ts";
import { type Offer, offerOf, offersAt } from "../../player/teach/offers.ts";
import { isOneColour, recordsOf } from "../../player/teach/signs.ts";
import { HintStep, PassageStep } from "./cue_steps.tsx";
import type { PanelState } from "./panel_state.ts";
import { Action, Head } from "./parts.tsx";
import { LookBack, type Point, rectangleOf, Still } from "./still.tsx";

interface Props {
  panel: PanelState;
  purpose: "over" | "hint" | "passage";
  from: Moment;
}

/** A tap takes about a word's worth of the screen. */
const TAP_SHARE = { width: 1 / 5, height: 1 / 16 };
/** The slider is left alone this long before its moment is studied. */
const SETTLED_MS = 250;

export function ScreenStep({ panel, purpose, from }: Props): VNode {
  const { past } = panel.teacher;
  const isEnd = purpose === "over";
  const moment = useSignal(from);
  const offers = useSignal<Offer[] | undefined>();
  const chosen = useSignal<Offer | undefined>();
  useEffect(() => {
    let isWanted = true;
    offers.value = chosen.value = undefined;
    panel.say();
    const timer = setTimeout(async () => {
      const found = await offersAt(past, moment.value, isEnd);
      if (!isWanted) return;
      offers.value = found;
      chosen.value ??= found.find(({ isSound }) => isSound);
    }, moment.value === from ? 0 : SETTLED_MS);
    return () => void (isWanted = false, clearTimeout(timer));
  }, [moment.value]);

  const point = (start: Point, end: Point): Promise<void> =>
    panel.attempt("Checking that against the round so far…", async () => {
      const at = moment.value;
      const picture = pictureCondition(at, boxFor(at, start, end));
      if (isOneColour(at, picture)) {
        throw new InputError("that part is blank. Mark some words or a shape");
      }
      const [record] = await recordsOf(past, [{ picture }], at.frame);
      if (at === moment.value) chosen.value = offerOf(record, at, isEnd);
    });
  const goOn = (): unknown => {
    const { sign } = chosen.value!;
    if (isEnd) {
      return panel.save(() => cueLesson(sign, { over: "Game over" }), "A round ends there now.");
    }
    const Next = purpose === "hint" ? HintStep : PassageStep;
    panel.go(<Next {...{ panel, sign }} moment={moment.value} />);
  };
  const { sign, note } = chosen.value ?? {};
  const prompt = note ??
    (offers.value
      ? `Tap or drag over words that only ${isEnd ? "the end" : "this screen"} shows.`
      : "Looking back over the round…");
  return (
    <>
      <Head {...{ panel, prompt }}>
        <Action primary disabled={!sign} onClick={goOn}>{isEnd ? "Save" : "Next"}</Action>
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
        {offers.value?.length === 0 && <p>If that screen has gone, slide back to it.</p>}
      </div>
      <div class="row">
        <LookBack {...{ panel, moment }} />
        <time>{clockTime(moment.value.frame, from)}</time>
      </div>
      <Still panel={panel} moment={moment.value} box={sign?.picture} onPoint={point} />
    </>
  );
}

/** A drag along a line has no height of its own, so it too gets a tap's. */
function boxFor({ spec: { picture: { paper } } }: Moment, start: Point, end: Point): Rectangle {
  const drawn = rectangleOf(start, end);
  const isTap = drawn.width === 1 && drawn.height === 1;
  const width = isTap ? paper.width * TAP_SHARE.width : drawn.width;
  const least = paper.height * TAP_SHARE.height;
  const height = drawn.height < least / 3 ? least : drawn.height;
  return {
    x: drawn.x + (drawn.width - width) / 2,
    y: drawn.y + (drawn.height - height) / 2,
    width,
    height,
  };
}

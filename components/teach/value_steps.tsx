/**
 * The steps that find the score and the lives. The user types a number or reports a lost life, and
 * then chooses a place.
 */

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { InputError } from "../../emu/errors.ts";
import { entryOf, readValue } from "../../emu/values/entry.ts";
import type { Place } from "../../emu/values/place.ts";
import { livesLesson, scoreLesson } from "../../player/teach/lessons.ts";
import type { Moment } from "../../player/teach/moment.ts";
import type { Sought } from "../../player/teach/teacher.ts";
import type { Doubt } from "../../player/teach/value_search.ts";
import type { PanelState } from "./panel_state.ts";
import { Action, Head } from "./parts.tsx";
import { LookBack, Still } from "./still.tsx";

interface Props {
  panel: PanelState;
  sought: Sought;
}

const MOST_DIGITS = 12;
const MOST_CANDIDATES_SHOWN = 12;
/** Many games take the life away only once the player's death has been shown. */
const DYING_MS = 2500;

const PROMPTS = {
  score: "Type the score as it is shown, with any zeros in front.",
  lives: "Type the number of lives that the game shows.",
};

/**
 * Asks for a number. The panel has its own digit buttons, since a phone's keyboard would cover the
 * pad.
 */
export function NumberStep({ panel, sought, earlier }: Props & { earlier?: Moment }): VNode {
  const { teacher } = panel;
  const typed = useSignal("");
  const seen = useRef(earlier);
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (matchMedia("(pointer: fine)").matches) field.current!.focus({ preventScroll: true });
  }, []);
  const type = (digits: string): void => {
    // The moment is taken at the first digit, since the game may change the number while the user
    // types.
    if (typed.value === "" && !earlier) seen.current = teacher.now();
    typed.value = field.current!.value = digits.replace(/\D/g, "").slice(0, MOST_DIGITS);
    panel.say();
  };
  const find = (): Promise<void> =>
    panel.attempt("Searching…", async () => {
      const digits = typed.value;
      typed.value = "";
      if (!await teacher.searches[sought].addNumber(teacher.past, seen.current!, digits)) {
        throw new InputError(
          `no place that is left held ${digits}. If it is changing, pause first`,
        );
      }
      panel.go(<CandidatesStep {...{ panel, sought }} />);
    });
  const digit = (digit: string): VNode => (
    <Action
      key={digit}
      onClick={() => type(typed.value + digit)}
    >
      {digit}
    </Action>
  );
  const hasCandidates = teacher.searches[sought].candidates.length > 0;
  const back = (): void =>
    panel.go(hasCandidates ? <CandidatesStep {...{ panel, sought }} /> : undefined);
  return (
    <>
      <Head {...{ panel, back }} prompt={PROMPTS[sought]}>
        <input
          ref={field}
          class="number"
          aria-label={sought === "score" ? "The score" : "The lives"}
          inputMode="none"
          autocomplete="off"
          value={typed.value}
          onInput={({ currentTarget }) => type(currentTarget.value)}
          onKeyDown={({ key }) => key === "Enter" && typed.value && find()}
        />
      </Head>
      <div class="digits">
        {[..."12345"].map(digit)}
        {typed.value || earlier
          ? <Action label="Delete a digit" onClick={() => type(typed.value.slice(0, -1))}>⌫</Action>
          : (
            <Action onClick={() => panel.go(<EarlierStep {...{ panel, sought }} />)}>
              Earlier
            </Action>
          )}
        {[..."67890"].map(digit)}
        <Action primary disabled={!typed.value || panel.isBusy.value} onClick={find}>Find</Action>
      </div>
      {earlier && <Still panel={panel} moment={earlier} />}
    </>
  );
}

function EarlierStep({ panel, sought }: Props): VNode {
  const moment = useSignal(panel.teacher.now());
  const choose = (): void => panel.go(<NumberStep {...{ panel, sought }} earlier={moment.value} />);
  return (
    <>
      <Head
        panel={panel}
        prompt={`Slide back to a moment at which you can read the ${sought}.`}
        back={() => panel.go(<NumberStep {...{ panel, sought }} />)}
      />
      <div class="row">
        <LookBack {...{ panel, moment }} />
      </div>
      <div class="row">
        <Action primary onClick={choose}>Type the number shown here</Action>
      </div>
      <Still panel={panel} moment={moment.value} />
    </>
  );
}

export function lookForLostLife(panel: PanelState): Promise<void> {
  const { teacher, host: { player } } = panel;
  const { past, run: { frame } } = teacher;
  panel.go(<CandidatesStep panel={panel} sought="lives" />);
  return panel.attempt("Watching for what goes down by one…", async () => {
    if (player.pauses.size === 0) await new Promise((done) => setTimeout(done, DYING_MS));
    if (await teacher.searches.lives.addLoss(past, frame)) return;
    throw new InputError("no place that is left went down by one. Lose another, or start again");
  });
}

function CandidatesStep({ panel, sought }: Props): VNode {
  const { teacher } = panel;
  const { candidates, counters, doubt } = teacher.searches[sought];
  // Reading these signals renders the step again as the game runs, and when a search ends.
  useEffect(() => {
    if (!panel.isBusy.value) teacher.searches[sought].followLoss().catch(console.error);
  }, [panel.frame.value, panel.isBusy.value]);
  const use = (place: Place): Promise<void> =>
    panel.save(
      () => (sought === "score" ? scoreLesson : livesLesson)(place),
      doubt
        ? `Saved, but it is a guess. ${adviceFor(doubt, sought)}`
        : `Inlay knows the ${sought} now.`,
    );
  const startAgain = (): void => {
    teacher.forgetSearch(sought);
    panel.go();
  };
  const count = candidates.length > MOST_CANDIDATES_SHOWN
    ? "Many places fit"
    : `${candidates.length} ${candidates.length === 1 ? "place fits" : "places fit"}`;
  const prompt = doubt
    ? `It is not sure yet. ${adviceFor(doubt, sought)}`
    : counters > 0
    ? `The game counts in the first of these. Tap it if it shows the ${sought}.`
    : `${count}. Play on, and tap one that follows the ${sought}.`;
  const typeIt = (): void => panel.go(<NumberStep {...{ panel, sought }} />);
  return (
    <>
      <Head {...{ panel, prompt }} />
      <div class="row choices" role="group" aria-label="Places that fit">
        {candidates.slice(0, MOST_CANDIDATES_SHOWN).map((place, index) => {
          const value = readValue(teacher.run.machine, teacher.language, place);
          return (
            <Action key={index} primary={!doubt && index === 0} onClick={() => use(place)}>
              <b>{Number.isNaN(value) ? "–" : value}</b>
              <small>{describe(place)}</small>
            </Action>
          );
        })}
      </div>
      <div class="row">
        {sought === "lives" && (
          <Action primary={!!doubt} onClick={() => lookForLostLife(panel)}>
            I lost another
          </Action>
        )}
        <Action primary={sought === "score" && !!doubt} onClick={typeIt}>
          {sought === "score" ? "Type it again" : "Type the number"}
        </Action>
        <Action onClick={startAgain}>Start again</Action>
      </div>
    </>
  );
}

function adviceFor(doubt: Doubt, sought: Sought): string {
  if (doubt === "flag") return "Restart, and say when you lose your first life.";
  if (sought === "lives") return "Lose another life, or type the number.";
  return doubt === "form"
    ? "Type the score again once it has more digits."
    : "Score some more, and type it again.";
}

function describe(place: Place): string {
  const entry = entryOf(place);
  const scale = (place.times ? ` ×${place.times}` : "") +
    (place.plus ? ` ${place.plus > 0 ? "+" : ""}${place.plus}` : "");
  if ("variable" in entry) return entry.variable + scale;
  const { address, bytes, format = "bytes" } = entry;
  return (bytes === 1 && format === "bytes" ? address : `${address}, ${bytes} ${format}`) + scale;
}

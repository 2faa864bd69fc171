/**
 * The steps that choose what a marked screen should bring up: a hint, a win or a passage of the
 * manual.
 */

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { InputError } from "../../emu/errors.ts";
import {
  cueLesson,
  inOrder,
  type Lesson,
  livesName,
  passageLesson,
} from "../../player/teach/lessons.ts";
import type { Moment } from "../../player/teach/moment.ts";
import type { Offer } from "../../player/teach/offers.ts";
import { Rewind } from "../../player/run/rewind.ts";
import { useLoaded } from "../files/use_loaded.ts";
import type { PanelState } from "./panel_state.ts";
import { Action, Field, Head } from "./parts.tsx";
import { Still } from "./still.tsx";

interface Props {
  panel: PanelState;
  moment: Moment;
  offer: Offer;
}

const LONGEST_PASSAGE = 2000;
const NEW_PASSAGE = "";

/**
 * Saves a game-over cue. The present round ends there too, even if the game has since gone back to
 * its title.
 */
export function saveEnd(
  panel: PanelState,
  { sign, since }: Offer,
  end: { over: string; won?: true },
): Promise<void> {
  const { teacher, host: { player, session } } = panel;
  return panel.attempt("Saving…", async () => {
    await teacher.teach(cueLesson(sign, end));
    const round = session.round.peek()!;
    if (round.phase.peek() === "playing") {
      await teacher.playAgainInto(since);
      round.rewinds++;
      round.rewind = new Rewind(round.run);
      player.setPaused("user", false);
    }
    panel.go(undefined, "From now on, a round ends there.");
  });
}

export function HintStep({ panel, moment, offer, offer: { sign } }: Props): VNode {
  const typed = useSignal("");
  const words = typed.value.trim();
  const { game } = panel.teacher.run.cartridge;
  const values = { "the score": game.score?.current, "the lives": livesName(game) };
  const saveHint = (): unknown =>
    words && panel.save(() => cueLesson(sign, { hint: words }), "That hint shows there now.");
  const saveWin = (): unknown => saveEnd(panel, offer, { over: words || "You won", won: true });
  return (
    <>
      <Head panel={panel} prompt="What should a player know here? One short line is best.">
        <Action primary disabled={!words} onClick={saveHint}>Save</Action>
      </Head>
      <div class="row">
        <Field
          label="The hint"
          value={typed.value}
          onInput={(text) => typed.value = text}
          onEnter={saveHint}
        />
      </div>
      <div class="row">
        {Object.entries(values).map(([label, name]) =>
          name && (
            <Action key={label} onClick={() => typed.value = `${words} {${name}}`.trim()}>
              Add {label}
            </Action>
          )
        )}
        {(sign.text || sign.picture) && <Action onClick={saveWin}>It is a win</Action>}
      </div>
      <Still {...{ panel, moment }} box={sign.picture} />
    </>
  );
}

export function PassageStep({ panel, moment, offer: { sign } }: Props): VNode {
  const { notebook, run: { cartridge: { game: { title } } } } = panel.teacher;
  const manual = useLoaded(async () => {
    const [{ headingsOf }, texts] = await Promise.all([
      import("../manual/manual.tsx"),
      notebook.read(),
    ]);
    return { headings: headingsOf(texts.manual, title), headingsOf };
  }, []);
  const chosen = useSignal<string | undefined>();
  const [heading, words] = [useSignal(""), useSignal("")];
  const section = chosen.value ?? manual?.headings.at(0)?.id ?? NEW_PASSAGE;
  const isNew = section === NEW_PASSAGE;
  const showNewest: Lesson = (texts) => {
    const newest = manual!.headingsOf(texts.manual, title).at(-1);
    if (!newest) throw new InputError("give the passage a heading that is not the game's title");
    return cueLesson(sign, { section: newest.id })(texts);
  };
  const lesson = (): Lesson =>
    isNew
      ? inOrder(passageLesson(heading.value.trim(), words.value.trim()), showNewest)
      : cueLesson(sign, { section });
  const isReady = manual && (!isNew || heading.value.trim() && words.value.trim());
  const save = (): unknown => isReady && panel.save(lesson, "That passage shows there now.");
  return (
    <>
      <Head panel={panel} prompt="Which passage of the manual belongs here?">
        <Action primary disabled={!isReady} onClick={save}>Save</Action>
      </Head>
      <div class="row">
        <select
          aria-label="The passage"
          value={section}
          onChange={({ currentTarget }) => chosen.value = currentTarget.value}
        >
          {manual?.headings.map(({ id, text }) => <option key={id} value={id}>{text}</option>)}
          <option value={NEW_PASSAGE}>Write a new one</option>
        </select>
        {isNew && (
          <Field
            label="Its heading"
            value={heading.value}
            onInput={(text) => heading.value = text}
          />
        )}
      </div>
      {isNew && (
        <div class="row">
          <Field
            label="Its words"
            longest={LONGEST_PASSAGE}
            value={words.value}
            onInput={(text) => words.value = text}
            onEnter={save}
          />
        </div>
      )}
      <Still {...{ panel, moment }} box={sign.picture} />
    </>
  );
}

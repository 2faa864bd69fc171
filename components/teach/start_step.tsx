/**
 * The steps that turn the play so far into a "Try it", start-up answers, the poster or a figure.
 */

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import {
  answersLesson,
  figureLesson,
  type Label,
  posterLesson,
  situationLesson,
} from "../../player/teach/lessons.ts";
import type { Moment } from "../../player/teach/moment.ts";
import { answersUpTo, situationUpTo, stillUpTo } from "../../player/teach/scenes.ts";
import type { PanelState } from "./panel_state.ts";
import { Action, Field, Head } from "./parts.tsx";
import { LookBack, type Point, Still } from "./still.tsx";

interface Props {
  panel: PanelState;
  from: Moment;
}

export function StartStep({ panel, from }: Props): VNode {
  const { teacher } = panel;
  const moment = useSignal(from);
  const { frame } = moment.value;
  const savePoster = (): unknown =>
    panel.save(
      async () => posterLesson(await stillUpTo(teacher.past, frame)),
      "That is the poster now.",
    );
  const saveAnswers = (): unknown =>
    panel.attempt("Learning the way here…", async () => {
      const answers = await answersUpTo(teacher.past, frame);
      await teacher.teach(answersLesson(answers));
      await teacher.checkAnswers();
      const keys = answers.flatMap(({ keys }) => keys).join(", ");
      panel.go(undefined, `Each round now begins after ${keys}.`);
    });
  return (
    <>
      <Head panel={panel} prompt="What should this moment become?" />
      <div class="row">
        <Action onClick={() => panel.go(<SituationStep panel={panel} from={moment.value} />)}>
          A “Try it”
        </Action>
        <Action onClick={() => panel.go(<FigureStep panel={panel} from={moment.value} />)}>
          A figure
        </Action>
        <Action onClick={savePoster}>The poster</Action>
        <Action onClick={saveAnswers}>Every round’s start</Action>
      </div>
      <div class="row">
        <LookBack {...{ panel, moment }} />
      </div>
      <Still panel={panel} moment={moment.value} />
    </>
  );
}

function SituationStep({ panel, from }: Props): VNode {
  const typed = useSignal("");
  const save = (): unknown =>
    panel.save(
      async () =>
        situationLesson(
          typed.value.trim() || "Try it",
          await situationUpTo(panel.teacher.past, from.frame),
        ),
      "The manual has that “Try it” now.",
    );
  return (
    <>
      <Head
        panel={panel}
        prompt="What should its button in the manual say?"
        back={() => panel.go(<StartStep {...{ panel, from }} />)}
      >
        <Action primary onClick={save}>Save</Action>
      </Head>
      <div class="row">
        <Field
          label="Try it"
          value={typed.value}
          onInput={(text) => typed.value = text}
          onEnter={save}
        />
      </div>
      <Still panel={panel} moment={from} />
    </>
  );
}

function FigureStep({ panel, from }: Props): VNode {
  const labels = useSignal<Label[]>([]);
  const last = labels.value.at(-1);
  const named = labels.value.filter(({ text }) => text.trim());
  // A label that has no text yet moves to the new tap, so that the user can correct their aim.
  const place = (point: Point): void => void (labels.value = [...named, { ...point, text: "" }]);
  const save = (): unknown =>
    panel.save(
      async () => figureLesson(await stillUpTo(panel.teacher.past, from.frame), named),
      "The manual has that figure now.",
    );
  const prompt = last
    ? "Say what it is. Then tap the next thing, or save."
    : "Tap something in the picture to label it.";
  return (
    <>
      <Head {...{ panel, prompt }} back={() => panel.go(<StartStep {...{ panel, from }} />)}>
        <Action primary onClick={save}>Save</Action>
      </Head>
      {last && (
        <div class="row">
          <Field
            label={`Label ${labels.value.length}`}
            value={last.text}
            onInput={(text) => labels.value = labels.value.with(-1, { ...last, text })}
            onEnter={() => (document.activeElement as HTMLElement).blur()}
          />
          <Action onClick={() => labels.value = labels.value.slice(0, -1)}>Remove</Action>
        </div>
      )}
      <Still panel={panel} moment={from} marks={labels.value} onPoint={place} />
    </>
  );
}

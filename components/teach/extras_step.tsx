/** The step that lists what the game has been taught, with holds, POKEs and the download. */

import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { InputError } from "../../emu/errors.ts";
import { MACHINES } from "../../emu/machines.ts";
import type { Cue } from "../../player/run/game.ts";
import type { Path } from "../../player/teach/json_edits.ts";
import { declaredIn, removalLesson } from "../../player/teach/lessons.ts";
import { parsePokes } from "../../player/teach/poke.ts";
import { useLoaded } from "../files/use_loaded.ts";
import type { PanelState } from "./panel_state.ts";
import { Action, Field, Head } from "./parts.tsx";
import { VariablesStep } from "./variables_step.tsx";

const HELPED = "This round counts as helped.";

export function ExtrasStep({ panel }: { panel: PanelState }): VNode {
  const { teacher, teacher: { run, notebook } } = panel;
  // Reading this signal renders the step again as the game runs.
  void panel.frame.value;
  const declared = useLoaded(() => notebook.read().then(declaredIn), [teacher.changes.value]) ?? {};
  const { game } = run.cartridge;
  const item = (path: Path, words: string, extra?: ComponentChildren): VNode => {
    const remove = (): unknown =>
      panel.attempt("Removing…", async () => {
        if (path[0] === "memory" && run.held.has(String(path[1]))) {
          run.hold(String(path[1]), undefined);
        }
        await teacher.teach(removalLesson(path));
      });
    return (
      <li key={path.join()} class="row">
        <p>{words}</p>
        {extra}
        <Action label={`Remove ${words}`} onClick={remove}>Remove</Action>
      </li>
    );
  };
  const hold = (name: string): VNode | false => {
    const isHeld = run.held.has(name);
    const toggle = (): void => {
      run.hold(name, isHeld ? undefined : run.read(name));
      panel.say(
        isHeld ? `${name} can change again.` : `${name} is held at ${run.read(name)}. ${HELPED}`,
      );
    };
    return !("value" in (game.memory[name] ?? {})) && (
      <Action
        pressed={isHeld}
        disabled={panel.host.player.watching}
        label={`Hold ${name}`}
        onClick={toggle}
      >
        Hold
      </Action>
    );
  };
  void panel.news.value;
  return (
    <>
      <Head panel={panel} prompt="What this game has been taught." />
      <ul>
        <li class="row">
          <Action onClick={() => panel.go(<PokeStep panel={panel} />)}>POKE</Action>
          <Action
            onClick={() =>
              panel.go(
                <VariablesStep
                  panel={panel}
                  back={() => panel.go(<ExtrasStep panel={panel} />)}
                />,
              )}
          >
            Variables
          </Action>
          {notebook.download && (
            <Action onClick={() => panel.attempt("Packing…", notebook.download!)}>
              Download as a game folder
            </Action>
          )}
        </li>
        {Object.keys(declared.memory ?? {}).map((name) =>
          item(["memory", name], `${name}: ${run.read(name)}`, hold(name))
        )}
        {declared.cues?.map((cue, index) => item(["cues", index], describe(cue)))}
        {Object.keys(declared.situations ?? {}).map((name) =>
          item(["situations", name], `Try it: ${name}`)
        )}
        {Object.keys(declared.figures ?? {}).map((name) =>
          item(["figures", name], `Figure: ${name}`)
        )}
        {declared.answers &&
          item(["answers"], `Start: ${declared.answers.flatMap(({ keys }) => keys).join(", ")}`)}
      </ul>
    </>
  );
}

function describe({ over, hint, section }: Partial<Cue>): string {
  if (over) return `End: ${over}`;
  return hint ? `Hint: ${hint}` : section ? `Passage: ${section}` : "A cue";
}

function PokeStep({ panel }: { panel: PanelState }): VNode {
  const typed = useSignal("");
  const poke = (): unknown =>
    panel.attempt("Poking…", () => {
      const { run } = panel.teacher;
      if (panel.host.player.watching) {
        throw new InputError("this round is not being played. Start another first");
      }
      const pokes = parsePokes(typed.value, MACHINES[run.machine.spec.id].addressLimit);
      for (const [address, byte] of pokes) run.poke(address, byte);
      panel.go(undefined, `Poked. ${HELPED}`);
    });
  return (
    <>
      <Head
        panel={panel}
        prompt="A POKE marks this round as helped."
        back={() => panel.go(<ExtrasStep panel={panel} />)}
      />
      <div class="row">
        <Field
          label="Address,value"
          value={typed.value}
          onInput={(text) => typed.value = text}
          onEnter={poke}
        />
        <Action primary disabled={!typed.value} onClick={poke}>Poke</Action>
      </div>
    </>
  );
}

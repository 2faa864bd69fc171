/** The step that shows a program's own variables as they change, and steps the game. */

import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { PICTURE_ONLY } from "../../emu/headless.ts";
import { listVariables } from "../../emu/variables.ts";
import type { PanelState } from "./panel_state.ts";
import { Action, Head } from "./parts.tsx";

/** How long a variable stays marked after it changes. */
const MARKED_FRAMES = 25;
const LONGEST_VALUE = 200;

export function VariablesStep({ panel, back }: { panel: PanelState; back(): void }): VNode {
  const { host, teacher: { run, language } } = panel;
  // Reading this signal renders the step again as the game runs.
  void panel.frame.value;
  const changes = useRef(new Map<string, { text: string; frame: number }>()).current;
  const rows = Object.entries(listVariables(language, run.machine)).map(([name, value]) => {
    const text = JSON.stringify(value).slice(0, LONGEST_VALUE);
    if (changes.get(name)?.text !== text) changes.set(name, { text, frame: run.frame });
    const isMarked = Math.abs(run.frame - changes.get(name)!.frame) < MARKED_FRAMES;
    return <li key={name} class={isMarked ? "changed" : undefined}>{name} = {text}</li>;
  });
  const step = (): void => {
    host.player.setPaused("user", true);
    run.runFrame(PICTURE_ONLY);
    host.afterFrame(run, PICTURE_ONLY);
    host.player.refresh();
  };
  const cue = run.cue && run.cartridge.game.cues.indexOf(run.cue);
  return (
    <>
      <Head
        {...{ panel, back }}
        prompt={`Frame ${run.frame}, ${cue === undefined ? "no cue" : `cues.${cue}`}`}
      >
        <Action onClick={step}>Step a frame</Action>
      </Head>
      <ul class="variables" tabIndex={0} aria-label="Variables">
        {rows.length > 0 ? rows : <li>This program has no variables now.</li>}
      </ul>
    </>
  );
}

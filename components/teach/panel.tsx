/**
 * This folder is the Teach panel's interface, with a component for each step. This file opens the
 * panel and shows its first step. The logic is in player/teach/.
 */

import { render, type VNode } from "preact";
import { useEffect } from "preact/hooks";
import { loadVariables } from "../../emu/load.ts";
import type { Host } from "../../player/host.ts";
import type { Notebook } from "../../player/teach/notebook.ts";
import { Teacher } from "../../player/teach/teacher.ts";
import { Icon } from "../icon.tsx";
import { ExtrasStep } from "./extras_step.tsx";
import { PanelState } from "./panel_state.ts";
import { Action, Message } from "./parts.tsx";
import { ScreenStep } from "./screen_step.tsx";
import { StartStep } from "./start_step.tsx";
import { lookForLostLife, NumberStep } from "./value_steps.tsx";

const REFRESH_MS = 150;
const CATCH_UP_MS = 2000;

/**
 * The teacher of the last game. It outlives the panel, so that closing the panel loses no search
 * and no Undo.
 */
let last: { program: string; teacher: Teacher } | undefined;

/** Opens the panel on the running game. It closes by itself when another game takes over. */
export async function openTeach(
  host: Host,
  notebook: Notebook,
  onClose?: () => void,
): Promise<void> {
  const { session, player } = host;
  const programNow = (): string => {
    const { id, media, edited } = session.round.peek()!.run.cartridge;
    return JSON.stringify([id, media?.kind === "disc" && media.start, edited]);
  };
  const program = programNow();
  if (last?.program !== program) {
    const taughtSession = { run: () => session.round.peek()!.run, restart: () => host.restart() };
    const language = await loadVariables(taughtSession.run().machine.spec.id);
    last = { program, teacher: new Teacher(taughtSession, notebook, language) };
  }
  if (player.root.hasAttribute("data-teaching")) return;
  const panel = new PanelState(host, last.teacher);
  const box = Object.assign(document.createElement("div"), { className: "teaching" });
  const stopWatching = session.round.subscribe(() => programNow() === program || close());
  function close(): void {
    stopWatching();
    render(null, box);
    box.remove();
    player.root.removeAttribute("data-teaching");
    player.takeFocus();
    onClose?.();
  }
  player.root.append(box);
  player.root.toggleAttribute("data-teaching", true);
  render(<Panel {...{ panel, close }} />, box);
  player.takeFocus();
}

function Panel({ panel, close }: { panel: PanelState; close(): void }): VNode {
  const { teacher, host: { player } } = panel;
  useEffect(() => {
    let { run } = teacher;
    const refresh = setInterval(() => {
      // A step that shows a still picture is closed when its round ends.
      if (teacher.run !== run && player.pauses.has("dialog")) panel.go();
      run = teacher.run;
      panel.frame.value = run.frame;
    }, REFRESH_MS);
    let isCatchingUp = false;
    const catchUp = setInterval(async () => {
      if (isCatchingUp || player.pauses.size > 0) return;
      isCatchingUp = true;
      await teacher.past.catchUp().catch(console.error);
      isCatchingUp = false;
    }, CATCH_UP_MS);
    return () => [refresh, catchUp].forEach(clearInterval);
  }, []);
  // After a tap or a click, Space and Enter belong to the game again, and not to the button.
  const returnKeys = ({ target, detail }: MouseEvent): void => {
    const isTyping = document.activeElement?.matches(".teach :is(input, select)");
    if (detail > 0 && !isTyping && (target as Element).closest("button")) player.takeFocus();
  };
  return (
    <section class="teach" aria-label="Teach" aria-busy={panel.isBusy.value} onClick={returnKeys}>
      {panel.step.value ?? <FirstStep {...{ panel, close }} />}
    </section>
  );
}

function FirstStep({ panel, close }: { panel: PanelState; close(): void }): VNode {
  const { teacher } = panel;
  const undo = (): Promise<void> =>
    panel.attempt("Undoing…", async () => {
      await teacher.undo();
      panel.say("Undone.");
    });
  const mark = (purpose: "over" | "hint" | "passage") => (): void =>
    panel.go(<ScreenStep {...{ panel, purpose }} from={teacher.now()} />);
  return (
    <>
      <header>
        <Message panel={panel} prompt="Play, and say what you see." />
        {teacher.changes.value.length > 0 && <Action onClick={undo}>Undo</Action>}
        <Action onClick={() => panel.go(<ExtrasStep panel={panel} />)}>Extras</Action>
        <button type="button" class="plain" aria-label="Close Teach" onClick={close}>
          <Icon name="close" />
        </button>
      </header>
      <div class="questions">
        <Action onClick={() => panel.go(<NumberStep panel={panel} sought="score" />)}>
          What is the score now?
        </Action>
        <Action onClick={() => lookForLostLife(panel)}>I just lost a life</Action>
        <Action onClick={mark("over")}>This is game over</Action>
        <Action onClick={mark("hint")}>This screen is…</Action>
        <Action onClick={mark("passage")}>Show this passage here</Action>
        <Action onClick={() => panel.go(<StartStep panel={panel} from={teacher.now()} />)}>
          Start here
        </Action>
      </div>
    </>
  );
}

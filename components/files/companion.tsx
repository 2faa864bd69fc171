import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Host } from "../../player/host.ts";
import { isOnGenuine, switchProgram } from "../../player/library/firmware.ts";
import type { Library } from "../../player/library/library.ts";
import { WaitSkipper } from "../../player/library/wait_skipper.ts";
import { notify } from "../../player/notices.ts";
import type { Run } from "../../player/run/run.ts";
import { Icon } from "../icon.tsx";
import { KeySearch } from "./key_search.tsx";
import { RunningDiscSwitch } from "./lazy.tsx";
import { ReadmeText } from "./readme_text.tsx";
import { Welcome } from "./welcome.tsx";

/** Fills the space between the picture and the pad on `play/`, with offers and the readme. */
export function Companion({ library }: { library: Library }): VNode | null {
  const { host } = library;
  const run = host.session.round.value?.run;
  // The readme is hidden on a game's page, and for a file whose cues quote a taught manual.
  const isQuoted = library.taught.value?.manual &&
    run?.cartridge.game.cues.some(({ section }) => section);
  const readme = !library.home && !isQuoted && library.readme.value;
  if (!run || library.home && !library.playing.value) return <RunningDiscSwitch host={host} />;
  return (
    <>
      <div class="offers">
        <RunningDiscSwitch host={host} />
        <SkipTheWait host={host} run={run} />
        {isOnGenuine(host) && (
          <button
            type="button"
            class="button"
            onClick={() => switchProgram(host, false)}
          >
            Use the built-in firmware
          </button>
        )}
        {!library.home && <KeySearch library={library} run={run} />}
      </div>
      {!library.playing.value && <Welcome />}
      {readme && (
        <div class="now">
          <div data-now role="region" aria-label="From the readme" tabIndex={0}>
            <ReadmeText text={readme.text} />
          </div>
        </div>
      )}
    </>
  );
}

function SkipTheWait({ host, run }: { host: Host; run: Run }): VNode | null {
  const { player, session, periodicTasks } = host;
  const waits = useMemo(() => new WaitSkipper(run), [run]);
  useEffect(() => {
    const look = (): void => waits.update();
    periodicTasks.add(look);
    return () => (periodicTasks.delete(look), waits.stop());
  }, [waits]);
  const skip = async (): Promise<void> => {
    player.setPaused("rewind", true);
    const listened = await waits.skip();
    if (player.run !== run) return;
    session.noteFrame();
    player.setPaused("rewind", false);
    player.takeFocus();
    if (!listened) notify({ text: "It would read no key in the next five minutes.", brief: true });
  };
  if (waits.state.value === "none") return null;
  return waits.state.value === "offered"
    ? (
      <button type="button" class="button" onClick={skip}>
        <Icon name="forward" /> Skip the wait
      </button>
    )
    : <button type="button" class="button" onClick={() => waits.stop()}>Stop skipping</button>;
}

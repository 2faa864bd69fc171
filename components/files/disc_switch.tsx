import type { VNode } from "preact";
import type { Host } from "../../player/host.ts";
import { discChanges } from "../../player/library/disc_store.ts";
import { ownDiscs } from "../../player/run/disc_changer.ts";

/** A button for each of a game's discs or sides, which puts it in the drive. */
export function DiscSwitch({ host: { player, session, status } }: { host: Host }): VNode {
  const { run, phase } = session.round.value!;
  // Reading these signals re-renders the switch when rewind or a replay changes the disc.
  void [discChanges.value, status.seconds.value, status.pauses.value];
  const change = (id: string): void => {
    if (id !== run.discs!.inDrive) run.changeDisc(id);
    discChanges.value++;
    session.saveNow();
    player.takeFocus();
  };
  return (
    <div class="disc-switch" role="group" aria-label="In the drive">
      {ownDiscs(run.cartridge).map(({ id, label }) => (
        <button
          key={id}
          type="button"
          aria-pressed={id === run.discs!.inDrive}
          disabled={phase.value !== "playing"}
          onClick={() => change(id)}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

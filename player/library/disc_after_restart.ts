/** Restart leaves the user's disc in the drive, as a real machine's reset does. */

import type { ReadonlySignal } from "@preact/signals-core";
import { ownDiscs } from "../run/disc_changer.ts";
import type { Run } from "../run/run.ts";
import { DATABASE_KEYS } from "../store/keys.ts";

/**
 * After each restart, puts the user's disc back in the drive before the new round's first frame.
 */
export function keepDiscOverRestarts(round: ReadonlySignal<{ run: Run } | undefined>): void {
  let last: Run | undefined;
  round.subscribe((shown) => {
    const [before, run] = [last, last = shown?.run];
    const isRestart = run && run !== before && run.cartridge.id === before?.cartridge.id &&
      run.frame === 0 && run.journal.events.length === 0;
    if (isRestart) keepDisc(before, run);
  });
}

function keepDisc({ discs }: Run, run: Run): void {
  const own = [run.cartridge, ...ownDiscs(run.cartridge)].map(({ id }) => id);
  if (!discs || own.includes(discs.inDrive) || !run.machine.drive) return;
  const id = discs.inDrive;
  if (run.cartridge.media?.kind === "disc") {
    run.cartridge.discMessage =
      "The game's own disc is back in the drive, since it starts from that.";
    return;
  }
  run.discs?.add(id, discs.imageOf(id)!, DATABASE_KEYS.disc(id));
  run.changeDisc(id);
}

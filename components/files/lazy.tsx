/** The player's parts for ROMs, discs and tapes. Most visits need none, so each loads on demand. */

import type { VNode } from "preact";
import type { Host } from "../../player/host.ts";
import { pageData } from "../../player/page_data.ts";
import { useLoaded } from "./use_loaded.ts";

/** Offers genuine ROMs. If there is no round, the page's game could not start without them. */
export function RunningRomOffer({ host }: { host: Host }): VNode | null {
  const parts = useLoaded(() => import("./rom_offer.tsx"), []);
  const round = host.session.round.value;
  const { machine } = (round?.run.cartridge ?? pageData().playing!).game;
  const start = round ? undefined : () => location.reload();
  return parts ? <parts.RomOffer {...{ host, machine, start }} /> : null;
}

export function RunningRomSwitch({ host }: { host: Host }): VNode | null {
  const parts = useLoaded(() => import("./rom_switch.tsx"), []);
  const { machine, firmware } = host.session.round.value!.run.cartridge.game;
  return parts && !firmware ? <parts.RomSwitch {...{ host, machine }} scope="program" /> : null;
}

export function RunningDisc({ host }: { host: Host }): VNode | null {
  const run = host.session.round.value?.run;
  const isStored = run?.cartridge.discsIn !== undefined && run.discs !== undefined;
  const parts = useLoaded(
    () =>
      isStored
        ? Promise.all([import("./disc_actions.tsx"), import("./tape_actions.tsx")])
        : undefined,
    [isStored],
  );
  if (!parts || !isStored) return null;
  const [{ DiscActions }, { TapeActions }] = parts;
  return (
    <>
      {run.machine.drive && (
        <>
          <h3>The disc</h3>
          <DiscActions host={host} />
        </>
      )}
      <TapeActions host={host} />
    </>
  );
}

export function RunningDiscSwitch({ host }: { host: Host }): VNode | null {
  const media = host.session.round.value?.run.cartridge.media;
  const hasSeveral = media?.kind === "disc" && media.discs !== undefined;
  const parts = useLoaded(() => hasSeveral ? import("./disc_switch.tsx") : undefined, [hasSeveral]);
  return parts && hasSeveral ? <parts.DiscSwitch host={host} /> : null;
}

/**
 * Shows tape progress for tape media or genuine ROMs. Otherwise tape files load and save instantly.
 */
export function RunningTape({ host }: { host: Host }): VNode | null {
  const { media, roms } = host.session.round.value?.run.cartridge ?? {};
  const isSlow = media?.kind === "tape" || roms !== undefined;
  const parts = useLoaded(() => isSlow ? import("./tape_progress.tsx") : undefined, [isSlow]);
  return parts ? <parts.TapeProgress host={host} /> : null;
}

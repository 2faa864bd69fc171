/** Names the modules that pages start with. All paths are in Inlay's folder. */

import type { MachineId } from "../../emu/machine.ts";
import { MACHINE_IDS } from "../../emu/machines.ts";
import type { Entries } from "./chunk_groups.ts";
import type { Page } from "./site.ts";

export const BOOT = "islands/entries/boot.ts";
export const PAGE = "islands/entries/page.ts";
export const GAME_APP = "islands/entries/game.ts";
export const PLAY_APP = "islands/entries/play.ts";

/**
 * The modules that a first frame may need besides its machine's core. They must be able to load
 * without the app.
 */
export const STARTERS = {
  machines: "emu/machines.ts",
  discs: "player/library/discs.ts",
  inspector: "player/run/inspector.ts",
  replay: "player/replayed_round.ts",
};

export const PLAYER_ENTRIES: Entries = {
  boot: BOOT,
  cores: MACHINE_IDS.map((machine) => coreFor(machine)),
  keptWhole: STARTERS.machines,
  others: [
    GAME_APP,
    PLAY_APP,
    ...Object.values(STARTERS),
    ...MACHINE_IDS.map((machine) => coreFor(machine, false)),
  ],
};

/** A page with no player is bundled apart, so that it loads none of the player. */
export const PAGE_ENTRIES: Entries = { boot: PAGE, cores: [], others: [] };

/** The core that a page starts on. A plain listing needs no discs, tapes or genuine ROMs. */
export function coreFor(machine: MachineId, isPlain = true): string {
  return `emu/${machine}/${isPlain ? "built_in" : "index"}.ts`;
}

/**
 * Lists the modules that a page's first frame waits for, with the machine's core first. The player
 * would request them one after another, so the page preloads them and they arrive together.
 */
export function startModules(
  machine: MachineId,
  { playing, isPlain }: NonNullable<Page["player"]>,
): string[] {
  const modules = [coreFor(machine, isPlain)];
  if (!playing) return modules;
  const { game: { firmware, hasDisc, inspects }, media: { kind } } = playing;
  if (firmware || hasDisc || kind !== "program") {
    modules.push(STARTERS.machines, coreFor(machine, false));
  }
  if (firmware || hasDisc || kind === "disc" || kind === "tape") {
    modules.push(STARTERS.discs);
  }
  if (kind === "disc") modules.push("player/library/carry_over.ts");
  if (firmware) modules.push("player/store/roms.ts", "emu/files/roms.ts");
  if (inspects) {
    modules.push(STARTERS.inspector, STARTERS.machines, `emu/${machine}/variables.ts`);
  }
  return modules;
}

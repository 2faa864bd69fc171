/**
 * Starts a page's game before the app has loaded. This happens only on a first visit, when there is
 * nothing to resume. On later visits the app is cached and loads quickly, so `Session` starts the
 * round.
 */

import { readLink } from "./links/link.ts";
import { newRound } from "./new_round.ts";
import type { Player } from "./player.ts";
import type { Round } from "./run/round.ts";
import { OWN_GAME, type RoundKind } from "./run/round_kind.ts";
import type { Cartridge } from "./run/run.ts";
import type { Store } from "./store/store.ts";

/** Returns the kind of round that the address asks for as the page opens. */
export async function readAddress(store: Store, game: string): Promise<RoundKind> {
  // The first release kept the user's own settings in the address, and set `own` in the history
  // state. Such an address is not a link, so its settings are moved to the store.
  if (!history.state?.own) return await readLink(location.hash);
  await (await import("./store/migrate.ts")).migrateSettings(store, game, location.hash);
  return OWN_GAME;
}

export async function isFirstVisit({ local, database }: Store): Promise<boolean> {
  const keys = await database.keys().catch(() => []);
  return keys.length === 0 && local.keys().length === 0;
}

/** Returns undefined if the link needs a warning or an explanation, which only the app can show. */
export async function startFirstRound(
  player: Player,
  store: Store,
  cartridge: Cartridge,
  link: Promise<RoundKind>,
): Promise<Round | undefined> {
  const round = await link.then((kind) => newRound(store, cartridge, kind)).catch(() => undefined);
  if (!round || round.mismatch.peek()) return undefined;
  player.watching = round.phase.peek() !== "playing";
  player.load(round.run);
  return round;
}

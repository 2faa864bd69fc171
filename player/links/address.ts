/** The address bar: the running round's link, and a plain address for the user's own game. */

import { OPEN_PREFIX } from "../library/open_link.ts";
import type { Round } from "../run/round.ts";
import { OWN_GAME, type RoundKind } from "../run/round_kind.ts";
import type { Store } from "../store/store.ts";
import { formatLink, LONGEST_FRAGMENT, readLink, resumeLinkOf, sectionIn } from "./link.ts";
import { turnLink } from "./round_links.ts";

/** What the address asks for as a page opens. */
export async function readAddress(store: Store, game: string): Promise<RoundKind> {
  // The first release put the user's own settings in the address, and marked it so.
  if (!history.state?.own) return await readLink(location.hash);
  await (await import("../store/migrate.ts")).migrateSettings(store, game, location.hash);
  return OWN_GAME;
}

/** Each entry in the history names its round too, since a plain anchor does not say whose it is. */
export function showAddress(round: Round): void {
  // The library takes this away once the user has answered it.
  if (location.hash.startsWith(OPEN_PREFIX)) return;
  const whole = formatLink(turnLink(round) ?? round.kind, sectionIn(location.hash));
  const link = resumeLinkOf(round.kind);
  const fragment = whole.length > LONGEST_FRAGMENT ? link : whole;
  if (fragment === location.hash && link === history.state?.link) return;
  const state = { ...history.state, own: undefined, link };
  history.replaceState(state, "", location.pathname + location.search + fragment);
}

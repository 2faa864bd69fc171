/** Keeps the address bar in step with the running round. The user's own game has no fragment. */

import { OPEN_PREFIX } from "../library/open_link.ts";
import type { Round } from "../run/round.ts";
import { formatLink, LONGEST_FRAGMENT, resumeLinkOf, sectionIn } from "./link.ts";
import { turnLink } from "./round_links.ts";

/**
 * Shows a round's link in the address bar. The history entry records the link too, because a plain
 * anchor such as `#the-hunter` does not say which round was running.
 */
export function showAddress(round: Round): void {
  // The library removes an `#open=` fragment itself, once the user has answered its question.
  if (location.hash.startsWith(OPEN_PREFIX)) return;
  const fullLink = formatLink(turnLink(round) ?? round.kind, sectionIn(location.hash));
  const link = resumeLinkOf(round.kind);
  const fragment = fullLink.length > LONGEST_FRAGMENT ? link : fullLink;
  if (fragment === location.hash && link === history.state?.link) return;
  const state = { ...history.state, own: undefined, link };
  history.replaceState(state, "", location.pathname + location.search + fragment);
}

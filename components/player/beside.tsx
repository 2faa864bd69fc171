// This folder is the player's interface: the toolbar, dialogs, notices and, in this file, the space
// between the picture and the pad.

import { signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import type { Host } from "../../player/host.ts";
import { RunningDiscSwitch } from "../files/lazy.tsx";
import { Briefing } from "../round/briefing.tsx";
import { Hint } from "./hint.tsx";
import { MatchChoice } from "./match_choice.tsx";
import { Notices } from "./notices.tsx";
import { Passage } from "./passage.tsx";

/** What the library shows for a user's own file, which has no hints or passages. */
export const companion = signal<VNode | undefined>();

/** Nothing that appears here ever covers or moves the picture or the pad. */
export function Beside({ host, children }: { host?: Host; children?: ComponentChildren }): VNode {
  return (
    <div class="beside">
      {host && <Briefing host={host} />}
      <Hint host={host} />
      {children}
      {host && <MatchChoice host={host} />}
      {host && <Notices />}
      {host && <Passage host={host} />}
      {companion.value ?? (host && <RunningDiscSwitch host={host} />)}
    </div>
  );
}

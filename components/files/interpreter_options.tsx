import type { VNode } from "preact";
import { isBasic } from "../../emu/machines.ts";
import {
  type Alternative,
  interpretersFor,
  quirksFor,
  speedsFor,
} from "../../player/library/interpreters.ts";
import type { Entry } from "../../player/library/stored_entries.ts";

function groupsFor(entry: Entry): [label: string, Alternative[]][] {
  if (isBasic(entry.machine)) return [];
  return [
    ["Start again on", interpretersFor(entry)],
    ["Start again with", quirksFor(entry)],
    ["Start again with instructions", speedsFor(entry)],
  ];
}

/** The alternative that an option's value stands for, if it is one of these. */
export function alternativeNamed(entry: Entry, value: string): Alternative | undefined {
  return groupsFor(entry).flatMap(([, all]) => all).find(({ label }) => label === value);
}

/** A menu's options for the other ways to run a CHIP-8 file. */
export function InterpreterOptions({ entry }: { entry: Entry }): VNode {
  return (
    <>
      {groupsFor(entry).map(([label, all]) =>
        all.length > 0 && (
          <optgroup key={label} label={label}>
            {all.map(({ label, isCurrent }) => (
              <option key={label} value={label} disabled={isCurrent}>
                {isCurrent ? `${label} (now)` : label}
              </option>
            ))}
          </optgroup>
        )
      )}
    </>
  );
}

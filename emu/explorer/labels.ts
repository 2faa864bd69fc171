/** Turns what the instructions say of each key into a few words for its button. */

import type { Meaning } from "./instructions.ts";

const LONGEST_LABEL = 12;
const TOO_VAGUE = /^(move|use|press|hit|keys?|or|and|to)$|^(press|or|and) /;

/**
 * A key gets a label only if the instructions give it exactly one meaning, and that meaning is
 * short. "Start" counts as a meaning only if the key has no other.
 */
export function labelsFrom(meanings: Meaning[]): Record<string, string> {
  const labels: Record<string, string> = {};
  for (const key of new Set(meanings.map(({ key }) => key))) {
    const all = meanings.filter((each) => each.key === key).map(({ action, way }) =>
      way ?? action.toLowerCase().replace(/ (the|a|an|your)(?= )/g, "").replace(/ game$/, "")
    );
    const inPlay = all.filter((action) => !/^(start|play|begin|continue)\b/.test(action));
    const [label, ...rivals] = new Set(inPlay.length > 0 ? inPlay : all);
    if (rivals.length === 0 && !TOO_VAGUE.test(label) && label.length <= LONGEST_LABEL) {
      labels[key] = label[0].toUpperCase() + label.slice(1);
    }
  }
  return labels;
}

import type { VNode } from "preact";
import type { Host } from "../../player/host.ts";
import { dayOf, scoreToBeatIn } from "../../player/links/round_links.ts";
import { MISMATCH_WORDS, nameOfKind, scoreInWords } from "../../player/run/round_words.ts";

/**
 * Explains a challenge or a daily course until the player's first key. A warning that the round is
 * not the sender's game stays for the whole round.
 */
export function Briefing({ host: { session, status } }: { host: Host }): VNode | null {
  const round = session.round.value;
  if (!round) return null;
  const mismatch = round.mismatch.value;
  if (mismatch) return <p class="briefing">{MISMATCH_WORDS[mismatch]}</p>;
  // Points can arrive before the first key, so reading the score here re-renders when they do.
  const hasHeadStart = status.score.value > 0 && round.marks.includes("head start");
  if (hasHeadStart && !round.isTouched && round.phase.value === "playing") {
    return <p class="briefing" role="status">This round begins with points, so it sets no best.</p>;
  }
  const [toBeat, day] = [scoreToBeatIn(round), dayOf(round)];
  if (status.touched.value || (toBeat === undefined && !day)) return null;
  const [news, task] = toBeat === undefined
    ? [nameOfKind(round.kind), "Everyone gets the same levels."]
    : [
      `A friend scored ${scoreInWords(toBeat, round.run.cartridge.game.score?.unit)}`,
      "Beat that, on the same levels.",
    ];
  return (
    <p class="briefing" role="status">
      <b>{news}</b> {task}
    </p>
  );
}

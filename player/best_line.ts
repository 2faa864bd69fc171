import type { Session } from "./session.ts";
import { bestName, bestOf } from "./store/records.ts";

export interface BestLine {
  text: string;
  isNewBest: boolean;
}

/**
 * Returns the line that compares a finished round with the best score. It says "New best!" only
 * once the record is stored.
 */
export function bestLine(
  { round: { value: round }, stored, autosaver, isSaving }: Session,
): BestLine {
  const { game, edited } = round!.run.cartridge;
  const { results } = stored.value;
  const ids = [autosaver?.recordId, autosaver?.id];
  const otherRecords = results.records.filter(({ id }) => !ids.includes(id));
  const best = bestOf(results, bestName(game));
  const isNewBest = best === round!.score && isSaving.value && round!.isScoreEarned &&
    best > bestOf({ ...results, records: otherRecords }, bestName(game));
  const text = edited
    ? "Not kept, since the listing is edited"
    : !isSaving.value
    ? "Not kept, since this browser is not saving"
    : isNewBest
    ? "New best!"
    : [best > 0 && `Best ${best.toLocaleString("en")}`, !round!.isScoreEarned && "Sets no best"]
      .filter(Boolean).join(" · ");
  return { text, isNewBest };
}

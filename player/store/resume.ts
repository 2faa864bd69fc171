/** Reopens a stored round when a link or the Saves dialog asks for it. */

import { editionIdOf } from "../editions.ts";
import { type Notice, reasonOf } from "../notices.ts";
import { replayIn } from "../replayed_round.ts";
import { Round } from "../run/round.ts";
import { kindTakenOver, type RoundKind } from "../run/round_kind.ts";
import type { Cartridge } from "../run/run.ts";
import type { Autosaver } from "./autosaver.ts";
import { DATABASE_KEYS, roundOf } from "./keys.ts";
import { continues } from "./read_save.ts";
import { type OnProgress, RECOVERY_CANCELLED, reopen } from "./reopen.ts";
import { type Aside, roundWithId, type SavedRound } from "./round_list.ts";
import type { Store } from "./store.ts";
import type { StoredGame } from "./stored_game.ts";

/** A round that is ready to be shown, and its relation to the stored rounds. */
export interface OpenedRound {
  round: Round;
  /** The saved round that this round continues, or whose play it includes in full. */
  resumed?: SavedRound;
  /**
   * Set if this round replaces the round that its link resumes now. It gives the reason for setting
   * the old round aside.
   */
  replaces?: Aside;
  /** Set for a round that was being played in this tab a moment ago. */
  autosaver?: Autosaver;
  paused?: boolean;
  notice?: Notice;
}

/**
 * Resumes `saved`, or calls `start` instead in any of these cases:
 * - The save will not open.
 * - The link brings turns of a match that the save lacks.
 * - The link's match was played on another edition than the save.
 * - The save has a mismatch that a new round would not have.
 */
export async function resume(
  store: Store,
  cartridge: Cartridge,
  kind: RoundKind,
  saved: SavedRound,
  start: () => Promise<Round>,
  onProgress: OnProgress,
): Promise<OpenedRound> {
  const instead = (round: Round, text: string | false): OpenedRound => ({
    round,
    replaces: "displaced",
    notice: text ? { text: `${text} It is kept under Saves.` } : undefined,
  });
  const key = DATABASE_KEYS.save(cartridge.id, saved.id);
  let round: Round;
  try {
    round = await reopen(store, cartridge, key, saved.recent, onProgress);
  } catch (error) {
    const fault = error !== RECOVERY_CANCELLED &&
      `Your saved game could not be opened: ${reasonOf(error)}.`;
    return instead(await start(), fault);
  }

  const mismatch = round.mismatch.peek();
  if (kind.type === "match" && kind.packedReplay !== undefined) {
    const [sent, here] = [replayIn(kind), round.run];
    // A friend who is offline may have lacked the match's edition, and replied on another one.
    const sentEdition = editionIdOf(cartridge, kind.program.edition);
    if (!mismatch && sentEdition && sentEdition !== here.cartridge.edition) {
      const warning = "Your friend played another edition, so the game that you had may differ.";
      return instead(await start(), warning);
    }
    const hasAllSentTurns = continues(here, sent);
    if (!hasAllSentTurns && continues(sent, here)) {
      return { round: await start(), resumed: saved, replaces: "displaced" };
    }
    if (!hasAllSentTurns) return instead(await start(), "The game that you had went another way.");
  }
  if (mismatch && mismatch !== "replay") {
    const exact = await start().catch(() => undefined);
    if (exact && !exact.mismatch.peek()) {
      return instead(exact, "This is now the sender’s game. The one that you began was not.");
    }
  }
  return { round, resumed: saved, paused: true };
}

/** Opens an earlier round or a slot. Returns undefined if the user cancels. */
export async function loadSave(
  store: Store,
  cartridge: Cartridge,
  key: string,
  stored: StoredGame,
  onProgress: OnProgress,
): Promise<OpenedRound | undefined> {
  const resumed = roundWithId(stored.rounds, roundOf(key));
  const round = await reopen(store, cartridge, key, resumed?.recent, onProgress)
    .catch((error) => error === RECOVERY_CANCELLED ? undefined : Promise.reject(error));
  if (!round) return undefined;
  if (resumed) return { round, resumed, paused: true, replaces: "left" };
  const { run, kind, history } = round;
  const fromSlot = new Round(run, kindTakenOver(kind, run.frame), { ...history, isTouched: true });
  fromSlot.markHelped("slot");
  return { round: fromSlot, paused: true, replaces: "left" };
}

import type { VNode } from "preact";
import type { Host } from "../../player/host.ts";
import { dayOf, scoreToBeatIn } from "../../player/links/round_links.ts";
import type { Round } from "../../player/run/round.ts";
import { OWN_GAME, type RoundKind } from "../../player/run/round_kind.ts";
import { nameOfKind } from "../../player/run/round_words.ts";
import type { Session } from "../../player/session.ts";
import { currentRound } from "../../player/store/round_list.ts";
import type { Notice } from "../../player/notices.ts";

/**
 * Labels any round that is not simply the user's own game, with a button for the likely next step.
 */
export function RoundLabel({ host }: { host: Host }): VNode | null {
  const { session, status, player } = host;
  const label = (
    text: string,
    button: string,
    act: () => Promise<Notice | void> | void,
    share?: number,
  ): VNode => (
    <div class="guest">
      <p>{text} {share !== undefined && <progress value={share} aria-label={text} />}</p>
      <button
        type="button"
        class="button"
        onClick={() => host.notifyAfter(act()).then(() => player.takeFocus())}
      >
        {button}
      </button>
    </div>
  );
  const recovery = session.recovery.value;
  if (recovery) return label("Recovering your game", "Not now", recovery.cancel, recovery.share);
  const round = session.round.value;
  if (!round) return null;

  const { kind, run: { cartridge } } = round;
  const isPlaying = round.phase.value === "playing";
  const side = status.cue.value?.side;
  const mismatch = round.mismatch.value;
  const canSend = isPlaying && side && status.touched.value &&
    round.history.localSide === undefined;
  // A link that only gives settings is an ordinary game, so it can become a match too.
  const isOrdinary = kind.type === "own" ||
    (kind.type === "course" && !kind.day && kind.scoreToBeat === undefined);
  if (canSend && !mismatch && (isOrdinary || kind.type === "match")) {
    return label(`${side} to play`, "Send to a friend", () => session.sendTurn());
  }
  if (kind.type !== "own") {
    return label(
      describe(round, status.score.value),
      backLabelOf(session, kind),
      () => session.goBack(),
    );
  }
  if (isPlaying && cartridge.edition !== session.cartridge.value?.edition) {
    return label("A newer edition is out", "Start it", () => session.restart());
  }
  return null;
}

function backLabelOf({ kindBeforeSituation, stored }: Session, kind: RoundKind): string {
  const back = kind.type === "situation" ? kindBeforeSituation : OWN_GAME;
  if (back.type === "course" && back.scoreToBeat !== undefined) return "Back to the challenge";
  if (back.type !== "own") return "Back to the link";
  return currentRound(stored.value.rounds, "") ? "Back to my game" : "Leave";
}

function describe(round: Round, score: number): string {
  const { kind } = round;
  const [day, scoreToBeat] = [dayOf(round), scoreToBeatIn(round)];
  const toBeat = scoreToBeat !== undefined &&
    `${score > scoreToBeat ? "You beat" : "To beat:"} ${scoreToBeat.toLocaleString("en")}`;
  return [
    (day || !(toBeat || kind.program.edit)) && nameOfKind(kind),
    toBeat,
    kind.program.edit && "Edited: scores are not kept",
  ].filter(Boolean).join(" · ");
}

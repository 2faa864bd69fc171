import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Host } from "../../player/host.ts";
import { bestLine } from "../../player/best_line.ts";
import { dayOf } from "../../player/links/round_links.ts";
import { shareRound } from "../../player/links/share.ts";
import { isCurrent, streakOf } from "../../player/run/daily.ts";
import type { Result, Round } from "../../player/run/round.ts";

interface Props {
  host: Host;
  pageUrl?: string;
  openLinks(): void;
}

/** What closes a round, or a turn that is to be sent. */
export function ResultCard({ host, pageUrl, openLinks }: Props): VNode | null {
  const round = host.session.round.value;
  const result = round?.result.value;
  const card = useRef<HTMLDivElement>(null);
  // Not at once: a key that was meant for the game must not press Play again.
  useEffect(() => {
    const isOnScreen = document.activeElement?.matches("[data-screen]");
    if (round?.isStill.value && isOnScreen) {
      card.current?.querySelector("button")?.focus({ preventScroll: true });
    }
  }, [round?.isStill.value]);
  if (!round || !(result || round.phase.value === "waiting")) return null;

  const share = (): Promise<void> => shareRound(round, pageUrl, openLinks);
  const button = (label: string, act: () => unknown, primary = false): VNode => (
    <button type="button" class={primary ? "button primary" : "button"} onClick={act}>
      {label}
    </button>
  );
  if (!result) {
    return (
      <div ref={card} class="result" role="status">
        <h2>Your friend’s turn</h2>
        <p>Send the link. They see your move, make theirs and send one back.</p>
        <div class="row">
          {button("Send", share, true)}
          {button("Play on here", () => (host.session.sendTurn(false), host.player.takeFocus()))}
        </div>
      </div>
    );
  }
  return (
    <div ref={card} class="result" data-result={result.won ? "won" : "over"} role="status">
      <h2>{result.outcome}</h2>
      {result.score !== undefined && <p>{scoreLine(host, round, result)}</p>}
      {round.hasResultToSend && <p>Your friend has not seen the end yet.</p>}
      <div class="row">
        {round.hasResultToSend && button("Send the result", share, true)}
        {button("Play again", () => host.nextRound.playAgain(), !round.hasResultToSend)}
        {!round.hasResultToSend && button("Share", share)}
        {button("Replay, GIF…", openLinks)}
      </div>
    </div>
  );
}

function scoreLine({ session }: Host, round: Round, { score = 0 }: Result): string {
  const { run: { cartridge: { game } }, kind } = round;
  const { results } = session.stored.value;
  const toBeat = kind.type === "course" && !round.mismatch.value ? kind.scoreToBeat : undefined;
  const verdict = toBeat !== undefined &&
    `${score > toBeat ? "You beat" : score === toBeat ? "Level with" : "Short of"} ${
      toBeat.toLocaleString("en")
    }`;
  const day = dayOf(round);
  const streak = day && isCurrent(day) && streakOf(results.days);
  return [
    `${score.toLocaleString("en")} ${game.score?.unit ?? ""}`.trim(),
    bestLine(session).text,
    verdict,
    streak && `${streak}-day streak`,
  ].filter(Boolean).join(" · ");
}

import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Host } from "../../player/host.ts";
import { shareRound } from "../../player/links/share.ts";
import { isCurrent, streakOf } from "../../player/run/daily.ts";
import type { Result, Round } from "../../player/run/round.ts";
import { SMALL } from "../../player/store/keys.ts";
import { valuesIn } from "../../player/store/store.ts";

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
          {button("Play on here", () => (round.sendTurn(false), host.player.takeFocus()))}
        </div>
      </div>
    );
  }
  return (
    <div ref={card} class="result" data-result={result.won ? "won" : "over"} role="status">
      <h2>{result.outcome}</h2>
      {result.score !== undefined && <p>{scoreLine(host, round, result)}</p>}
      <div class="row">
        {button("Play again", () => host.nextRound.playAgain(), true)}
        {button("Share", share)}
        {button("Replay, GIF…", openLinks)}
      </div>
    </div>
  );
}

function scoreLine({ session }: Host, round: Round, { score = 0 }: Result): string {
  const { run: { cartridge: { id, game, edited } }, link: { challenge, day } } = round;
  const number = (value: number): string => value.toLocaleString("en");
  const toBeat = session.keeper?.scores.toBeat ?? 0;
  const best = score > toBeat ? "New best!" : `Best ${number(toBeat)}`;
  const verdict = challenge !== undefined &&
    `${score > challenge ? "You beat" : score === challenge ? "Level with" : "Short of"} ${
      number(challenge)
    }`;
  const streak = day && isCurrent(day) &&
    streakOf({ ...valuesIn(session.store.small.read(SMALL.days(id))), [day]: score });
  return [
    `${number(score)} ${game.score?.unit ?? ""}`.trim(),
    edited ? "Not kept, since the listing is edited" : best,
    verdict,
    streak && `${streak}-day streak`,
  ].filter(Boolean).join(" · ");
}

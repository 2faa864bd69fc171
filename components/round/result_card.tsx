// This folder is the interface around a round: its briefing, label and replay bar, the dialogs for
// links, records and saves, and the result card in this file.

import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Host } from "../../player/host.ts";
import { bestLine } from "../../player/best_line.ts";
import { challengeLink, dayOf, scoreToBeatIn } from "../../player/links/round_links.ts";
import { shareRound } from "../../player/links/share.ts";
import { isCurrent, streakOf } from "../../player/run/daily.ts";
import type { Result, Round } from "../../player/run/round.ts";
import { nameOfKind } from "../../player/run/round_words.ts";

interface Props {
  host: Host;
  pageUrl?: string;
  openLinks(): void;
}

/** The card that closes a round, or a turn that is to be sent. */
export function ResultCard({ host, pageUrl, openLinks }: Props): VNode | null {
  const { session, status, nextRound, player } = host;
  const round = session.round.value;
  const result = round?.result.value;
  const card = useRef<HTMLDivElement>(null);
  // The card takes the focus only once the game is frozen, so that a late key cannot press a
  // button.
  useEffect(() => {
    const isOnScreen = document.activeElement?.matches("[data-screen]");
    if (round?.isFrozen.value && isOnScreen) {
      card.current?.querySelector("button")?.focus({ preventScroll: true });
    }
  }, [round?.isFrozen.value]);
  if (!round || !(result || round.phase.value === "waiting")) return null;

  const day = dayOf(round);
  const streak = day && isCurrent(day) ? streakOf(session.stored.value.results.days) : 0;
  const share = (): Promise<void> => shareRound(round, pageUrl, openLinks, streak);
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
          {button("Play on here", () => (session.sendTurn(false), player.takeFocus()))}
        </div>
      </div>
    );
  }

  const { hasResultToSend, kind, run: { cartridge: { game, edition } } } = round;
  const { headline, isWin } = verdictOn(round, result);
  const [cue, hint] = [status.cue.value, status.hint.value];
  const reason = hasResultToSend
    ? "Your friend has not seen the end yet."
    : cue?.over && !hint.includes(result.outcome) && hint;
  const hasMenu = (game.matches && kind.type === "own") || (cue?.again !== true && cue?.again?.no);
  const isChallenge = edition && !day && challengeLink(round)?.scoreToBeat;
  return (
    <div ref={card} class="result" data-result={isWin ? "won" : "over"} role="status">
      <header>
        <p class="label">{game.title}{day && ` · ${nameOfKind(kind)}`}</p>
        <h2>{headline}</h2>
      </header>
      {result.score !== undefined && <Score {...{ host, round, streak }} score={result.score} />}
      <p>
        {result.outcome.toLowerCase() !== headline.toLowerCase() && <b>{result.outcome}</b>}{" "}
        {reason}
      </p>
      <div class="row">
        {hasResultToSend && button("Send the result", share, true)}
        {button("Play again", () => nextRound.playAgain(), !hasResultToSend)}
        {!hasResultToSend && button(isChallenge ? "Challenge a friend" : "Share", share)}
        {hasMenu && button("Menu", () => host.restart())}
      </div>
    </div>
  );
}

/**
 * Headlines must use only letters, since the page's subset of the heading font has nothing else.
 */
function verdictOn(round: Round, { won, score = 0 }: Result): { headline: string; isWin: boolean } {
  const toBeat = scoreToBeatIn(round);
  const isWin = toBeat === undefined ? won : score > toBeat;
  const otherwise = toBeat === undefined
    ? "Game over"
    : score === toBeat
    ? "A draw"
    : "Your friend wins";
  return { headline: isWin ? "You win" : otherwise, isWin };
}

interface ScoreProps {
  host: Host;
  round: Round;
  score: number;
  streak: number;
}

function Score({ host, round, score, streak }: ScoreProps): VNode {
  const toBeat = scoreToBeatIn(round);
  const { unit } = round.run.cartridge.game.score ?? {};
  const notes = [
    toBeat === undefined && unit,
    bestLine(host.session).text,
    streak > 1 && `${streak}-day streak`,
  ].filter(Boolean).join(" · ");
  const figure = (value: number, whose?: string): VNode => (
    <span>
      <b>{value.toLocaleString("en")}</b> {whose}
    </span>
  );
  return (
    <div class="score">
      {toBeat === undefined ? figure(score) : [figure(score, "You"), figure(toBeat, "Your friend")]}
      <p>{notes}</p>
    </div>
  );
}

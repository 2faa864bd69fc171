import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Host } from "../../player/host.ts";
import { notify } from "../../player/notices.ts";
import { isInForce, type Match, matchesOf, settingsFor } from "../../player/run/matches.ts";
import type { Run } from "../../player/run/run.ts";

const ARROW_STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowUp: -1,
  ArrowRight: 1,
  ArrowDown: 1,
};

/** Opens each of the user's own rounds, in a game that has matches. A link has made the choice. */
export function MatchChoice({ host }: { host: Host }): VNode | null {
  const { session, status, player, nextRound } = host;
  const { decidedFor } = nextRound;
  const round = session.round.value;
  if (!round?.run.cartridge.game.matches || round.kind.type !== "own" || status.touched.value) {
    return null;
  }
  const { run } = round;
  if (decidedFor.value === run || decidedFor.value === "the next run") return null;

  const choose = async ({ settings }: Match): Promise<void> => {
    const { game } = run.cartridge;
    player.takeFocus();
    if (!settings || isInForce(game, settings, run.settings)) decidedFor.value = run;
    else await nextRound.start(settingsFor(game, settings, run.settings));
  };
  return <Options {...{ host, run, choose }} />;
}

interface OptionsProps {
  host: Host;
  run: Run;
  choose(match: Match): Promise<void>;
}

function Options({ host: { player }, run, choose }: OptionsProps): VNode {
  const { game } = run.cartridge;
  const { heading, text, rows } = game.matches!;
  const { all, first } = matchesOf(game, run.settings);
  const showsAll = useSignal(false);
  const card = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const steer = (event: KeyboardEvent): void => steerAmong(card.current!, event);
    // A key in the manual or on a gamepad cannot reach the card, so it takes the first choice.
    player.onKeyInstead = async () => {
      await choose(first);
      notify({ text: `Playing: ${nameOf(first)}.`, brief: true });
    };
    player.root.addEventListener("keydown", steer, true);
    return () => {
      player.onKeyInstead = undefined;
      player.root.removeEventListener("keydown", steer, true);
    };
  }, [run]);
  useLayoutEffect(() => {
    if (showsAll.value) markedIn(card.current!).focus({ preventScroll: true });
  }, [showsAll.value]);

  const option = (match: Match): VNode => (
    <button
      key={match.label}
      type="button"
      class={match === first ? "button primary" : "button"}
      aria-label={nameOf(match)}
      onClick={() => choose(match)}
    >
      {match.label}
    </button>
  );
  return (
    <div ref={card} class="matches" role="group" aria-label={heading}>
      {showsAll.value
        ? rows.map(({ label }, row) => (
          <div key={row} class="row">
            {label && <b>{label}</b>}
            {all.filter((match) => match.row === row).map(option)}
          </div>
        ))
        : (
          <>
            <h2>{heading}</h2>
            {text && <p>{text}</p>}
            <button
              key="play"
              type="button"
              class="button primary big"
              onClick={() => choose(first)}
            >
              Play <small>{nameOf(first)}</small>
            </button>
            <div class="row">
              {all.filter((match) => !match.group && match !== first).map(option)}
              {all.some((match) => match.group) && (
                <button
                  type="button"
                  class="button"
                  onClick={() => showsAll.value = true}
                >
                  Other matches
                </button>
              )}
            </div>
          </>
        )}
    </div>
  );
}

function nameOf({ group, label }: Match): string {
  return group ? `${group}: ${label}` : label;
}

function markedIn(card: HTMLElement): HTMLButtonElement {
  return card.querySelector(".primary")!;
}

/** The arrows move among the options, and Space or Enter takes the marked one. */
function steerAmong(card: HTMLElement, event: KeyboardEvent): void {
  const target = event.target as Element;
  const buttons = [...card.querySelectorAll("button")];
  const step = ARROW_STEPS[event.key];
  const isOnScreen = target.matches("[data-screen], [data-player]");
  if (isOnScreen && (event.key === " " || event.key === "Enter")) markedIn(card).click();
  else if (step && isOnScreen) markedIn(card).focus();
  else if (step && card.contains(target)) {
    buttons.at((buttons.indexOf(target as HTMLButtonElement) + step) % buttons.length)!.focus();
  } else return;
  event.preventDefault();
  event.stopPropagation();
}

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Host } from "../../player/host.ts";
import { notify } from "../../player/notices.ts";
import { isInForce, matchesOf, type MatchOption, settingsFor } from "../../player/run/matches.ts";
import type { Run } from "../../player/run/run.ts";

const ARROW_STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowUp: -1,
  ArrowRight: 1,
  ArrowDown: 1,
};

/**
 * Offers a choice of match before each of the user's own rounds. A round from a link has had its
 * match chosen.
 */
export function MatchChoice({ host }: { host: Host }): VNode | null {
  const { session, status, player, nextRound } = host;
  const { decidedFor } = nextRound;
  const round = session.round.value;
  if (!round?.run.cartridge.game.matches || round.kind.type !== "own" || status.touched.value) {
    return null;
  }
  const { run } = round;
  if (decidedFor.value === run || decidedFor.value === "the next run") return null;

  const choose = async ({ settings }: MatchOption): Promise<void> => {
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
  choose(match: MatchOption): Promise<void>;
}

function Options({ host: { player }, run, choose }: OptionsProps): VNode {
  const { game } = run.cartridge;
  const { heading, text, rows } = game.matches!;
  const { all, first } = matchesOf(game, run.settings);
  // The heading and text are written for the suggested match, and another row may swap the roles.
  const rulesApply = rows.every(({ options }, row) =>
    row === first.row || !options.some(({ suggested }) => suggested)
  );
  const showsAll = useSignal(false);
  const card = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const steer = (event: KeyboardEvent): void => steerAmong(card.current!, event);
    // The manual's keycaps and gamepads cannot operate the card, so they start the default match.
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
    if (showsAll.value) defaultButtonIn(card.current!).focus({ preventScroll: true });
  }, [showsAll.value]);

  const option = (match: MatchOption): VNode => (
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
            {rulesApply && <h2>{heading}</h2>}
            {rulesApply && text && <p>{text}</p>}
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

function nameOf({ group, label }: MatchOption): string {
  return group ? `${group}: ${label}` : label;
}

function defaultButtonIn(card: HTMLElement): HTMLButtonElement {
  return card.querySelector(".primary")!;
}

/** The arrows move among the options, and Space or Enter chooses the default one. */
function steerAmong(card: HTMLElement, event: KeyboardEvent): void {
  const target = event.target as Element;
  const buttons = [...card.querySelectorAll("button")];
  const step = ARROW_STEPS[event.key];
  const isOnScreen = target.matches("[data-screen], [data-player]");
  if (isOnScreen && (event.key === " " || event.key === "Enter")) defaultButtonIn(card).click();
  else if (step && isOnScreen) defaultButtonIn(card).focus();
  else if (step && card.contains(target)) {
    buttons.at((buttons.indexOf(target as HTMLButtonElement) + step) % buttons.length)!.focus();
  } else return;
  event.preventDefault();
  event.stopPropagation();
}

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { type Direction, MOST_BUTTONS, type Pad } from "../player/run/game.ts";
import { Icon } from "./icon.tsx";

const WAYS: Direction[] = ["up", "left", "right", "down"];
const CORNERS = [["up", "left"], ["up", "right"], ["down", "left"], ["down", "right"]] as const;

/** The markup of a game's touch pad. `listenToPad` handles the presses. */
export function GamePad({ pad }: { pad: Pad }): VNode {
  const { directions, diagonals, idle, more } = pad;
  const wantsMore = useSignal(false);
  const showsMore = more !== undefined && wantsMore.value;
  const buttons = showsMore ? more : pad.buttons;
  const toggleMore = (): void => void (wantsMore.value = !showsMore);
  const moreButton = more && (
    <button
      type="button"
      class="turner named"
      aria-expanded={showsMore}
      // The pad cancels touch events, so a touch fires no click.
      onPointerUp={toggleMore}
      onClick={(event) => event.detail === 0 && toggleMore()}
    >
      {showsMore ? "Back" : "More keys"}
    </button>
  );
  if (showsMore && more.length >= MOST_BUTTONS) {
    return <ManyKeys keys={more} moreButton={moreButton!} />;
  }
  const ways = WAYS.filter((way) => directions?.[way]);
  const isIdle = (key?: string): true | undefined => idle?.includes(key!) || undefined;
  return (
    <>
      {directions && (
        <div
          key="cross"
          class="pad-main cross"
          data-pad="slide"
          role="group"
          aria-label="Directions"
        >
          <div class={ways.length < WAYS.length ? "pair" : undefined}>
            {ways.map((way) => (
              <button
                key={way}
                type="button"
                class={way}
                data-key={directions[way]}
                data-idle={isIdle(directions[way])}
                aria-label={`${way}, ${shortName(directions[way]!)}`}
              >
                <Icon name={way} />
                <small>{shortName(directions[way]!)}</small>
              </button>
            ))}
            <i data-rest />
            {diagonals && ways.length === WAYS.length &&
              CORNERS.map((corner) => (
                <b
                  key={corner.join()}
                  data-with={corner.map((way) => directions[way]).join(" ")}
                />
              ))}
          </div>
        </div>
      )}
      {(buttons.length > 0 || more) && (
        <div
          key={directions ? "side" : "main"}
          class={`${directions ? "pad-side" : "pad-main"} actions`}
          data-pad="slide"
          role="group"
          aria-label="Keys"
        >
          {buttons.map(({ key, label, minor }) => (
            <button
              key={key}
              type="button"
              class={minor ? "minor" : undefined}
              data-key={key}
              data-idle={isIdle(key)}
            >
              {label} {!minor && isCaptioned(key, label) && <small>{key}</small>}
            </button>
          ))}
          {moreButton}
        </div>
      )}
    </>
  );
}

/**
 * Lays out keys in rows across the whole pad, when there are too many to fit beside the directions.
 */
function ManyKeys({ keys, moreButton }: { keys: Pad["buttons"]; moreButton: VNode }): VNode {
  const buttons = keys.map(({ key, label }) => (
    <button key={key} type="button" class={label.length > 1 ? "named" : undefined} data-key={key}>
      {label} {isCaptioned(key, label) && <small>{key}</small>}
    </button>
  ));
  const all = [...buttons, moreButton];
  const rows = all.length > 15 ? 4 : 3;
  const edge = (row: number): number => Math.ceil(all.length * row / rows);
  return (
    <div class="pad-main keys" data-pad="type" role="group" aria-label="More keys">
      {Array.from(
        { length: rows },
        (_, row) => <div key={row}>{all.slice(edge(row), edge(row + 1))}</div>,
      )}
    </div>
  );
}

/**
 * Whether a button shows its key's name under its label. It does unless the label names the key.
 */
function isCaptioned(key: string, label: string): boolean {
  return !label.toUpperCase().split(" ").includes(key) && shortName(key) !== "";
}

/**
 * Returns the caption for a key. It is empty for an arrow key, whose button already shows an arrow.
 */
function shortName(key: string): string {
  return /^(JOY_)?(UP|DOWN|LEFT|RIGHT)$/.test(key) ? "" : key;
}

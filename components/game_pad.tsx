import type { VNode } from "preact";
import type { Direction, Pad } from "../player/run/game.ts";
import { Icon } from "./icon.tsx";

const WAYS: Direction[] = ["up", "left", "right", "down"];
const CORNERS = [["up", "left"], ["up", "right"], ["down", "left"], ["down", "right"]] as const;

/** A game's own keys. The player listens to them; this is only their markup. */
export function GamePad({ pad: { directions, diagonals, buttons, idle } }: { pad: Pad }): VNode {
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
      {buttons.length > 0 && (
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
              {label}{" "}
              {!minor && !label.toUpperCase().split(" ").includes(key) && (
                <small>{shortName(key)}</small>
              )}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

/** An arrow needs no caption when its key is an arrow too. */
function shortName(key: string): string {
  return /^(JOY_)?(UP|DOWN|LEFT|RIGHT)$/.test(key) ? "" : key;
}

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { type Direction, MOST_BUTTONS, type Pad } from "../player/run/game.ts";
import { Icon } from "./icon.tsx";

const WAYS: Direction[] = ["up", "left", "right", "down"];
const CORNERS = [["up", "left"], ["up", "right"], ["down", "left"], ["down", "right"]] as const;

/** A game's own keys. The player listens to them; this is only their markup. */
export function GamePad({ pad }: { pad: Pad }): VNode {
  const { directions, diagonals, idle, more } = pad;
  const wantsMore = useSignal(false);
  const showsMore = more !== undefined && wantsMore.value;
  const buttons = showsMore ? more : pad.buttons;
  const turn = (): void => void (wantsMore.value = !showsMore);
  const turner = more && (
    <button
      type="button"
      class="turner named"
      aria-expanded={showsMore}
      // A touch on the pad gives no click.
      onPointerUp={turn}
      onClick={(event) => event.detail === 0 && turn()}
    >
      {showsMore ? "Back" : "More keys"}
    </button>
  );
  if (showsMore && more.length >= MOST_BUTTONS) return <ManyKeys keys={more} turner={turner!} />;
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
          {turner}
        </div>
      )}
    </>
  );
}

/** More keys than fit beside the directions take the whole pad, in rows as on a keyboard. */
function ManyKeys({ keys, turner }: { keys: Pad["buttons"]; turner: VNode }): VNode {
  const buttons = keys.map(({ key, label }) => (
    <button key={key} type="button" class={label.length > 1 ? "named" : undefined} data-key={key}>
      {label} {isCaptioned(key, label) && <small>{key}</small>}
    </button>
  ));
  const all = [...buttons, turner];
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

/** A label that does not name its key has the key's name under it. */
function isCaptioned(key: string, label: string): boolean {
  return !label.toUpperCase().split(" ").includes(key) && shortName(key) !== "";
}

/** An arrow needs no caption when its key is an arrow too. */
function shortName(key: string): string {
  return /^(JOY_)?(UP|DOWN|LEFT|RIGHT)$/.test(key) ? "" : key;
}

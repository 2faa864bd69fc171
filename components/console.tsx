import type { ComponentChildren, VNode } from "preact";
import Controls, { type ControlsProps } from "../islands/controls.tsx";

interface Props extends ControlsProps {
  /** What a screen reader calls the screen. */
  label: string;
  poster?: { url: string; width: number; height: number };
  /** The strip along the top. */
  children?: ComponentChildren;
  /** Controls for the row under the screen. */
  bar?: ComponentChildren;
}

/** The player. Its screen and pad work as soon as the first script has run, before any island. */
export function Console({ label, poster, children, bar, ...controls }: Props): VNode {
  const picture = poster && (
    <img src={poster.url} width={poster.width} height={poster.height} alt="" />
  );
  return (
    <section class="console" id="play" data-player data-state="loading" aria-label="Player">
      {children && <div class="spine">{children}</div>}
      <div class="stage">
        <div
          class="screen"
          data-screen
          tabIndex={0}
          role="application"
          aria-label={label}
          aria-describedby="screen-text"
        >
          {picture}
          <canvas aria-hidden="true" />
        </div>
      </div>
      {bar}
      <Controls {...controls} />
    </section>
  );
}

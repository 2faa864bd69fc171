// This folder holds the site's Preact components. The build renders them to HTML, and one reaches
// the browser as script only if an island imports it. `Console`, in this file, is the player.

import type { ComponentChildren, VNode } from "preact";
import Controls, { type ControlsProps } from "../islands/controls.tsx";
import { Icon } from "./icon.tsx";

export interface ConsoleProps extends ControlsProps {
  /** What a screen reader calls the screen. */
  label: string;
  poster?: { url: string; width: number; height: number };
  /** Set if any pad has buttons beside its directions. Every pad then leaves room for them. */
  isFlanked?: boolean;
  /** The content of the strip along the top. */
  children?: ComponentChildren;
  /** Controls for the row under the screen. */
  bar?: ComponentChildren;
}

/** The screen and pad work as soon as the first script has run, before any island has loaded. */
export function Console(
  { label, poster, isFlanked, children, bar, ...controls }: ConsoleProps,
): VNode {
  const picture = poster && (
    <img src={poster.url} width={poster.width} height={poster.height} alt="" />
  );
  return (
    <section
      class="console"
      id="play"
      data-player
      data-state="loading"
      data-flanked={isFlanked ? "" : undefined}
      tabIndex={-1}
      aria-label="Player"
    >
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
      <i class="arrived" hidden />
    </section>
  );
}

/** The top strip's link to the manual. While the manual is being read, it leads back to the game. */
export function ManualLink({ to, label }: { to: string; label: string }): VNode {
  return (
    <>
      <a class="turn to-manual" href={`#${to}`}>
        {label}
        <Icon name="down" />
      </a>
      <a class="turn to-game" href="#play" aria-label="Play: back to the game">
        Play<Icon name="up" />
      </a>
    </>
  );
}

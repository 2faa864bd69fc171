import type { VNode } from "preact";

/** Says what can be opened, while a bare machine waits at its prompt. */
export function Welcome(): VNode {
  return (
    <div class="welcome">
      <p>
        <b>Open a disc, a tape, a BASIC listing or a CHIP-8 game</b>, zipped or not.
        <span>It plays here by touch, works offline, and never leaves this device.</span>
      </p>
    </div>
  );
}

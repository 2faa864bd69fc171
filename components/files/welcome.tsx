import type { VNode } from "preact";

/** A word joiner keeps the name on one line. */
const CHIP_8 = "CHIP-\u20608";

/** Says what can be opened, while a bare machine waits at its prompt. */
export function Welcome(): VNode {
  return (
    <div class="welcome">
      <p>
        <b>Open a disc, a tape, a BASIC listing or a {CHIP_8} game</b>, zipped or not.
        <span>It plays here by touch, works offline, and never leaves this device.</span>
      </p>
    </div>
  );
}

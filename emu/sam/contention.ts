/**
 * The ASIC shares RAM with the Z80. It grants an access every 4 T-states, or every 8 while it
 * fetches the picture. In MODE 1 it also slows the borders in bands, to pass for a Spectrum.
 */

import { LINE_T_STATES, PAPER_START_T_STATES, TOP_BORDER_LINES } from "./hardware.ts";
import { Mode, SCREEN_LINES } from "./screen_layout.ts";

/** A frame and an overrun, rounded up to the power of two that the Z80 wants. */
const TABLE_LENGTH = 0x20000;
/** The ASIC fetches this far ahead of the beam. */
const FETCH_LEAD = 4;
const MODE_1_BAND = 64;

/** The wait at `time` for a slot that comes round every `period` T-states. */
export function waitForSlot(time: number, period: 4 | 8): number {
  return ~(time + 2) & period - 1;
}

function buildTable(fetches: boolean, banded: boolean): Uint8Array {
  const lineOf = (hasPaper: boolean): Uint8Array =>
    new Uint8Array(LINE_T_STATES).map((_, time) => {
      const ahead = (time + FETCH_LEAD) % LINE_T_STATES;
      const slow = hasPaper && ahead >= PAPER_START_T_STATES || banded && !(ahead & MODE_1_BAND);
      return waitForSlot(time, slow ? 8 : 4);
    });
  const [border, paper] = [lineOf(false), lineOf(fetches)];
  const table = new Uint8Array(TABLE_LENGTH);
  for (let line = 0; (line + 1) * LINE_T_STATES <= TABLE_LENGTH; line++) {
    const onScreen = line >= TOP_BORDER_LINES && line < TOP_BORDER_LINES + SCREEN_LINES;
    table.set(onScreen ? paper : border, line * LINE_T_STATES);
  }
  return table;
}

const MODE_1_WAITS = buildTable(true, true);
const USUAL_WAITS = buildTable(true, false);
const SCREEN_OFF_WAITS = buildTable(false, false);

export function waitStatesFor(mode: Mode, screenOff: boolean): Uint8Array {
  return mode === Mode.One ? MODE_1_WAITS : screenOff ? SCREEN_OFF_WAITS : USUAL_WAITS;
}

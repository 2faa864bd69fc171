import { tokenise } from "../../../emu/cpc/basic/tokeniser.ts";
import { formats } from "../../../emu/cpc/formats.ts";
import { start } from "../../../emu/cpc/index.ts";
import { runFrames, screenRows, typeText } from "../../../emu/headless.ts";
import type { Machine, StartOptions } from "../../../emu/machine.ts";

/** A short program, and the screen that a 6128's ROMs give for it. */
export interface Example {
  name: string;
  /** Numbered 10, 20 and so on, after a line that clears the screen. */
  lines: string[];
  typed?: string;
  screen: string[];
}

export function startListing(source: string): Machine {
  return start({ media: { kind: "program", bytes: tokenise(source) } });
}

/** Starts a listing from a disc that holds it as T.BAS. */
export function startFromDisc(source: string, options: StartOptions = {}): Machine {
  return start({
    ...options,
    media: { kind: "disc", bytes: formats.toDisc!(tokenise(source), "T") },
  });
}

export function screenOf({ lines, typed }: Example, roms?: Uint8Array[]): string[] {
  const source = ["1 MODE 1", ...lines.map((line, i) => `${10 * i + 10} ${line}`)].join("\n");
  const machine = startFromDisc(source, { roms });
  runFrames(machine, 60);
  typeText(machine, typed ?? "");
  runFrames(machine, 1000);
  return screenRows(machine);
}

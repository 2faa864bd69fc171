/** Runs a program to learn what its page needs: its keys, its score, its poster, and whether it works. */

import { RomNeeded } from "../../emu/errors.ts";
import { explore } from "../../emu/explorer/explore.ts";
import type { FoundKeys } from "../../emu/explorer/keys.ts";
import { WALK_SEED, Walker } from "../../emu/explorer/walker.ts";
import { finish } from "../../emu/headless.ts";
import { loadCoreWithDisc, loadVariables } from "../../emu/load.ts";
import type { Machine, MachineId, StartOptions, Stop } from "../../emu/machine.ts";
import { findValues } from "../../emu/values/finder/find_values.ts";
import type { FoundValues } from "../../emu/values/finder/found.ts";
import type { Variables } from "../../emu/variables.ts";
import { type Poster, PosterPicker } from "./poster_picker.ts";

export interface Subject {
  machine: MachineId;
  /** `roms` are used only if the program cannot run on the built-in firmware. */
  options: StartOptions & Required<Pick<StartOptions, "media">>;
  /** The instructions that came with the program. */
  readme?: string;
}

export interface Page {
  rows: string[];
  /** True if words wrap from one row to the next, so that the rows must be shown as they are. */
  breaksWords: boolean;
}

export interface Study {
  /** Absent if the program could not be started. */
  keys?: FoundKeys;
  values?: FoundValues;
  /** Absent if no screen was good enough. */
  poster?: Poster;
  /** The screens that hold instructions, in the order that they appeared. */
  instructions: Page[];
  /** The reason that the program needs genuine ROMs, if it does. */
  needsRoms?: string;
  stop?: Stop;
  /** True if the program soon returned to BASIC's prompt. */
  ends?: boolean;
}

const LEAST_WORDS = 25;
const MOST_PAGES = 6;

export async function studyProgram(subject: Subject): Promise<Study> {
  const { machine, options } = subject;
  const start = await loadCoreWithDisc(machine);
  const language = await loadVariables(machine);
  const studyWith = (roms: StartOptions["roms"]): Study =>
    studyOn(start({ ...options, roms, seed: WALK_SEED }), language, subject);
  let study: Study;
  try {
    study = studyWith(undefined);
  } catch (error) {
    if (!(error instanceof RomNeeded)) throw error;
    study = { instructions: [], stop: { kind: "needs-rom", message: error.message } };
  }
  if (study.stop?.kind !== "needs-rom" || study.stop.runsOn) return study;
  const needsRoms = study.stop.message;
  return { ...options.roms ? studyWith(options.roms) : { ...study, stop: undefined }, needsRoms };
}

function studyOn(
  machine: Machine,
  language: Variables,
  { options: { media }, readme }: Subject,
): Study {
  const picker = new PosterPicker(media);
  let warning: Stop | undefined;
  const walker = new Walker(machine, [picker, {
    frame: () => warning ??= machine.stop?.runsOn ? machine.stop : undefined,
  }]);
  const { keys, walk } = finish(explore(walker, readme));
  const { scenes, ending } = walk;
  return {
    keys,
    poster: picker.finish(),
    values: finish(findValues(walker, walk, language)),
    instructions: proseIn(scenes.map(({ text }) => text)),
    stop: ending?.stop ?? warning,
    ends: ending?.isUntouched,
  };
}

function proseIn(screens: string[][]): Page[] {
  const pages: Page[] = [];
  const seen = new Set<string>();
  for (const text of screens) {
    // Characters outside ASCII are the game's graphics.
    const rows = text.map((row) => row.replace(/[^ -~]/g, " ").trimEnd());
    const newRows = rows.map((row) => seen.has(row) ? "" : row);
    const words = newRows.join(" ").match(/\b([A-Za-z][a-z]+|[A-Z]{2,})\b/g) ?? [];
    if (new Set(words).size < LEAST_WORDS) continue;
    for (const row of rows) seen.add(row);
    pages.push({
      rows: newRows,
      breaksWords: newRows.some((row, at) =>
        row.length === text[at].length && /[a-z-]$/i.test(row) &&
        /^[a-z]/i.test(newRows[at + 1] ?? "")
      ),
    });
  }
  return pages.slice(0, MOST_PAGES);
}

/** Settles the machine and options for a CHIP-8 program, for `run`, `new`, the build and play/. */

import type { Context, Setup } from "../analyser.ts";
import { InputError } from "../errors.ts";
import { MAX_PROGRAM_SIZE as MAX_VIP_SIZE } from "../vip/layout.ts";
import { type Choice, choose } from "./choice/choose.ts";
import { MAX_PROGRAM_SIZE } from "./layout.ts";
import { optionsOf } from "./options.ts";
import { firstStated, type Stated, withStated } from "./stated.ts";

/** What the user states comes first, then an options file, then what the program itself shows. */
export async function configure(setup: Setup, context: Context): Promise<Setup> {
  const { wanted, stated = {} } = context;
  const { bytes } = setup.media;
  checkLength(bytes);
  if (wanted === "vip") {
    if (bytes.length <= MAX_VIP_SIZE) return setup;
    throw new InputError(
      `this is an XO-CHIP program of ${bytes.length} bytes, which the VIP cannot run`,
    );
  }
  const notes = [...setup.notes];
  const filed = await optionsBeside(context, notes);
  // Choosing means running the program, which a build would then do for every game, every time.
  const choice: Choice = stated.interpreter
    ? { machine: "chip8", options: optionsOf(stated.interpreter) }
    : choose(bytes);
  // The program is on the later machine already if the VIP could not have opened it.
  const isLater = setup.machine === "chip8" || filed || firstStated(stated);
  const isSettled = filed || stated.interpreter || stated.quirks;
  const doubt = isSettled ? undefined : choice.doubt;
  if (!isLater && choice.machine === "vip") return { ...setup, notes, doubt };
  const options = withStated(withStated(choice.options, filed?.stated ?? {}), stated);
  const media = { kind: "program", bytes, options } as const;
  return { machine: "chip8", media, notes, doubt, optionsFile: filed?.path };
}

export function checkLength({ length }: Uint8Array): void {
  if (length <= MAX_PROGRAM_SIZE) return;
  throw new InputError(
    `too long for XO-CHIP: it has ${length} bytes, and a program can have ${MAX_PROGRAM_SIZE}`,
  );
}

/** chip8Archive keeps its list one folder above its programs. A file that cannot be read is noted. */
async function optionsBeside(
  { stem, readText }: Context,
  notes: string[],
): Promise<{ path: string; stated: Stated } | undefined> {
  const paths = [
    `${stem}.json`,
    "programs.json",
    "../programs.json",
    "options.json",
    ".octo.rc",
    "octo.rc",
  ];
  for (const path of paths) {
    try {
      const text = await readText(path);
      const stated = text && (await import("./octo_options.ts")).readOctoOptions(path, text, stem);
      if (stated) return { path, stated };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      notes.push(`${path} was not used: ${error.message}`);
    }
  }
}

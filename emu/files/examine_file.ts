/** Works out what one file is, by asking each machine how well the file suits it. */

import { Fit } from "../analyser.ts";
import { InputError } from "../errors.ts";
import { loadAnalyser, loadFormats } from "../load.ts";
import type { MachineId, Media } from "../machine.ts";
import { isBasic, MACHINE_IDS, MACHINES } from "../machines.ts";
import { firstMissingTrack, isDsk } from "../media/dsk.ts";
import { isTape } from "../media/tape/image.ts";
import type { Member } from "./archive.ts";
import { foreignKindOf, whyTapeIsForeign } from "./foreign.ts";
import { type BareProgram, hasNoProgram, type Program, wrongMachine } from "./program.ts";
import { programsInText } from "./text_file.ts";

export interface ExaminedFile {
  member: Member;
  /** One program for each machine that the file could be for. */
  programs: Program[];
  /** Why the file gave no program. */
  fault?: string;
  /** True if the file is not a program at all, and not just one that failed to open. */
  isNotProgram?: boolean;
}

const UNKNOWN = "not a CHIP-8 program, a BASIC listing, or a CPC or SAM disc, tape or snapshot";
/**
 * Added to the fit of the machine that the user named, so that it beats a machine that fits one
 * step better.
 */
const NAMED_BONUS = 1.5;

/**
 * Identifies one file. With `insist`, a file that no machine recognises is taken to be for
 * `wanted`, even if it is a readme. `knownAs` is the name to use for a member that has none.
 */
export async function examineFile(
  member: Member,
  wanted?: MachineId,
  insist = false,
  knownAs = "",
): Promise<ExaminedFile> {
  const { name, bytes } = member;
  const other = (fault: string): ExaminedFile => ({
    member,
    programs: [],
    fault,
    isNotProgram: true,
  });
  if (bytes.length === 0) return other("the file is empty");
  const foreign = foreignKindOf({ name: name || knownAs, bytes });
  if (foreign) return { ...other(foreign.reason), isNotProgram: !foreign.holdsPrograms };
  const faults: ExaminedFile[] = [];
  const programs = await orFault(
    member,
    faults,
    () => programsIn({ name: name || knownAs, bytes }, wanted, insist),
  );
  if (!programs?.length) return faults[0] ?? other(UNKNOWN);
  const origin = { name: name || undefined };
  return { member, programs: programs.map((each) => ({ ...each, ...origin, files: [member] })) };
}

/** If `work` finds a fault in the member, this adds it to `faults` and returns undefined. */
export async function orFault<Result>(
  member: Member,
  faults: ExaminedFile[],
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    faults.push({ member, programs: [], fault: error.message });
  }
}

async function programsIn(
  { name, bytes }: Member,
  wanted: MachineId | undefined,
  insist: boolean,
): Promise<BareProgram[]> {
  const analysers = await Promise.all(MACHINE_IDS.map(loadAnalyser));
  const fits = analysers.map((analyser) => analyser.fitOf(bytes, name));
  if (!fits.includes(Fit.Certain)) {
    if (isTape(bytes)) throw new InputError(whyTapeIsForeign(bytes));
    const programs = await programsInText(bytes, wanted, insist);
    if (programs.length > 0) return programs;
  }
  const ranked = MACHINE_IDS.map((machine, at) => ({ machine, fit: fits[at] }))
    .filter(({ fit }) => fit !== Fit.None)
    .map(({ machine, fit }) => ({ machine, rank: fit + (machine === wanted ? NAMED_BONUS : 0) }))
    .sort((a, b) => b.rank - a.rank);
  for (const { machine } of ranked) {
    const media = (await loadFormats(machine)).recognise(bytes, name);
    if (media) return [await programOf(machine, media, wanted)];
  }
  // Any bytes can be run as CHIP-8, but not as BASIC.
  const isForced = insist && wanted && !isBasic(wanted);
  return isForced ? [await programOf(wanted, { kind: "program", bytes })] : [];
}

async function programOf(machine: MachineId, media: Media, wanted = machine): Promise<BareProgram> {
  const { language, shortName } = MACHINES[machine];
  if (MACHINES[wanted].language !== language) {
    throw wrongMachine(`a ${"name" in language ? language.name : shortName} ${media.kind}`, wanted);
  }
  if (media.kind !== "disc") return { machine: wanted, media, notes: [] };
  const disc = (await loadFormats(wanted)).catalogue?.(media.bytes);
  const notes = hasNoProgram(disc) ? ["the disc has no program to start"] : [];
  const cutAt = isDsk(media.bytes) ? firstMissingTrack(media.bytes) : undefined;
  if (cutAt !== undefined) {
    notes.push(`the image ends before track ${cutAt}, so it may be cut short`);
  }
  return { machine: wanted, media, disc, notes };
}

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
import { type BareProgram, type Program, startsNothing, wrongMachine } from "./program.ts";
import { programsInText } from "./text_file.ts";

export interface Judged {
  member: Member;
  /** One program for each machine that the file could be for. */
  programs: Program[];
  /** Why the file gave no program. */
  fault?: string;
  /** The file is no program at all, as opposed to one that cannot be opened. */
  isOther?: boolean;
}

const UNKNOWN = "not a CHIP-8 program, a BASIC listing, or a CPC or SAM disc, tape or snapshot";
/** The machine that the user names goes ahead of those that the file suits one step better. */
const NAMED_BONUS = 1.5;

/**
 * With `insist`, a file that no machine recognises is taken to be for `wanted`, even a readme.
 * `knownAs` is the name of a member that has none of its own.
 */
export async function judge(
  member: Member,
  wanted?: MachineId,
  insist = false,
  knownAs = "",
): Promise<Judged> {
  const { name, bytes } = member;
  const other = (fault: string): Judged => ({ member, programs: [], fault, isOther: true });
  if (bytes.length === 0) return other("the file is empty");
  const foreign = foreignKindOf({ name: name || knownAs, bytes });
  if (foreign) return { ...other(foreign.reason), isOther: !foreign.holdsPrograms };
  const faults: Judged[] = [];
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
  faults: Judged[],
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
  // Any bytes can be machine code, but they cannot be BASIC.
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
  const notes = startsNothing(disc) ? ["the disc has no program to start"] : [];
  const cutAt = isDsk(media.bytes) ? firstMissingTrack(media.bytes) : undefined;
  if (cutAt !== undefined) {
    notes.push(`the image ends before track ${cutAt}, so it may be cut short`);
  }
  return { machine: wanted, media, disc, notes };
}

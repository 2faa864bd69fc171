/** Sorts an archive's files into games, and the files that are not games. */

import { basename, dirname, join } from "node:path";
import type { Stated } from "../../emu/chip8/stated.ts";
import { InputError } from "../../emu/errors.ts";
import type { Member } from "../../emu/files/archive.ts";
import { judge } from "../../emu/files/member.ts";
import { examineAll, openFile, SUITS_BOTH } from "../../emu/files/open.ts";
import type { Program } from "../../emu/files/program.ts";
import { identifyRom } from "../../emu/files/roms.ts";
import type { MachineId } from "../../emu/machine.ts";
import { digest } from "../build/output.ts";
import { fileKey } from "../folder/slugs.ts";
import { CATALOGUE_FILE } from "./catalogue.ts";
import { type Naming, readName, stemOfFile, titleKey } from "./file_name.ts";
import { grouped } from "../../emu/grouped.ts";
import { fileInput, type Input } from "./inputs.ts";
import type { Report } from "./report.ts";

export interface Find {
  path: string;
  naming: Naming;
  program: Program;
  /** The same game in other forms, such as a disc beside its listing. */
  forms: Program[];
}

/** Every file that was given or lies around those, by the `fileKey` of its path. */
export type Archive = Map<string, Input>;

/** These are never read unless they belong to a game. */
const NEVER_PROGRAMS =
  /\.(png|jpe?g|gif|webp|avif|svg|bmp|tiff?|ico|md|pdf|docx?|odt|rtf|djvu|epub|cbz|xlsx?|html?|json|css|js|rc|ya?ml)$/i;
/** A file so named was meant as a program, so its owner wants to know why it is not one. */
const MEANT_AS_PROGRAM = /\.(ch8|c8|sc8|xo8|bas|dsk|mgt|sad|sna|cdt|tzx|tap|zip|gz)$/i;
/** Names that say nothing, so that the folder's is a better title. */
const NAMELESS =
  /^(|game|main|program|listing|source|code|entry|dis[ck]|tape|index|start|loader)\d?$/;
const BEST_FORM_FIRST = ["program", "disc", "tape", "snapshot"];
const COPY = "copies of another file";

/** What the user says of the programs' machine. */
export interface Wanted {
  machine?: MachineId;
  stated?: Stated;
}

export class Sorter {
  /** With why each is not a game, should no game claim it. */
  readonly others = new Map<Input, string>();

  constructor(readonly archive: Archive, readonly report: Report, readonly wanted: Wanted) {}

  async findsAmong(inputs: Input[]): Promise<Find[]> {
    const programs: Program[] = [];
    for (const files of grouped(inputs, ({ path }) => dirname(path)).values()) {
      programs.push(...await this.#programsAmong(files, inputs.length === 1));
    }
    const byFile = [...grouped(programs, ({ name }) => name!)];
    const settled = new Set(byFile.flatMap(([, each]) => each.length === 1 ? each[0].machine : []));
    const chosen = byFile.flatMap(([path, each]) => {
      // A listing that suits both BASICs is for the machine that the rest of its archive is for.
      const likely = each.filter(({ machine }) => settled.has(machine));
      if (likely.length !== 1) this.report.fail(path, new InputError(SUITS_BOTH));
      return likely.length === 1 ? likely : [];
    });
    return this.#withoutCopies(joinForms(chosen));
  }

  /** `name` is a file in an archive, or a program on a disc. */
  async findIn(path: string, name: string): Promise<Find[]> {
    try {
      const program = await openFile(
        await fileInput(path).read(),
        this.wanted.machine,
        name,
        this.wanted,
      );
      const inner = program.name ? join(path, program.name) : path;
      const isStarted = program.media.kind === "disc" &&
        name.endsWith(program.media.start ?? "\0");
      const naming = isStarted ? readName(stemOfFile(name)) : namingOf(inner);
      return [{ path: inner, naming, program, forms: [] }];
    } catch (error) {
      this.report.fail(path, error);
      return [];
    }
  }

  /** The files of one folder are examined together, since some may load others. */
  async #programsAmong(inputs: Input[], isAlone: boolean): Promise<Program[]> {
    const members = new Map<Input, Member>();
    const refuse = (input: Input, error: unknown, reason: string): void => {
      if (isAlone || MEANT_AS_PROGRAM.test(input.path)) this.report.fail(input.path, error);
      else this.others.set(input, reason);
    };
    for (const input of inputs) {
      if (!isAlone && NEVER_PROGRAMS.test(input.path)) {
        this.others.set(input, "pictures and documents that go with no game");
        continue;
      }
      await input.read().then(
        (bytes) => members.set(input, { name: input.path, bytes }),
        (error) => refuse(input, error, "files that cannot be read"),
      );
    }
    if (members.size === 0) return [];
    // Told its machine, a lone file is taken for a program, even if it is a readme.
    const isTold = isAlone || [...members.keys()].some(({ path }) => MEANT_AS_PROGRAM.test(path));
    const machine = isTold || members.size > 1 ? this.wanted.machine : undefined;
    const files = [...members.values(), ...await this.#optionFiles([...members.keys()])];
    const { programs, faults } = await examineAll(files, machine, this.wanted);
    const parts = programs.flatMap(({ files }) => files.map(({ name }) => name));
    for (const [input, member] of members) {
      const name = member.name.replace(/\.gz$/i, "");
      if (parts.some((part) => part === name || part.startsWith(`${name}/`))) continue;
      const rom = identifyRom(member.bytes);
      const fault = rom
        ? `this is firmware (${rom.name}), not a program`
        : faults.find((each) => each.startsWith(name)) ?? (await judge(member, machine)).fault;
      if (!fault) this.others.set(input, COPY);
      else {refuse(
          input,
          new InputError(fault),
          fault.startsWith(name) ? "files that do not open as a program" : fault,
        );}
    }
    return programs;
  }

  /** Those that may say how a CHIP-8 program is to be run. */
  async #optionFiles(inputs: Input[]): Promise<Member[]> {
    const dir = dirname(inputs[0].path);
    const own = inputs.map(({ path }) => `${stemOfFile(path)}.json`);
    const members: Member[] = [];
    for (
      const name of new Set([
        ...own,
        CATALOGUE_FILE,
        `../${CATALOGUE_FILE}`,
        "options.json",
        ".octo.rc",
        "octo.rc",
      ])
    ) {
      const file = this.archive.get(fileKey(join(dir, name)));
      const bytes = await file?.read().catch(() => undefined);
      if (file && bytes && !inputs.includes(file)) members.push({ name: file.path, bytes });
    }
    return members;
  }

  #withoutCopies(finds: Find[]): Find[] {
    const groups = [...grouped(finds, ({ program }) => digest(program.media.bytes)).values()];
    for (const { path } of groups.flatMap((group) => group.slice(1))) this.report.pass(path, COPY);
    return groups.map(([first]) => first);
  }
}

function namingOf(path: string): Naming {
  const naming = readName(stemOfFile(path));
  if (!NAMELESS.test(titleKey(naming.title))) return naming;
  const outer = { ...naming, ...readName(basename(dirname(path)).replace(/\.zip$/i, "")) };
  return titleKey(outer.title) ? outer : { ...naming, title: naming.title || "Untitled" };
}

/** Files of one name and folder that differ only in their extension are one game. */
function joinForms(programs: Program[]): Find[] {
  const groups = grouped(
    programs,
    ({ name, machine }) => `${machine} ${fileKey(join(dirname(name!), stemOfFile(name!)))}`,
  );
  const rank = ({ media, source, loadsFiles }: Program): number =>
    loadsFiles && media.kind === "program"
      ? BEST_FORM_FIRST.length
      : BEST_FORM_FIRST.indexOf(media.kind) - (source ? 1 : 0);
  return [...groups.values()].map((group) => {
    const [program, ...forms] = group.toSorted((a, b) => rank(a) - rank(b));
    return { path: program.name!, naming: namingOf(program.name!), program, forms };
  });
}

/** Sorts an archive's files into games and other files. */

import { posix } from "node:path";
import type { Stated } from "../../emu/chip8/stated.ts";
import { InputError } from "../../emu/errors.ts";
import type { Member } from "../../emu/files/archive.ts";
import type { ExaminedFile } from "../../emu/files/examine_file.ts";
import { openFile, sortFiles, SUITS_BOTH, withNeighboursMachine } from "../../emu/files/open.ts";
import { folderOf, pathKey, splitPart, stemOfFile } from "../../emu/files/paths.ts";
import { hasNoProgram, imagesOf, type Program } from "../../emu/files/program.ts";
import { concatBytes } from "../../emu/bytes.ts";
import { grouped } from "../../emu/grouped.ts";
import type { MachineId } from "../../emu/machine.ts";
import { digest } from "../build/output.ts";
import { type Archive, fileInput, type Input } from "./inputs.ts";
import type { Report } from "./report.ts";

export interface FoundGame {
  /** The path of the game's main file. */
  name: string;
  program: Program;
  /** The same game in other forms, such as a disc beside its listing. */
  forms: Program[];
}

/** The machine and CHIP-8 options that the user gave on the command line. */
export interface Wanted {
  machine?: MachineId;
  stated?: Stated;
}

/**
 * Files of these types are not examined as programs, unless one is the only file given. GIF is not
 * listed, because an Octo cartridge is a GIF.
 */
const NEVER_PROGRAMS =
  /\.(png|jpe?g|webp|avif|svg|bmp|tiff?|ico|md|pdf|docx?|odt|rtf|djvu|epub|cbz|xlsx?|html?|json|css|js|rc|ya?ml)$/i;
/** A file of these types was meant as a program, so if it will not open the user is told why. */
const MEANT_AS_PROGRAM = /\.(ch8|c8|sc8|xo8|bas|dsk|mgt|sad|sna|cdt|tzx|tap|zip|gz|7z|rar)$/i;
const BEST_FORM_FIRST = ["program", "disc", "tape", "snapshot"];
const COPY = "copies of another file";

export function digestOf(program: Program): string {
  return digest(concatBytes(imagesOf(program)));
}

export class GameFinder {
  /**
   * The files that are not games, by name, each with the reason. A game may still take such a file
   * as its manual.
   */
  readonly others = new Map<string, { reason: string; needsAttention: boolean }>();

  constructor(readonly archive: Archive, readonly report: Report, readonly wanted: Wanted) {}

  async findsAmong(inputs: Input[]): Promise<FoundGame[]> {
    const programs: Program[] = [];
    // Folders whose names differ only in a part such as "Disc 2" are examined together, since a
    // game's discs may each be in a folder or zip of their own.
    for (const files of grouped(inputs, ({ name }) => splitPart(folderOf(name)).rest).values()) {
      programs.push(...await this.#programsAmong(files, inputs.length === 1));
    }
    // A playlist may name discs in other folders, which must not also become games of their own.
    const inPlaylists = new Set(
      programs.flatMap(({ name, files }) =>
        files[0].name === name ? [] : files.slice(0, -1).map((file) => file.name)
      ),
    );
    const likely = withNeighboursMachine(
      programs.filter(({ name }) => !inPlaylists.has(name!)),
      () => "",
    );
    const chosen = [...grouped(likely, ({ name }) => name!)].flatMap(([name, choices]) => {
      if (choices.length > 1) this.report.fail(name, new InputError(SUITS_BOTH));
      return choices.length > 1 ? [] : choices;
    });
    const games = this.#withoutSources(chosen, inputs);
    const twins = [...grouped(joinForms(games), ({ program }) => digestOf(program)).values()];
    for (const { name } of twins.flatMap((finds) => finds.slice(1))) this.report.skip(name, COPY);
    return twins.map(([first]) => first);
  }

  /**
   * Drops the programs in subfolders of a project that has a Makefile and a finished disc or tape.
   * Such programs, loaders for example, are only parts of that disc or tape.
   */
  #withoutSources(programs: Program[], inputs: Input[]): Program[] {
    const isImage = ({ media, files }: Program): boolean =>
      media.kind === "tape" || media.kind === "disc" && media.bytes === files[0].bytes;
    const projects = inputs.filter(({ name }) => /(^|\/)makefile$/i.test(name)).map(({ name }) => {
      const dir = folderOf(name);
      const images = programs.filter((each) => isImage(each) && each.name!.startsWith(dir));
      const atTop = images.filter(({ name }) => folderOf(name!) === dir);
      return { dir, products: atTop.length > 0 ? atTop : images };
    }).filter(({ products }) => products.length > 0);
    return programs.filter((program) => {
      const name = program.name!;
      const isSource = projects.some(({ dir, products }) =>
        name.startsWith(dir) && folderOf(name) !== dir && !products.includes(program)
      );
      if (isSource) this.report.skip(name, "parts of a game's source code, beneath its Makefile");
      return !isSource;
    });
  }

  /** Opens the one program that `--program` chose: a file in an archive, or a program on a disc. */
  async findIn(path: string, choice: string): Promise<FoundGame[]> {
    try {
      const bytes = await fileInput(path).read();
      const program = await openFile(bytes, this.wanted.machine, choice, this.wanted);
      return [{ name: posix.join(path, program.name ?? ""), program, forms: [] }];
    } catch (error) {
      this.report.fail(path, error);
      return [];
    }
  }

  /** The files of one folder are examined together, since some may load others. */
  async #programsAmong(inputs: Input[], isAlone: boolean): Promise<Program[]> {
    const members: Member[] = [];
    const setAside = ({ member: { name }, fault, isNotProgram }: ExaminedFile): void => {
      const needsAttention = isAlone || MEANT_AS_PROGRAM.test(name) || /\.8o$/i.test(name) ||
        !isNotProgram;
      this.others.set(name, { reason: fault!, needsAttention });
    };
    for (const { name, read } of inputs) {
      const unread = {
        member: { name, bytes: new Uint8Array() },
        programs: [],
        isNotProgram: true,
      };
      if (!isAlone && NEVER_PROGRAMS.test(name)) {
        setAside({ ...unread, fault: "pictures and documents that go with no game" });
      } else {
        await read().then(
          (bytes) => members.push({ name, bytes }),
          (error: Error) => setAside({ ...unread, fault: error.message.replace(`${name}: `, "") }),
        );
      }
    }
    // When told the machine, `sortFiles` treats a lone file as a program. A folder's only file may
    // be a readme, so in that case the machine is not passed.
    const passesMachine = isAlone || members.length > 1 || MEANT_AS_PROGRAM.test(members[0]?.name);
    const read = (path: string): Promise<Uint8Array> | undefined =>
      this.archive.get(pathKey(posix.join(folderOf(inputs[0].name), path)))?.read();
    const { programs, roms, unused, copies } = await sortFiles(
      members,
      passesMachine ? this.wanted.machine : undefined,
      { stated: this.wanted.stated, read },
    );
    unused.forEach(setAside);
    for (const { file, name } of roms) {
      const fault = `this is firmware (${name}), not a program`;
      setAside({ member: file, programs: [], fault, isNotProgram: true });
    }
    for (const { name } of copies) this.report.skip(name, COPY);
    for (const { files, notes } of programs.filter(({ disc }) => hasNoProgram(disc))) {
      setAside({ member: files[0], programs: [], fault: notes[0], isNotProgram: true });
    }
    return programs.filter(({ disc }) => !hasNoProgram(disc));
  }
}

/**
 * Joins files in one folder that differ only in their extension, since they are forms of one game.
 */
function joinForms(programs: Program[]): FoundGame[] {
  const groups = grouped(programs, ({ name, machine, otherDiscs }) => {
    const stem = stemOfFile(name!);
    return pathKey(`${machine} ${folderOf(name!)}${otherDiscs ? splitPart(stem).rest : stem}`);
  });
  const rank = ({ media, source, loadsFiles, otherDiscs }: Program): number =>
    loadsFiles && media.kind === "program"
      ? BEST_FORM_FIRST.length
      : BEST_FORM_FIRST.indexOf(media.kind) - (source || otherDiscs ? 1 : 0);
  return [...groups.values()].map((group) => {
    const [program, ...forms] = group.toSorted((a, b) => rank(a) - rank(b));
    return { name: program.name!, program, forms };
  });
}

/**
 * This folder reads and checks a game's folder and a collection's site.json, for the build and the
 * command line. Start reading at `loadGame`, in this file.
 */

import { basename, join, resolve } from "node:path";
import { firstStated } from "../../emu/chip8/stated.ts";
import { fieldError, InputError } from "../../emu/errors.ts";
import { loadCore, loadCoreWithDisc, loadFormats } from "../../emu/load.ts";
import type { Media, StartMachine } from "../../emu/machine.ts";
import { joinDiscs } from "../../emu/files/join_discs.ts";
import { usesDisc } from "../../emu/listing/loads.ts";
import { examineAll, openFile } from "../../emu/files/open.ts";
import { fileNameOf } from "../../emu/files/paths.ts";
import type { Program } from "../../emu/files/program.ts";
import { asTyped } from "../../emu/listing/source.ts";
import { MACHINES } from "../../emu/machines.ts";
import type { Game } from "../../player/run/game.ts";
import type { Inspector } from "../../player/run/inspector.ts";
import { completeGame } from "../../player/declarations/game_rules.ts";
import { checkDownloads } from "./download_rules.ts";
import { readJson } from "./json_file.ts";
import { filesIn } from "./loose_files.ts";
import { aboutFile, fileIn, namingFile, readBytes, readText } from "./read_file.ts";
import { type GameFile, gameSchema } from "../../player/declarations/schema.ts";
import { learnKeptDefaults } from "./starting_values.ts";
import { romsForGame } from "../build/site_roms.ts";
import { slugOf } from "./slugs.ts";
import { surroundingsInGame } from "./surroundings.ts";
import { layOutText, type TextPage, withText } from "../../emu/basic/texts.ts";
import { fitToProgram } from "../../player/declarations/program_rules.ts";

const PAGE_FILE = /\.(json|md|png|jpe?g|webp|gif|svg|pdf)$/i;

export interface GameFolder {
  slug: string;
  dir: string;
  /** game.json as written. */
  file: GameFile;
  game: Game;
  media: Media;
  /** Warnings about parts of the program's file that were left out, for the author to check. */
  notes: string[];
  /** The BASIC listing, with game.json's `texts` inserted, or the assembler source. */
  source?: string;
  texts: Record<string, TextPage[]>;
  start: StartMachine;
  inspector?: Inspector;
  roms?: readonly Uint8Array[];
}

export async function loadGame(dir: string): Promise<GameFolder> {
  const jsonPath = join(dir, "game.json");
  const file = readJson(fileIn(dir, "game.json"), gameSchema);
  const game = completeGame(file, jsonPath);
  checkDownloads(file, jsonPath);
  const stated = firstStated(file);
  if (stated && file.machine !== "chip8") {
    throw fieldError(jsonPath, stated, 'is only for "machine": "chip8"');
  }
  const read = <Result>(field: string, name: string, reader: (path: string) => Result): Result =>
    aboutFile(`${jsonPath}: ${field}`, () => reader(fileIn(dir, name)));

  let program = await openProgram(
    dir,
    file,
    read("program", file.program, readBytes),
  );
  if (file.start !== undefined && program.media.kind !== "disc") {
    throw fieldError(jsonPath, "start", `${file.program} is not a disc`);
  }
  if (file.otherDiscs?.length) {
    if (program.media.kind !== "disc") {
      throw fieldError(jsonPath, "otherDiscs", `${file.program} is not a disc`);
    }
    const otherDiscs = await Promise.all(file.otherDiscs.map(async (name, index) => {
      const field = `otherDiscs.${index}`;
      const { media } = await openFile(read(field, name, readBytes), file.machine).catch(
        (error) => {
          throw namingFile(join(dir, name), error);
        },
      );
      if (media.kind !== "disc") throw fieldError(jsonPath, field, `${name} is not a disc`);
      return { name, bytes: media.bytes };
    }));
    program.media = joinDiscs({ media: program.media, name: file.program, otherDiscs });
  }

  const { compile } = await loadFormats(file.machine);
  const { language } = MACHINES[file.machine];
  const texts: GameFolder["texts"] = {};
  for (const [name, text] of Object.entries(file.texts)) {
    texts[name] = layOutText(
      asTyped(read(`texts.${name}.file`, text.file, readText)),
      text.columns,
    );
    program = aboutFile(`${jsonPath}: texts.${name}`, () => {
      if (language.kind !== "basic" || program.source === undefined) {
        throw new InputError("only a BASIC listing can take a text");
      }
      const source = withText(program.source, texts[name], text.firstLine, language);
      return { ...program, media: { kind: "program", bytes: compile(source) }, source };
    });
  }
  if (language.kind === "basic" && usesDisc(program.source ?? "")) game.hasDisc = true;
  const start = await (game.hasDisc ? loadCoreWithDisc : loadCore)(file.machine);
  const inspector = await fitToProgram(game, program.media, jsonPath);
  const roms = file.firmware && await romsForGame(dir, file.machine);
  const folder = {
    slug: slugOf(basename(resolve(dir))),
    dir,
    file,
    game,
    texts,
    start,
    inspector,
    roms,
    ...program,
  };
  learnKeptDefaults(folder);
  return folder;
}

async function openProgram(
  dir: string,
  file: GameFile,
  bytes: Uint8Array,
): Promise<Pick<GameFolder, "media" | "source" | "notes">> {
  try {
    const { media, source, notes } = await withParts(
      dir,
      file,
      await openFile(bytes, file.machine, undefined, {
        ...surroundingsInGame(join(dir, file.program)),
        stated: file,
      }),
    );
    if (media.kind === "disc") {
      return { media: { ...media, start: file.start ?? media.start }, notes };
    }
    const { list } = await loadFormats(file.machine);
    return {
      media,
      notes,
      source: source ?? (media.kind === "program" ? list?.(media.bytes) : undefined),
    };
  } catch (error) {
    throw namingFile(join(dir, file.program), error);
  }
}

/** If the program loads other files from its folder, this puts them all on one disc. */
async function withParts(dir: string, file: GameFile, alone: Program): Promise<Program> {
  if (!alone.loadsFiles) return alone;
  const { programs } = await examineAll(
    filesIn(dir, (name) => !PAGE_FILE.test(name)),
    file.machine,
  );
  return programs.find(({ name = "" }) => fileNameOf(name) === file.program) ?? alone;
}

/** Starts the program that `run` and `find` are given, with the options that they share. */

import { existsSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { type Stated, withStated } from "../../emu/chip8/stated.ts";
import { InputError } from "../../emu/errors.ts";
import { type Hold, parseHold } from "../../emu/headless.ts";
import { loadCoreWithDisc } from "../../emu/load.ts";
import type { MachineId } from "../../emu/machine.ts";
import { joinDiscs } from "../../emu/files/join_discs.ts";
import { choiceOf, openFiles } from "../../emu/files/open.ts";
import { needsProgramChoice } from "../../emu/files/program.ts";
import { MACHINES } from "../../emu/machines.ts";
import { ownDiscs } from "../../player/run/disc_changer.ts";
import { plainGame } from "../../player/run/plain_game.ts";
import { type Cartridge, DISC_MARK, Run } from "../../player/run/run.ts";
import { filesIn } from "../folder/loose_files.ts";
import { aboutFile, namingFile, readBytes } from "../folder/read_file.ts";
import { readRoms } from "../folder/rom_files.ts";
import { surroundingsOf } from "../folder/surroundings.ts";
import { flagsFor, MACHINE_FLAGS, MACHINE_HELP, readMachineFlags } from "./machine_flags.ts";
import { wholeNumber } from "./options.ts";
import { printError } from "./terminal.ts";

export const MOST_FRAMES = 100_000_000;

export const RUN_FLAGS = {
  ...MACHINE_FLAGS,
  rom: { type: "string", multiple: true },
  program: { type: "string" },
  key: { type: "string", multiple: true },
  disc: { type: "string", multiple: true },
  poke: { type: "string", multiple: true },
  seed: { type: "string" },
} as const;

export const RUN_HELP = `${MACHINE_HELP}
  --rom FILE             Genuine firmware, recognised by content; repeatable
  --program NAME         The file to start from a disc, or to take from a zip
  --key NAME@DOWN-UP     Hold a key between two frames, as in SPACE@50-55; repeatable
  --disc N@FRAME         Put in the Nth disc of a game that has several; repeatable
  --poke ADDR=BYTE       Both hexadecimal; applied as the program starts; repeatable
  --seed N               Seed the random numbers`;

type RunFlags = {
  [Name in keyof typeof RUN_FLAGS]?: typeof RUN_FLAGS[Name] extends { multiple: true } ? string[]
    : string;
};

export async function openRun(
  paths: string[],
  values: RunFlags,
): Promise<{ run: Run; holds: Hold[] }> {
  const seed = values.seed === undefined
    ? undefined
    : wholeNumber("seed", values.seed, 2 ** 32 - 1);
  const pokes = values.poke?.map(parsePoke) ?? [];
  const wanted = {
    ...readMachineFlags(values),
    program: values.program,
  };
  const [path] = paths;
  const isGame = paths.length === 1 && existsSync(join(path, "game.json"));
  const cartridge = await (isGame ? fromFolder(path, wanted) : fromFiles(paths, wanted));
  const spec = MACHINES[cartridge.game.machine].spec;
  const holds = [
    ...values.key?.flatMap((key) => parseHold(spec, key)) ?? [],
    ...values.disc?.map((change) => parseDiscChange(cartridge, change)) ?? [],
  ];

  if (values.rom) {
    cartridge.roms = (await readRoms(values.rom))[spec.id];
    if (!cartridge.roms) throw new InputError(`no --rom is for the ${spec.name}`);
  }

  if (cartridge.game.firmware && !cartridge.roms) {
    throw new InputError(
      `${path}: firmware: the collection's site.json names none for the ${spec.id}; see --rom`,
    );
  }

  const run = aboutFile(path, () => new Run(cartridge, { seed, settings: {}, kept: {} }));
  for (const [address, byte] of pokes) run.poke(address, byte);
  return { run, holds };
}

interface Wanted {
  machine?: MachineId;
  stated: Stated;
  program?: string;
}

async function fromFolder(path: string, { machine, stated, program }: Wanted): Promise<Cartridge> {
  const { loadGame } = await import("../folder/games.ts");
  const { slug, game, media, start, inspector, roms } = await loadGame(path);
  if (machine && machine !== game.machine) {
    throw new InputError(
      `--machine: ${path} is a game for the ${MACHINES[game.machine].spec.name}`,
    );
  }
  if (program !== undefined) {
    if (media.kind !== "disc") throw new InputError(`--program: ${path} is not a disc`);
    media.start = program;
  }
  if (media.kind === "program" && media.options) media.options = withStated(media.options, stated);
  return { id: slug, game, media, start, inspector, roms };
}

async function fromFiles(paths: string[], wanted: Wanted): Promise<Cartridge> {
  const path = paths.join(", ");
  const files = paths.flatMap((each) =>
    aboutFile(each, () => statSync(each)).isDirectory()
      ? filesIn(each)
      : { name: paths.length > 1 ? basename(each) : "", bytes: readBytes(each) }
  );
  try {
    const surroundings = { ...surroundingsOf(paths[0]), stated: wanted.stated };
    const program = await openFiles(
      files,
      wanted.machine,
      wanted.program,
      surroundings,
    );
    const { machine, disc, notes, doubt } = program;
    const media = joinDiscs(program);
    if (media.kind === "disc" && media.start === undefined && needsProgramChoice(disc)) {
      throw choiceOf("the disc", disc.programs);
    }
    for (const note of notes) printError(`warning: ${path}: ${note}`);
    if (doubt) {
      printError(
        `warning: ${path}: it is not clear ${doubt.question}; if it goes wrong, try ${
          flagsFor(doubt)
        }`,
      );
    }
    const game = plainGame(MACHINES[machine].spec, path);
    return { id: path, game, media, start: await loadCoreWithDisc(machine) };
  } catch (error) {
    throw namingFile(path, error);
  }
}

/**
 * Parses `--disc`. It gives a `Hold`, since a run's journal treats a change of disc like a key
 * press.
 */
function parseDiscChange(cartridge: Cartridge, text: string): Hold {
  const [, number, frame] = text.match(/^(\d+)@(\d+)$/)?.map(Number) ?? [];
  if (number === undefined) {
    throw new InputError(`--disc takes N@FRAME, such as 2@500, not "${text}"`);
  }
  const discs = ownDiscs(cartridge);
  const disc = discs[number - 1];
  if (!disc) {
    throw new InputError(`--disc: there is no disc ${number}; this game has ${discs.length}`);
  }
  return { key: DISC_MARK + disc.id, down: frame, up: frame + 1 };
}

function parsePoke(text: string): [address: number, byte: number] {
  const [, address, byte] = text.match(/^(?:0x)?([\da-f]{1,5})=(?:0x)?([\da-f]{1,2})$/i) ?? [];
  if (!address) throw new InputError(`--poke takes hexadecimal ADDR=BYTE, not "${text}"`);
  return [parseInt(address, 16), parseInt(byte, 16)];
}

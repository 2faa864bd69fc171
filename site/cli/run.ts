import { existsSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type Stated, withStated } from "../../emu/chip8/stated.ts";
import { InputError } from "../../emu/errors.ts";
import { type Hold, parseHold, runFrames, screenRows } from "../../emu/headless.ts";
import { loadCoreWithDisc } from "../../emu/load.ts";
import type { MachineId } from "../../emu/machine.ts";
import { joinDiscs } from "../../emu/files/join_discs.ts";
import { choiceOf, openFiles } from "../../emu/files/open.ts";
import { isOpenChoice } from "../../emu/files/program.ts";
import { MACHINES } from "../../emu/machines.ts";
import { ownDiscs } from "../../player/run/disc_changer.ts";
import { plainGame } from "../../player/run/plain_game.ts";
import { type Cartridge, DISC_MARK, Run } from "../../player/run/run.ts";
import { filesIn } from "../folder/loose_files.ts";
import { aboutFile, namingFile, readBytes } from "../folder/read_file.ts";
import { readRoms } from "../folder/rom_files.ts";
import { surroundingsOf } from "../folder/surroundings.ts";
import { flagsFor, MACHINE_FLAGS, MACHINE_HELP, readMachineFlags } from "./machine_flags.ts";
import { readOptions, wholeNumber } from "./options.ts";
import { reportOn } from "./run_report.ts";
import { complain } from "./terminal.ts";

export const help = `Run a program or a game folder with no page
Usage: inlay run FILE...|DIR [options]

DIR is a game folder, or any folder of files. Files that load each other go on one disc.

${MACHINE_HELP}
  --rom FILE             Genuine firmware, recognised by content; repeatable
  --program NAME         The file to start from a disc, or to take from a zip
  --frames N             Frames to run, from the program's start (default 300)
  --key NAME@DOWN-UP     Hold a key between two frames, as in SPACE@50-55; repeatable
  --disc N@FRAME         Put in the Nth disc of a game that has several; repeatable
  --poke ADDR=BYTE       Both hexadecimal; applied as the program starts; repeatable
  --seed N               Seed the random numbers
  --text                 Print the screen's rows
  --json                 Print the machine's state: why it stopped, its variables and its cue
  --gif OUT              Write an animated picture
  --gif-from N           The frame at which it starts (default 0)
  --png OUT              Write the picture
  --vram OUT             Write screen memory`;

export async function main(args: string[]): Promise<number> {
  const { positionals: paths, values } = readOptions(args, ["FILE..."], {
    ...MACHINE_FLAGS,
    rom: { type: "string", multiple: true },
    program: { type: "string" },
    frames: { type: "string", default: "300" },
    key: { type: "string", multiple: true, default: [] },
    disc: { type: "string", multiple: true, default: [] },
    poke: { type: "string", multiple: true, default: [] },
    seed: { type: "string" },
    text: { type: "boolean" },
    json: { type: "boolean" },
    gif: { type: "string" },
    "gif-from": { type: "string", default: "0" },
    png: { type: "string" },
    vram: { type: "string" },
  });
  const frames = wholeNumber("frames", values.frames, 100_000_000);
  const seed = values.seed === undefined
    ? undefined
    : wholeNumber("seed", values.seed, 2 ** 32 - 1);
  const pokes = values.poke.map(parsePoke);
  const wanted = {
    ...readMachineFlags(values),
    program: values.program,
  };
  const [path] = paths;
  const isGame = paths.length === 1 && existsSync(join(path, "game.json"));
  const cartridge = await (isGame ? fromFolder(path, wanted) : fromFiles(paths, wanted));
  const spec = MACHINES[cartridge.game.machine].spec;
  const holds = values.key.flatMap((key) => parseHold(spec, key))
    .concat(values.disc.map((change) => parseDiscChange(cartridge, change)));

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
  const { machine } = run;
  for (const [address, byte] of pokes) machine.poke(address, byte);
  if (values.gif) {
    const { filmRun } = await import("./film.ts");
    const from = wholeNumber("gif-from", values["gif-from"], Math.max(frames - 1, 0));
    write(values.gif, filmRun(run, frames, holds, from));
  } else runFrames(run, frames, holds);

  if (values.json) console.log(JSON.stringify(await reportOn(run)));
  if (values.text) console.log(screenRows(machine).join("\n"));
  if (values.vram) write(values.vram, machine.screenMemory());
  if (values.png) {
    const { encodePng, pictureOf } = await import("../build/png.ts");
    write(values.png, encodePng(pictureOf(machine)));
  }
  if (machine.stop?.kind === "needs-rom") {
    const { line, message } = machine.stop;
    complain(`${line === undefined ? "" : `line ${line}: `}${message}; see --rom`);
  }
  return 0;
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
    if (media.kind === "disc" && media.start === undefined && isOpenChoice(disc)) {
      throw choiceOf("the disc", disc.programs);
    }
    for (const note of notes) complain(`warning: ${path}: ${note}`);
    if (doubt) {
      complain(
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

/** A run takes a change of disc as it takes a key. */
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

function write(path: string, bytes: Uint8Array): void {
  aboutFile(path, () => writeFileSync(path, bytes));
}

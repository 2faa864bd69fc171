/** Opens a ready game folder, which has a game.json, as that file describes it. */

import { parse } from "jsonc-parser";
import * as v from "valibot";
import { layOutText, withText } from "../basic/texts.ts";
import { STATED_FIELDS } from "../chip8/stated.ts";
import { InputError } from "../errors.ts";
import { loadFormats } from "../load.ts";
import type { MachineId } from "../machine.ts";
import { MACHINE_IDS, MACHINES } from "../machines.ts";
import type { Member } from "./archive.ts";
import { joinGames } from "./game_disc.ts";
import { type ExaminedFile, examineFile } from "./examine_file.ts";
import { fileNameOf, folderOf, pathKey } from "./paths.ts";
import { configured, type Program, wrongMachine } from "./program.ts";
import { asTyped } from "../listing/source.ts";
import { textOf } from "./text.ts";

/** Only the fields that say what to run are checked here. */
const programFields = v.object({
  machine: v.picklist(MACHINE_IDS),
  program: v.string(),
  start: v.optional(v.string()),
  otherDiscs: v.optional(v.array(v.string()), []),
  texts: v.optional(
    v.record(
      v.string(),
      v.object({
        file: v.string(),
        columns: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(255)),
        firstLine: v.number(),
      }),
    ),
    {},
  ),
  ...STATED_FIELDS,
});

/** Octo's options for game.ch8 are a game.json too, but they have no title or machine. */
export async function isGameJson({ name, bytes }: Member): Promise<boolean> {
  if (pathKey(fileNameOf(name)) !== "game.json") return false;
  const { text } = await textOf(bytes);
  return new Set(text.match(/"(title|machine|program)"(?=\s*:)/g)).size > 1;
}

/** `files` are all that the folder holds. Throws `InputError`. */
export async function openGameFolder(
  json: Member,
  files: Member[],
  wanted?: MachineId,
): Promise<Program> {
  const declared = parse((await textOf(json.bytes)).text, [], { allowTrailingComma: true });
  const { success, issues, output: game } = v.safeParse(programFields, declared);
  if (!success) throw new InputError(`${v.getDotPath(issues[0])}: ${issues[0].message}`);
  if (wanted && wanted !== game.machine) {
    throw wrongMachine(`a game for the ${MACHINES[game.machine].shortName}`, wanted);
  }
  const find = (name: string): Member | undefined =>
    files.find((file) =>
      `${pathKey(file.name)}/`.startsWith(`${pathKey(folderOf(json.name) + name)}/`)
    );
  const named = (name: string): Member => {
    const file = find(name);
    if (file) return file;
    throw new InputError(`it names ${name}: open the files together, or as a folder or zip`);
  };
  const open = async (name: string): Promise<ExaminedFile> => {
    const examined = await examineFile(named(name), game.machine, true);
    if (examined.fault) throw new InputError(`${name}: ${examined.fault}`);
    return examined;
  };

  const main = await open(game.program);
  const beside = files.filter((file) => file !== main.member);
  const games = await joinGames([
    main,
    ...await Promise.all(beside.map((each) => examineFile(each, game.machine))),
  ]);
  const joined = games.find(({ files }) => files[0] === main.member) ?? main.programs[0];
  const read = (name: string): Uint8Array | undefined => find(name)?.bytes;
  const program = await configured(joined, game.machine, { stated: game, read });
  // A built game starts its disc's likeliest program without asking.
  if (program.disc) program.disc.certain = true;
  if (program.media.kind === "disc") program.media.start = game.start ?? program.media.start;
  for (const name of game.otherDiscs) {
    const { member, programs: [{ media }] } = await open(name);
    (program.otherDiscs ??= []).push({ name: member.name, bytes: media.bytes });
  }
  const { language } = MACHINES[game.machine];
  for (const { file, columns, firstLine } of Object.values(game.texts)) {
    if (language.kind !== "basic" || program.source === undefined) break;
    const pages = layOutText(asTyped((await textOf(named(file).bytes)).text), columns);
    program.source = withText(program.source, pages, firstLine, language);
    program.media.bytes = (await loadFormats(game.machine)).compile(program.source);
  }
  const manual = find("manual.md");
  const folder = { declared, manual: manual && (await textOf(manual.bytes)).text };
  return { ...program, files: [main.member, ...beside], folder };
}

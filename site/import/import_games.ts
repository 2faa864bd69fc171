/**
 * This folder is `inlay new`. It lists an archive's files, finds the games and what came with them,
 * runs each game to learn its keys and poster, and writes a folder that the build accepts.
 */

import { posix, resolve, sep } from "node:path";
import { InputError } from "../../emu/errors.ts";
import { findCompanions } from "../../emu/files/companions.ts";
import { readName } from "../../emu/files/file_name.ts";
import { fileNameOf, folderOf, foldersOf, pathKey, stemOfFile } from "../../emu/files/paths.ts";
import { readmeAmong } from "../../emu/files/readme.ts";
import { grouped } from "../../emu/grouped.ts";
import { MACHINES } from "../../emu/machines.ts";
import { isWithin } from "../folder/read_file.ts";
import type { RomsByMachine } from "../folder/rom_files.ts";
import { Catalogues } from "./catalogue.ts";
import { draftGame, type Plan } from "./draft.ts";
import { type FoundGame, GameFinder, type Wanted } from "./game_finder.ts";
import { GamesDir } from "./games_dir.ts";
import { gather, readAll } from "./inputs.ts";
import { copyReadyFolder, readyFoldersAmong } from "./ready_folders.ts";
import { Report } from "./report.ts";
import { withStudiers } from "./study_pool.ts";
import { namingOf } from "./titles.ts";

export interface ImportOptions extends Wanted {
  gamesDir: string;
  /**
   * When importing one file, the member to take from an archive or the program to start from a
   * disc.
   */
  program?: string;
  /** The title and the folder's name can be given only when there is one game. */
  title?: string;
  name?: string;
  /** Genuine firmware, for the programs that need it. */
  roms?: RomsByMachine;
  progress?(done: number, total: number): void;
}

export async function importGames(given: string[], options: ImportOptions): Promise<Report> {
  if (options.program !== undefined && given.length > 1) {
    throw new InputError("--program is for one file");
  }
  const report = new Report();
  const games = new GamesDir(options.gamesDir);
  const paths = given.map((path) => posix.join(path.replaceAll(sep, "/"), "."));
  const { inputs, archive } = await gather(
    paths,
    (dir) => resolve(dir) === resolve(games.path),
    report,
  );
  const ready = options.program === undefined ? await readyFoldersAmong(inputs) : [];
  const isLoose = ({ name }: { name: string }): boolean =>
    !ready.some((dir) => name.startsWith(dir));
  const finder = new GameFinder(archive, report, {
    machine: options.machine,
    stated: options.stated,
  });
  const finds = options.program === undefined
    ? await finder.findsAmong(inputs.filter(isLoose))
    : await finder.findIn(paths[0], options.program);
  const isNamed = options.title !== undefined || options.name !== undefined;
  const count = finds.length + ready.length;
  if (isNamed && count > 1) {
    throw new InputError(`--title and --name are for one game, and there are ${count}`);
  }
  for (const dir of ready) {
    await copyReadyFolder(dir, archive, games, options, report).catch((error) =>
      report.fail(`${dir}game.json`, error)
    );
  }

  const used = new Set(
    finds.flatMap(({ program, forms }) => [program, ...forms])
      .flatMap(({ files }) => files.map(({ name }) => name)),
  );
  const extras = [...archive.values()].filter((file) => !used.has(file.name) && isLoose(file));
  const catalogues = await Catalogues.read(extras, report);
  const isOutside = (dir: string): boolean => !paths.some((path) => isWithin(path, dir));
  const companions = findCompanions(finds, extras, isOutside);
  const gamesByFolder = grouped(finds.flatMap(({ name }) => foldersOf(name)), (folder) => folder);
  const isOwnFolder = (dir: string): boolean =>
    gamesByFolder.get(dir)?.length === 1 && !isOutside(dir);
  const folderTags = tagsFromFolders(finds, paths);
  const plans: Plan[] = [];
  for (const find of finds) {
    const entry = catalogues.entryFor(find.name);
    const own = companions.get(find)!;
    const images = entry?.images?.flatMap((name) =>
      archive.get(pathKey(posix.join(entry.folder, name))) ?? []
    );
    own.pictures = [...new Set([...images ?? [], ...own.pictures])];
    const holder = isNamed || options.program ? undefined : games.holderOf(find.program);
    if (holder) {
      for (const { name } of Object.values(own).flat()) used.add(name);
      report.known.push(holder);
      continue;
    }
    const readme = await readmeAmong(await readAll(own.texts), find.name);
    const { media } = find.program;
    const isStarted = media.kind === "disc" && options.program?.endsWith(media.start ?? "\0");
    const naming = isStarted
      ? readName(stemOfFile(options.program!))
      : namingOf(find, readme, isOwnFolder);
    const title = options.title?.trim() || entry?.title ||
      (naming.version ? `${naming.title} (${naming.version})` : naming.title);
    const slug = options.name === undefined
      ? games.claimFor(title, entry?.authors?.[0] ?? naming.author)
      : games.claim(options.name);
    const tags = entry ? [entry.event ?? []].flat() : folderTags(find);
    plans.push({ find, naming, title, slug, companions: own, readme, entry, tags });
  }

  let done = 0;
  await withStudiers(plans, async (plan, study) => {
    const { name, program: { machine, media } } = plan.find;
    try {
      const text = await plan.companions.texts[0]?.read().catch(() => undefined);
      const findings = await study({
        machine,
        options: { media, roms: options.roms?.[machine] },
        readme: text && new TextDecoder().decode(text),
      });
      const { files, notes, kept } = await draftGame(plan, findings, archive);
      const summary = `${plan.title}, for the ${MACHINES[machine].spec.name}`;
      report.made.push({ dir: await games.write(plan.slug, files), summary, notes });
      for (const { name } of [...kept.keys(), ...plan.companions.texts]) used.add(name);
    } catch (error) {
      report.fail(name, error);
    }
    options.progress?.(++done, plans.length);
  });
  report.made.sort((a, b) => a.dir < b.dir ? -1 : 1);
  for (const [name, { reason, needsAttention }] of finder.others) {
    if (used.has(name) || catalogues.files.has(name)) continue;
    if (needsAttention) report.fail(name, new InputError(reason));
    else report.skip(name, reason);
  }
  return report;
}

/** Makes tags from an archive's category folders, such as games/ and demos/. */
function tagsFromFolders(finds: FoundGame[], given: string[]): (find: FoundGame) => string[] {
  const folders = grouped(finds, ({ name }) => folderOf(name));
  return ({ name }) => {
    const dir = folderOf(name).slice(0, -1);
    const { title } = readName(fileNameOf(dir));
    const isCategory = folders.size > 1 && folders.get(folderOf(name))!.length > 1 &&
      !given.includes(dir) && title.length > 1 && !/\.zip$/i.test(dir);
    return isCategory ? [title] : [];
  };
}

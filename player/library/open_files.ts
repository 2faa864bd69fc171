/**
 * Reads the user's files, asks any questions about them, adds them to the library and plays one.
 */

import { fileNameOf, folderOf } from "../../emu/files/paths.ts";
import { hasNoProgram, type Program } from "../../emu/files/program.ts";
import { grouped } from "../../emu/grouped.ts";
import { MACHINES } from "../../emu/machines.ts";
import { showPlayer } from "../manual.ts";
import type { Notice } from "../notices.ts";
import type { Taught } from "../teach/taught.ts";
import { withProgramChosen } from "./choose_program.ts";
import { byName, contentOf, entryFor, titleOf } from "./entries.ts";
import { addRoms } from "./firmware.ts";
import { readFiles } from "./read_files.ts";
import { doubtNotice } from "./interpreters.ts";
import type { Library } from "./library.ts";
import { putInDrive } from "./own_discs.ts";
import { ask } from "./questions.ts";
import { type Entry, readTaught } from "./stored_entries.ts";

/**
 * Opens files and plays one of them. Resolves to a notice for the user, if there is anything to
 * say.
 */
export async function openFiles(
  library: Library,
  files: readonly File[],
): Promise<Notice | undefined> {
  const { programs, roms, faults } = await readFiles(files, library.home?.game.machine);
  await library.ready;
  const notices: (Notice | undefined)[] = [];
  if (faults.length > 1) {
    await ask(`${faults.length} files did not open`, [{ label: "Go on" }], undefined, faults);
  } else if (faults.length > 0) notices.push({ text: `${faults[0]}.`, tone: "bad" });
  else if (programs.length + roms.length === 0) {
    notices.push({ text: "That folder holds no program, disc or ROM.", tone: "bad" });
  }
  if (roms.length > 0) notices.push(await addRoms(library.host, roms));
  if (programs.length > 0) notices.push(await openPrograms(library, programs));
  const givenNotices = notices.filter((notice) => notice !== undefined);
  return givenNotices.length > 1
    ? { ...givenNotices[0], text: givenNotices.map(({ text }) => text).join(" ") }
    : givenNotices[0];
}

async function openPrograms(library: Library, programs: Program[]): Promise<Notice | undefined> {
  const sorted = programs.toSorted((a, b) => byName(a.name ?? "", b.name ?? ""));
  const games = [...grouped(sorted, ({ files }) => files[0]).values()];
  const chosen = games.length > 1 ? await addAndChoose(library, games) : games[0];
  if (!chosen) {
    return { text: `${games.length} files are in the library.`, tone: "good", brief: true };
  }
  const program = await chooseMachine(chosen);
  if (!program) return;
  const entry = entryFor(library, program);
  const { run } = library.host.session.round.value ?? {};
  const isForSaving = hasNoProgram(program.disc) && run?.machine.drive && !entry.discs &&
    run.cartridge.game.machine === entry.machine;
  if (!isForSaving) return await play(library, program, entry);
  await library.saveEntry(entry, contentOf(program));
  return await putInDrive(library, entry);
}

/**
 * Adds every game to the library and asks which to play. Resolves to undefined if the user cancels.
 */
async function addAndChoose(library: Library, games: Program[][]): Promise<Program[] | undefined> {
  const firsts = games.map(([first]) => first);
  const isOneFolder = firsts.every(({ name = "" }) =>
    folderOf(name) === folderOf(firsts[0].name ?? "")
  );
  const options = games.map((game) => ({
    label: isOneFolder || game[0].folder ? titleOf(game[0]) : game[0].name ?? "",
    note: game.map(({ machine }) => MACHINES[machine].shortName).join(" or "),
  }));
  const answer = ask("Choose a file", options, `All ${games.length} go in the library.`);
  // The library lists the newest first, so the games are added in reverse.
  await Promise.all(
    games.flat().toReversed().map((each) => {
      const entry = entryFor(library, each);
      // A file that is already in the library keeps its declarations for now. `play` asks the user
      // before replacing them.
      const taught = library.find(entry.id) ? undefined : each.folder;
      return library.saveEntry(entry, { ...contentOf(each), taught });
    }),
  );
  return games[await answer ?? -1];
}

async function chooseMachine(programs: Program[]): Promise<Program | undefined> {
  if (programs.length === 1) return programs[0];
  const options = programs.map(({ machine }) => ({ label: MACHINES[machine].spec.name }));
  const detail = `${fileNameOf(programs[0].name ?? "")} could be for either.`;
  return programs[await ask("Choose a machine", options, detail) ?? -1];
}

async function play(library: Library, program: Program, found: Entry): Promise<Notice | undefined> {
  const entry = await withProgramChosen(found);
  if (!entry) return;
  const known = library.find(entry.id);
  const kept = known && await library.contentOf(known).catch(() => undefined);
  const given = { ...contentOf(program), readme: program.readme ?? kept?.readme };
  const taught = given.taught &&
    await readTaught(library.host.session.store, entry).catch(() => undefined);
  if (taught && !isSameTeaching(taught, given.taught!)) {
    const options = [{ label: "Keep mine" }, { label: "Replace mine" }];
    const detail = `${
      known?.name ?? entry.name
    } has been taught here already, and this copy was taught differently.`;
    const answer = await ask("Two versions", options, detail);
    if (answer === undefined) return;
    if (answer === 0) given.taught = taught;
  }
  // If the options have changed, a new round starts, since resuming a saved round would bring the
  // old options back.
  const afresh = !!known && JSON.stringify(known.options) !== JSON.stringify(entry.options);
  const fault = await library.tryPlaying(entry, afresh, given);
  if (fault) return fault;
  showPlayer(library.host.player);
  const unkept = library.isStored(entry.id) ? [] : ["this browser will not keep it for next time"];
  const remarks = [...program.notes, ...unkept];
  if (remarks.length > 0) {
    return { text: `${entry.name}: ${remarks.join("; ").replace(/[^?]$/, "$&.")}` };
  }
  if (program.doubt && !known) return doubtNotice(library, entry, program.doubt);
}

function isSameTeaching(a: Taught, b: Taught): boolean {
  return JSON.stringify([a.declared, a.manual]) === JSON.stringify([b.declared, b.manual]);
}

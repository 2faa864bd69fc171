import { ask } from "./questions.ts";
import type { Entry } from "./stored_entries.ts";

/**
 * Asks which of a disc's programs to start, if that is undecided. Returns undefined if the user
 * cancels.
 */
export async function withProgramChosen(entry: Entry): Promise<Entry | undefined> {
  const { start, programs, name } = entry;
  if (start !== undefined || !programs) return entry;
  const index = await ask("Choose a program", programs.map((label) => ({ label })), name);
  return index === undefined ? undefined : { ...entry, start: programs[index] };
}

import { setWord } from "../../bytes.ts";
import type { Basic } from "./basic.ts";
import { PROGRAM_START } from "./tokens.ts";

export const SYSTEM_VARIABLES = 0xae5e;

/** Copies the values that programs most often look up to the 6128's addresses for them. */
export function publishSystemVariables({ ram, workspace, system: { screen } }: Basic): void {
  setWord(ram, SYSTEM_VARIABLES, workspace.himem);
  setWord(ram, 0xae64, PROGRAM_START - 1);
  setWord(ram, 0xae66, workspace.variablesStart);
  setWord(ram, 0xae68, workspace.variablesStart);
  setWord(ram, 0xae6a, workspace.arraysStart);
  setWord(ram, 0xae6c, workspace.freeStart);
  setWord(ram, 0xb071, workspace.freeEnd);
  ram[0xb7c3] = screen.mode;
  setWord(ram, 0xb7c4, screen.offset);
  ram[0xb7c6] = screen.base >> 8;
}

// This folder is the command line. Each command is a file that exports `help` and `main`, and this
// file picks one, runs it and reports bad input.

import { InputError } from "../../emu/errors.ts";
import { printError } from "./terminal.ts";

export interface Command {
  /** The first line says what the command does; the rest is its usage. */
  help: string;
  /** Returns the exit code. If it has started a server, that keeps the process alive. */
  main(args: string[]): number | Promise<number>;
}

const BAD_INPUT = 2;

export async function dispatch(
  [name, ...args]: string[],
  names: string[],
  load: (name: string) => Promise<Command>,
): Promise<number> {
  try {
    if (name === "help" && args.length > 0) return await dispatch([args[0], "--help"], names, load);
    if (name === undefined || ["help", "--help", "-h"].includes(name)) {
      console.log("Usage: inlay COMMAND [options]. Each command takes --help.\n");
      for (const each of names) {
        console.log(`  ${each.padEnd(12)} ${(await load(each)).help.split("\n")[0]}`);
      }
      return 0;
    }
    if (!names.includes(name)) {
      throw new InputError(`no command "${name}"; try ${names.join(", ")}`);
    }
    const command = await load(name);
    if (!args.includes("--help") && !args.includes("-h")) return await command.main(args);
    console.log(command.help);
    return 0;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    printError(error.message);
    return BAD_INPUT;
  }
}

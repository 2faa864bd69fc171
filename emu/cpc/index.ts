import { InputError } from "../errors.ts";
import type { StartMachine } from "../machine.ts";
import { startGenuine } from "./genuine.ts";

export const start: StartMachine = (options) => {
  if (options.roms?.length) return startGenuine(options);
  throw new InputError("the CPC needs genuine ROMs");
};

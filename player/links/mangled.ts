import { InputError } from "../../emu/errors.ts";

/** The error for a link that cannot be parsed. */
export function mangled(): InputError {
  return new InputError("it is cut short or mangled");
}

import { InputError } from "../../emu/errors.ts";

/** The error for a link of which any part makes no sense. */
export function mangled(): InputError {
  return new InputError("it is cut short or mangled");
}

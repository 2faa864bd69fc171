/** A fault in something that a user supplied. Its message is one line, fit to show to them. */
export class InputError extends Error {}

/** A fault in a listing or in assembler source. */
export class SourceError extends InputError {
  /** `row` counts the rows of the text from 1. `line` is that row's BASIC line number. */
  constructor(readonly row: number, readonly reason: string, readonly line?: number) {
    super(`row ${row}${line === undefined ? "" : `, line ${line}`}: ${reason}`);
  }
}

/** The media is valid, but only genuine firmware can start it. */
export class RomNeeded extends InputError {}

/** A machine's saved state that cannot be restored. Its message follows "could not be opened:". */
export class StateError extends InputError {
  constructor(
    readonly reason: "newer version" | "other machine" | "other firmware" | "damaged",
    message: string,
  ) {
    super(message);
  }

  static damaged(fault: string): StateError {
    return new StateError("damaged", `it is damaged (${fault})`);
  }
}

/** Makes an error whose message names the file and the field. */
export function fieldError(path: string, field: string, reason: string): InputError {
  return new InputError(`${path}: ${field}: ${reason}`);
}

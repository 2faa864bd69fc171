import type { OpenFilesState } from "./state.ts";

/** More than a disc holds. */
const MAX_OUTPUT_BYTES = 0x40000;

/** The one input and one output file that may be open. Each is held whole until it is closed. */
export class OpenFiles implements OpenFilesState {
  /** The CP/M user number that |USER has chosen. */
  user = 0;
  /** In clock ticks. */
  motorStopsAt = 0;
  /** |TAPE sends both input and output to the cassette. */
  readsTape = false;
  writesTape = false;
  isReading = false;
  input: Uint8Array = new Uint8Array();
  inputAt = 0;
  /** Empty when no file is open for output. */
  outputName = "";
  output = "";

  /** False if no file is open for output. */
  write(text: string): boolean {
    if (this.outputName && this.output.length < MAX_OUTPUT_BYTES) this.output += text;
    return this.outputName !== "";
  }

  abandonInput(): void {
    this.isReading = false;
    this.input = new Uint8Array();
    this.inputAt = 0;
  }

  abandonOutput(): void {
    this.outputName = this.output = "";
  }
}

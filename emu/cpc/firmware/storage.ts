import { asciiBytes, concatBytes } from "../../bytes.ts";
import type { Amsdos } from "../../media/amsdos.ts";
import { type FileHeader, withHeader } from "../../media/amsdos_header.ts";
import type { DiscDriver } from "./disc_driver.ts";
import { DiscError, DiscSystem, END_OF_FILE, TEXT_FILE } from "./disc_system.ts";
import type { System } from "./system.ts";
import { MESSAGES_OFF, TapeFault, type TapeFiles } from "./tape_files.ts";

/**
 * The disc system, which uses the tape after |TAPE. A file that is not on the tape is looked for on
 * the disc, since many programs were copied to disc with their |TAPE left in.
 */
export class Storage extends DiscSystem {
  readonly #system: System;
  readonly #tape: TapeFiles;

  constructor(disc: Amsdos, system: System, driver: DiscDriver, tape: TapeFiles) {
    super(disc, system, driver);
    this.#system = system;
    this.#tape = tape;
  }

  /** The tape, if it holds anything and input comes from it. */
  get tape(): TapeFiles | undefined {
    return this.#system.files.readsTape && !this.#tape.isBlank ? this.#tape : undefined;
  }

  /** As at power-on: a program that came on tape reads and writes the tape. */
  reset(): void {
    const { files } = this.#system;
    files.readsTape = files.writesTape = this.#tape.holdsProgram;
  }

  selectInput(device: "tape" | "disc"): void {
    const { files } = this.#system;
    if (!this.#tape.isBlank && files.readsTape !== (device === "tape")) files.abandonInput();
    files.readsTape = device === "tape";
  }

  selectOutput(device: "tape" | "disc"): void {
    const { files } = this.#system;
    if (files.writesTape !== (device === "tape")) files.abandonOutput();
    files.writesTape = device === "tape";
  }

  setTapeMessages(areOn: boolean): void {
    const { readsTape, writesTape } = this.#system.files;
    if (readsTape || writesTape) this.#system.board.ram[MESSAGES_OFF] = +!areOn;
  }

  /** False if the file is not on the tape. */
  openOnTape(name: string): boolean {
    const input = this.tape?.open(name);
    if (input) Object.assign(this.#system.files, { isReading: true, input, inputAt: 0 });
    return input !== undefined;
  }

  override openInput(typed: string, whole = false): FileHeader {
    if (this.openOnTape(typed)) {
      this.keepHeader(withHeader("", this.tape!.header, this.#system.files.input));
      return this.tape!.header;
    }
    try {
      return super.openInput(typed, whole);
    } catch (error) {
      if (!(error instanceof DiscError) || !this.#system.files.readsTape) throw error;
      throw new TapeFault(
        this.tape ? `"${typed}" is not on the tape` : "The program wants a tape, and has none",
      );
    }
  }

  override peek(): number {
    const { files } = this.#system;
    if (files.isReading && super.peek() === END_OF_FILE && this.tape?.holdsInput) {
      const input = this.tape.nextBlock();
      if (input) Object.assign(files, { input, inputAt: 0 });
    }
    return super.peek();
  }

  override readAll(): Uint8Array {
    const { tape } = this;
    if (!tape?.holdsInput) return super.readAll();
    const { files } = this.#system;
    files.inputAt = files.input.length;
    return concatBytes([files.input, ...tape.restOfFile()]);
  }

  /** A tape takes any name, or none. An open file needs one here, and spaces count as none. */
  override openOutput(typed: string): void {
    const { files } = this.#system;
    if (files.writesTape) Object.assign(files, { outputName: typed || " ", output: "" });
    else super.openOutput(typed);
  }

  override closeOutput(header?: FileHeader, body?: Uint8Array): void {
    const { files } = this.#system;
    if (!files.writesTape) return super.closeOutput(header, body);
    const { outputName, output } = files;
    files.abandonOutput();
    if (outputName) this.#tape.save(outputName, header ?? TEXT_FILE, body ?? asciiBytes(output));
  }

  override catalogue(typed?: string): string {
    return typed === undefined && this.tape?.catalogue() || super.catalogue(typed);
  }
}

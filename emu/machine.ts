/**
 * This folder holds the emulators, which use no DOM, timers or `Math.random`. This file is the one
 * interface between a host (a page, the command line or a test) and an emulated computer.
 */

import type { Schema } from "./schema.ts";
import type { Chip8Options } from "./chip8/options.ts";

/** machines.ts adds a field here for each machine that it lists. */
// deno-lint-ignore no-empty-interface
export interface ListedMachines {}

export type MachineId = keyof ListedMachines;

/** Sound is interleaved left and right samples at this rate. */
export const SAMPLE_RATE_HZ = 48_000;

/** Data that survives structured cloning and MessagePack. Numbers are finite. */
export type Plain =
  | null
  | boolean
  | number
  | string
  | Uint8Array
  | Plain[]
  | { [field: string]: Plain };

/** A whole machine at a frame boundary. It holds no ROM, disc or tape, and shares no arrays. */
export interface MachineState {
  machine: MachineId;
  /** "built-in", or the name of the genuine ROM set. */
  firmware: string;
  version: number;
  parts: { [part: string]: Plain };
}

export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface KeyCap {
  /** The name that `setKey` takes: "A", "7", ";", "SPACE", "RETURN", "SHIFT", "UP", "F0", "FIRE". */
  key: string;
  /** What is printed on the key, where that is not its name. */
  label?: string;
  /** The character that the key gives with SHIFT, unless that is just its capital. */
  shifted?: string;
}

/** The names that `setKey` takes for a joystick's switches. */
export interface Joystick {
  up: string;
  down: string;
  left: string;
  right: string;
  fire: string;
  fire2?: string;
}

/** What a host can know about a machine without starting one. */
export interface MachineSpec {
  id: MachineId;
  name: string;
  /** Raised whenever a change to the emulator alters how the same keys play. Links include it. */
  revision: number;
  framesPerSecond: number;
  picture: {
    /** The width in pixels, which must be a multiple of four. */
    width: number;
    height: number;
    /** A pixel's width over its height on the real display. */
    pixelAspect: number;
    /** The usual screen inside the border. */
    paper: Rectangle;
    /** 0xRRGGBB for each value that a pixel can take. */
    palette: readonly number[];
  };
  /** Memory that is kept from one run of a program to the next, by name. */
  lasting?: Record<string, { address: number; bytes: number }>;
  /** Every key, in the rows of the real keyboard. */
  keyboard: readonly (readonly KeyCap[])[];
  /** The keys of the first joystick, if the machine takes one. */
  joystick?: Joystick;
  secondJoystick?: Joystick;
  /** Returns the keys to hold together to type a character, or undefined if it cannot be typed. */
  chordFor(character: string): readonly string[] | undefined;
}

export interface Picture {
  /** One palette index for each pixel, row by row. The array is reused for every frame. */
  readonly pixels: Uint8Array;
  /** Changes only when the pixels do, so that the host can skip drawing a still picture. */
  readonly revision: number;
}

export interface Sound {
  /** The last frame's samples. The array is reused for every frame. */
  readonly samples: Float32Array;
  /** How many of `samples` are in use; 0 when the frame was silent. */
  readonly length: number;
}

/** Which outputs a frame must produce. Nothing that the guest can observe depends on them. */
export interface Outputs {
  picture: boolean;
  sound: boolean;
}

export interface DiscDrive {
  /** Counts the guest's writes. */
  readonly revision: number;
  /** The disc as it is now, in the format that it came in. */
  image(): Uint8Array;
  /**
   * Changes the disc between frames. Throws `InputError` and changes nothing if the image is
   * invalid.
   */
  insert(image: Uint8Array): void;
}

/** The files that the machine has saved to tape. */
export interface SavedTape {
  /** Counts the files that have been saved since the machine started. */
  readonly revision: number;
  /** Counts the files that were not kept, because the tape was full. */
  readonly refusals: number;
  /** A TZX image, which is also a CDT. */
  image(): Uint8Array;
}

export interface TapeDeck {
  /**
   * True while the program is reading or recording. It is only a hint for the host to fast-forward.
   */
  readonly isLoading: boolean;
  readonly isRecording: boolean;
  readonly saved: SavedTape;
  /** How far the tape has played. */
  readonly seconds: number;
  readonly lengthSeconds: number;
}

/** Why the built-in firmware last stopped the program or, on the VIP, cannot run it exactly. */
export interface Stop {
  /** `needs-rom`: the program used something that only genuine firmware has. */
  kind: "error" | "needs-rom";
  message: string;
  /** True if this is only a warning, and the program is still running. */
  runsOn?: boolean;
  /** The BASIC line number. */
  line?: number;
}

/**
 * Called whenever the program reads the keyboard. `key` is set if it tested one key. `isScan` is
 * true if it read the key matrix directly, and so could see many keys at once.
 */
export type KeyReadListener = (key?: string, isScan?: boolean) => void;

/** Follows the path that a program takes through its own code. */
export interface PathListener {
  /** Called at each statement and each target of a computed jump. `place` identifies it. */
  visit(place: number): void;
  /**
   * Called at each conditional branch. The branch is taken if this returns true, so return
   * `isTaken` to leave the program alone.
   */
  branch(place: number, isTaken: boolean): boolean;
  /** Called with the result of each comparison or search in the current BASIC statement. */
  decide(result: number): void;
  /** Called when CHIP-8's FX33 is about to turn this number into decimal digits. */
  convert?(value: number): void;
}

export interface Machine {
  readonly spec: MachineSpec;
  readonly picture: Picture;
  readonly sound: Sound;
  readonly drive: DiscDrive | undefined;
  readonly tape?: TapeDeck;
  readonly stop: Stop | undefined;
  /** Does a bounded amount of work, whatever the guest does, and never throws because of it. */
  runFrame(outputs: Outputs): void;
  /** Takes effect at once. The host stretches presses that are too short to be scanned. */
  setKey(key: string, down: boolean): void;
  /** Replaces the listener. Under a genuine CPC or SAM ROM, its own scan counts as reading. */
  watchKeyReads(listener: KeyReadListener | undefined): void;
  /** Replaces the listener. Watching takes no emulated time, and ROM is not watched. */
  watchPath(listener: PathListener | undefined): void;
  /**
   * RAM, addressed as the machine's own language does (PEEK and POKE). No side effects.
   * On a machine whose descriptor has `banks`, a `bank` is used in place of the one that is paged in.
   */
  peek(address: number, bank?: number): number;
  poke(address: number, byte: number, bank?: number): void;
  /** The rows of text on the screen, recognised from its pixels; codes 32-126 as ASCII. */
  screenText(): string[];
  screenMemory(): Uint8Array;
  /** Live views of the memory that holds the program's variables, for the machine's `Variables`. */
  variableMemory(): Uint8Array[];
  /** The eight rows of a character as now defined, high bit left. */
  glyph(code: number): Uint8Array;
  /** Saves the whole machine, including which keys are down. */
  save(): MachineState;
  /**
   * Restores a state of this or any earlier version. Throws a `StateError` and changes nothing if
   * it is invalid. `isOwn` skips validation, for an unmodified state from this very machine.
   */
  restore(state: MachineState, isOwn?: boolean): void;
  /** The complete schema of the parts that `save` returns. */
  readonly stateSchema: Schema<MachineState["parts"]>;
}

/** Something to run. */
export type Media =
  /**
   * CHIP-8 bytes, or tokenised BASIC lines with their end marker and no file header. `options` are
   * for the later CHIP-8, and belong to the program wherever it is kept.
   */
  | { kind: "program"; bytes: Uint8Array; options?: Chip8Options }
  /**
   * `start` names the file to run, where the automatic choice is not wanted. For a game
   * on several discs, `bytes` holds them all and `discs` divides it: see media/disc_set.ts.
   */
  | { kind: "disc"; bytes: Uint8Array; start?: string; discs?: { label: string; length: number }[] }
  /** A CDT, TZX or TAP image. */
  | { kind: "tape"; bytes: Uint8Array }
  | { kind: "snapshot"; bytes: Uint8Array };

export interface StartOptions {
  /** With no media, the machine waits at its prompt. */
  media?: Media;
  /**
   * The image in the drive. With disc media, it is that disc with the user's changes. The program
   * to start is still chosen from `media`, so that saving a file cannot change the choice.
   */
  disc?: Uint8Array;
  /** An earlier `SavedTape`'s image, which the deck plays after any tape in `media`. */
  savedTape?: Uint8Array;
  /** Genuine firmware images, in any order. Without them, the built-in firmware. */
  roms?: readonly Uint8Array[];
  /** An unsigned 32-bit seed for the random numbers. Without it they are as at power-on. */
  seed?: number;
}

/**
 * Boots a machine and loads its media. It returns just before the program's first instruction, so
 * that the host can poke settings and count frames from there. The exception is a genuine ROM with
 * a long first file on tape, where it returns while the tape is still loading. Throws `InputError`.
 */
export type StartMachine = (options: StartOptions) => Machine;

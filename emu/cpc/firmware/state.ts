/**
 * What the built-in firmware and BASIC save, beside what they keep in RAM. Their classes implement
 * these types. A place in a program is an address in its tokenised text. Any change here needs a
 * step in migrations.ts.
 */

import {
  between,
  bytes,
  fields,
  flag,
  list,
  nonNegative,
  oneOf,
  real,
  type StateOf,
  STOP_KIND,
  text,
  whole,
} from "../../state.ts";

const EDGES = { left: whole, right: whole, top: whole, bottom: whole };
/** Each ink is a byte of the screen that is all in that ink. */
const INKS = { pen: whole, paper: whole, isTransparent: flag };
/** A statement, and the line that it is in. */
const PLACE = { statement: whole, line: whole };
const WORD = between(0, 0xffff);
const ADDRESSES = list(whole);
/** Work that has been done and not yet waited for, and the length and end of the lower ROM's share. */
const DEBT = { debtUs: nonNegative, firmwareUs: nonNegative, firmwareEndUs: nonNegative };
const DETOURS = list(fields({ address: WORD, a: whole, bc: WORD, de: WORD, hl: WORD }));

/** Cursor positions are on the screen, from 0. They may be outside the window until next used. */
const WINDOW = fields({
  ...EDGES,
  ...INKS,
  column: whole,
  row: whole,
  /** Counts the rolls down, less the rolls up. */
  rolls: whole,
  /** Set by TAG. */
  atGraphicsCursor: flag,
  isEnabled: flag,
  /** The cursor shows when both the program has enabled it and the system has turned it on. */
  cursorEnabled: flag,
  cursorOn: flag,
});

const TONE = {
  period: whole,
  volume: whole,
  /** Hundredths of a second, or if not positive, minus the number of times to run the envelope. */
  duration: whole,
};
/** A place in an envelope. */
const PROGRESS = fields({
  /** The envelope's address, or 0 for none. */
  envelope: WORD,
  section: whole,
  steps: whole,
  /** Hundredths of a second until the next step, or 0 for never. */
  wait: whole,
});
const CHANNEL = fields({
  queue: list(fields({
    ...TONE,
    /** The channels to rendezvous with, and whether to hold. */
    waitsFor: whole,
    volumeEnvelope: whole,
    toneEnvelope: whole,
    noise: whole,
  })),
  ...TONE,
  status: whole,
  loudness: PROGRESS,
  pitch: PROGRESS,
  /** Whether to raise an event when the queue next has room: this one, or with 0, ON SQ. */
  isArmed: flag,
  event: WORD,
});

const SYSTEM = fields({
  clock: fields(DEBT),
  indirections: fields({ detours: DETOURS }),
  screen: fields({
    mode: between(0, 2),
    modeAndRoms: between(0, 15),
    base: oneOf([0, 0x4000, 0x8000, 0xc000] as number[]),
    offset: whole,
    writeMode: between(0, 3),
    inks: bytes(34),
    inksChanged: flag,
    sendsInks: flag,
    flashFrames: bytes(2),
    flashPhase: between(0, 1),
    framesToFlash: whole,
  }),
  symbols: fields({ first: between(0, 256), table: whole }),
  text: fields({ windows: list(WINDOW, 8), selected: between(0, 7), cursorIsDrawn: flag }),
  graphics: fields({
    ...EDGES,
    ...INKS,
    x: whole,
    y: whole,
    originX: whole,
    originY: whole,
    mask: whole,
    drawsFirstPoint: flag,
  }),
  keyboard: fields({
    held: bytes(10),
    lastScan: bytes(10),
    buffer: list(whole),
    expanding: text,
    returned: whole,
    expansions: list(text, 32),
    expansionBytes: whole,
    delayScans: whole,
    repeatScans: whole,
    repeatingKey: whole,
    scansToRepeat: whole,
    breakIsArmed: flag,
    breakIsPending: flag,
  }),
  sound: fields({
    channels: list(CHANNEL, 3),
    mixer: whole,
    isHeld: flag,
    ticksToStep: whole,
    events: between(0, 7),
  }),
  kernel: fields({
    fastTickers: ADDRESSES,
    frameFlybacks: ADDRESSES,
    tickers: ADDRESSES,
    asynchronous: ADDRESSES,
    synchronous: ADDRESSES,
    commandTables: ADDRESSES,
    priority: whole,
  }),
  files: fields({
    user: whole,
    motorStopsAt: whole,
    readsTape: flag,
    writesTape: flag,
    isReading: flag,
    input: bytes(),
    inputAt: whole,
    outputName: text,
    output: text,
  }),
  control: list(whole),
  ticksToScan: between(1, 6),
});

const EVENT = fields({
  /** The line to call. */
  line: whole,
  /** How many times it is due to run. */
  kicks: whole,
  /** Fiftieths of a second until a timer next fires, or 0 if it is off. */
  countdown: whole,
  period: whole,
});

const BASIC = fields({
  /** What BASIC will do when it next has time. Waiting for keys is part of the last five. */
  activity: oneOf([
    "start statement",
    "finish statement",
    "print",
    "list",
    "announce ready",
    "edit command",
    "edit input",
    "edit line input",
    "edit seed",
    "pause",
  ]),
  ...PLACE,
  stack: list(fields({
    /** The room that it takes on the genuine stack, which also tells its kind. */
    bytes: whole,
    /** Where to go back to. */
    at: whole,
    line: whole,
    /** The place in the NEXT or WEND that closes a loop. */
    closer: whole,
    variable: whole,
    limit: real,
    step: real,
    /** The priority from before an event. */
    priority: whole,
  })),
  stackBytes: whole,
  dataAt: whole,
  dataLine: whole,
  error: fields({ code: whole, discCode: whole, discMessage: text, ...PLACE }),
  errorHandler: whole,
  breakHandler: whole,
  isHandlingError: flag,
  stopped: fields(PLACE),
  report: fields({ kind: STOP_KIND, message: text, line: whole }),
  zone: between(1, 255),
  inDegrees: flag,
  isTracing: flag,
  isProtected: flag,
  inputKeepsRow: flag,
  paused: fields({ isListing: flag, cursorOn: flag }),
  listing: fields({ line: whole, last: whole }),
  auto: fields({ number: whole, step: whole }),
  fileBuffer: fields({ address: whole, himem: whole }),
  workspace: fields({
    variablesStart: whole,
    arraysStart: whole,
    freeStart: whole,
    freeEnd: whole,
    himem: whole,
  }),
  reader: fields({ at: whole }),
  events: fields({
    all: list(EVENT, 7),
    due: list(between(0, 6)),
    priority: whole,
  }),
  output: fields({
    stream: between(0, 9),
    pending: text,
    pendingAt: whole,
    printerColumn: whole,
    printerWidth: whole,
    fileColumn: whole,
  }),
  editor: fields({ line: text, caret: whole, overwrites: flag, copyColumn: whole, copyRow: whole }),
});

const CODE = fields({
  isCalled: flag,
  /** In an entry that waits for a key. */
  isWaiting: flag,
  /** What has been set aside, latest last. Its registers are on the CPU's stack. */
  interruptions: list(fields({
    cause: oneOf(["event", "interrupt", "indirection"]),
    ...DEBT,
    roms: between(0, 15),
    /** The calls that are still to be made, next last. */
    detours: DETOURS,
  })),
});

export const FIRMWARE_STATE = fields({ system: SYSTEM, code: CODE, basic: BASIC });
export type FirmwareState = StateOf<typeof FIRMWARE_STATE>;

export type SystemState = FirmwareState["system"];
export type Debt = SystemState["clock"];
export type IndirectionsState = SystemState["indirections"];
export type Detour = IndirectionsState["detours"][number];
export type ScreenState = SystemState["screen"];
export type SymbolsState = SystemState["symbols"];
export type TextState = SystemState["text"];
export type Window = TextState["windows"][number];
export type GraphicsState = SystemState["graphics"];
export type KeyboardState = SystemState["keyboard"];
export type SoundState = SystemState["sound"];
export type Channel = SoundState["channels"][number];
export type Note = Channel["queue"][number];
export type Progress = Channel["pitch"];
export type KernelState = SystemState["kernel"];
export type OpenFilesState = SystemState["files"];

export type MachineCodeState = FirmwareState["code"];
export type Interruption = MachineCodeState["interruptions"][number];

export type BasicState = FirmwareState["basic"];
export type Activity = BasicState["activity"];
export type Frame = BasicState["stack"][number];
export type Place = BasicState["stopped"];
export type WorkspaceState = BasicState["workspace"];
export type EventsState = BasicState["events"];
export type Event = EventsState["all"][number];
export type OutputState = BasicState["output"];
export type EditorState = BasicState["editor"];

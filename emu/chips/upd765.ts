import { concatBytes } from "../bytes.ts";
import { type Floppy, MAX_CYLINDERS, type Sector, sectorLength } from "../media/floppy.ts";
import { TRACK_BYTES } from "../media/mfm_track.ts";
import { bytes, fields, flag, list, oneOf, type Part, type StateOf, whole } from "../state.ts";

const READ_TRACK = 0x02;
const SPECIFY = 0x03;
const SENSE_DRIVE_STATUS = 0x04;
const WRITE_DATA = 0x05;
const READ_DATA = 0x06;
const RECALIBRATE = 0x07;
const SENSE_INTERRUPT_STATUS = 0x08;
const WRITE_DELETED_DATA = 0x09;
const READ_ID = 0x0a;
const READ_DELETED_DATA = 0x0c;
const FORMAT_TRACK = 0x0d;
const SEEK = 0x0f;
const SKIP = 0x20;

/** How many bytes each command has, its own included. Others, and the scans, are invalid. */
const COMMAND_LENGTHS = [1, 1, 9, 3, 2, 9, 9, 2, 1, 9, 2, 1, 9, 6, 1, 3];

// The offsets of a command's bytes.
const UNIT = 1;
const C = 2;
const H = 3;
const R = 4;
const N = 5;
const EOT = 6;
const DTL = 8;
const FORMAT_N = 2;
const FORMAT_SECTORS = 3;
const FORMAT_FILLER = 5;

const MSR = { RQM: 0x80, DIO: 0x40, EXM: 0x20, CB: 0x10 };
const ST0 = { INVALID: 0x80, ABNORMAL: 0x40, SE: 0x20, NR: 0x08 };
const ST1 = { EN: 0x80, DE: 0x20, OR: 0x10, ND: 0x04, MA: 0x01 };
const ST2 = { CM: 0x40, DD: 0x20, WC: 0x10, BC: 0x02, MD: 0x01 };
const ST3 = { RY: 0x20, T0: 0x10 };

const STATUS_IN_PHASE = {
  command: MSR.RQM,
  read: MSR.RQM | MSR.DIO | MSR.EXM | MSR.CB,
  write: MSR.RQM | MSR.EXM | MSR.CB,
  result: MSR.RQM | MSR.DIO | MSR.CB,
};

/**
 * If the CPU reads the status this many times without moving a byte, the transfer fails with an
 * overrun.
 */
const OVERRUN_POLLS = 64;
const GAP_BYTE = 0x4e;

const PHASES = Object.keys(STATUS_IN_PHASE) as (keyof typeof STATUS_IN_PHASE)[];

const STATE = fields({
  phase: oneOf(PHASES),
  command: list(whole),
  /** The data or result being transferred. `position` counts the bytes that have gone. */
  buffer: bytes(),
  position: whole,
  polls: whole,
  /** Seek-end reports that have not been sensed yet, as ST0. */
  interrupts: list(whole),
  cylinder: whole,
  /** The place on the track of the sector that passed the head last. */
  slot: whole,
  /** Counts sector reads, to vary those of a weak sector. */
  reads: whole,
  motorOn: flag,
});
type Upd765State = StateOf<typeof STATE>;

/**
 * NEC's uPD765A as Amstrad wired it: polled, with one drive and no terminal count, so that even a
 * good transfer ends with "end of cylinder". Seeks and rotation take no time.
 */
export class Upd765 implements Part<Upd765State> {
  readonly schema = STATE;
  /** Called with each sector as the last of its bytes is read. */
  onSectorRead: ((sector: Sector) => void) | undefined;
  readonly #floppy: Floppy | undefined;
  #state: Upd765State = {
    phase: "command",
    command: [],
    buffer: new Uint8Array(),
    position: 0,
    polls: 0,
    interrupts: [],
    cylinder: 0,
    slot: 0,
    reads: 0,
    motorOn: false,
  };

  constructor(floppy: Floppy | undefined) {
    this.#floppy = floppy;
  }

  setMotor(on: boolean): void {
    this.#state.motorOn = on;
  }

  readStatus(): number {
    const state = this.#state;
    const executing = STATUS_IN_PHASE[state.phase] & MSR.EXM;
    if (executing && ++state.polls > OVERRUN_POLLS) this.#fail(ST1.OR);
    return STATUS_IN_PHASE[state.phase] | (state.command.length ? MSR.CB : 0);
  }

  readData(): number {
    const state = this.#state;
    if (!(STATUS_IN_PHASE[state.phase] & MSR.DIO)) return 0xff;
    const byte = state.buffer[state.position++] & 0xff;
    state.polls = 0;
    if (state.position < state.buffer.length) return byte;
    if (state.phase === "read") this.#endRead();
    else this.#idle();
    return byte;
  }

  writeData(byte: number): void {
    const state = this.#state;
    if (state.phase === "command") {
      if (state.command.push(byte) >= (COMMAND_LENGTHS[this.#opcode] ?? 1)) this.#execute();
    } else if (state.phase === "write") {
      state.buffer[state.position++] = byte;
      state.polls = 0;
      if (state.position < state.buffer.length) return;
      if (this.#opcode === FORMAT_TRACK) this.#endFormat();
      else this.#endWrite();
    }
  }

  get #opcode(): number {
    return this.#state.command[0] & 0x1f;
  }

  /** The head and drive bits, which ST0 and ST3 echo. */
  get #unit(): number {
    return this.#state.command[UNIT] & 7;
  }

  /** Only the lower of the two drive-select lines is connected. */
  get #isOurDrive(): boolean {
    return (this.#unit & 1) === 0;
  }

  get #ready(): boolean {
    return this.#isOurDrive && this.#state.motorOn && this.#floppy !== undefined;
  }

  /** A single-sided drive reads its one side whichever head is asked for. */
  get #side(): number {
    return this.#floppy?.sides === 2 ? this.#unit >> 2 : 0;
  }

  get #track(): readonly Sector[] {
    return this.#floppy?.track(this.#state.cylinder, this.#side) ?? [];
  }

  #execute(): void {
    const { command, interrupts, cylinder } = this.#state;
    switch (this.#opcode) {
      case SPECIFY:
        return this.#idle();
      case SENSE_DRIVE_STATUS: {
        const atTrack0 = this.#isOurDrive && cylinder === 0;
        return this.#report([this.#unit | (this.#ready ? ST3.RY : 0) | (atTrack0 ? ST3.T0 : 0)]);
      }
      case RECALIBRATE:
        return this.#seek(0);
      case SEEK:
        return this.#seek(command[C]);
      case SENSE_INTERRUPT_STATUS: {
        const st0 = interrupts.shift();
        return this.#report(st0 === undefined ? [ST0.INVALID] : [st0, cylinder]);
      }
    }
    if (command.length === 1) return this.#report([ST0.INVALID]);
    if (!this.#ready) return this.#finish(ST0.ABNORMAL | ST0.NR);
    if (this.#opcode === FORMAT_TRACK) {
      return this.#enter("write", new Uint8Array(4 * command[FORMAT_SECTORS]));
    }
    if (this.#track.length === 0) return this.#fail(ST1.MA);
    if (this.#opcode === READ_ID) return this.#readId();
    if (this.#opcode === READ_TRACK) this.#state.slot = -1;
    this.#beginSector();
  }

  #seek(cylinder: number): void {
    const state = this.#state;
    const drive = this.#unit & 3;
    if (this.#ready) state.cylinder = Math.min(cylinder, MAX_CYLINDERS - 1);
    state.interrupts = state.interrupts.filter((st0) => (st0 & 3) !== drive);
    state.interrupts.push(ST0.SE | drive | (this.#ready ? 0 : ST0.ABNORMAL | ST0.NR));
    this.#idle();
  }

  #nextSector(): Sector {
    const track = this.#track;
    return track[this.#state.slot = (this.#state.slot + 1) % track.length];
  }

  #readId(): void {
    const { cylinder, head, record, sizeCode } = this.#nextSector();
    this.#report([this.#unit, 0, 0, cylinder, head, record, sizeCode]);
  }

  /** Turns the disc until the command's sector arrives. */
  #findSector(): Sector | undefined {
    const { command } = this.#state;
    let st2 = 0;
    for (let left = this.#track.length; left > 0; left--) {
      const sector = this.#nextSector();
      if (this.#opcode === READ_TRACK) return sector;
      if (sector.record !== command[R]) continue;
      if (sector.cylinder !== command[C]) st2 = sector.cylinder === 0xff ? ST2.BC : ST2.WC;
      else if (sector.head === command[H] && sector.sizeCode === command[N]) return sector;
    }
    this.#fail(ST1.ND, st2);
  }

  #beginSector(): void {
    const { command } = this.#state;
    const sector = this.#findSector();
    if (!sector) return;
    if (sector.fault === "id-crc") return this.#fail(ST1.DE);
    const length = command[N] ? sectorLength(command[N]) : Math.min(command[DTL] || 128, 128);
    if (this.#opcode === WRITE_DATA || this.#opcode === WRITE_DELETED_DATA) {
      return this.#enter("write", new Uint8Array(length));
    }
    if (sector.fault === "no-data") return this.#fail(ST1.MA, ST2.MD);
    if (this.#hasOtherMark(sector) && command[0] & SKIP) return this.#moveOn();
    const claimed = sectorLength(sector.sizeCode);
    const readings = sector.data.length % claimed ? 1 : sector.data.length / claimed || 1;
    const reading = sector.data.subarray(this.#state.reads++ % readings * claimed);
    const gap = new Uint8Array(Math.max(length - reading.length, 0)).fill(GAP_BYTE);
    this.#enter("read", concatBytes([reading.subarray(0, length), gap]));
  }

  #hasOtherMark(sector: Sector): boolean {
    return this.#opcode === (sector.deleted ? READ_DATA : READ_DELETED_DATA);
  }

  #endRead(): void {
    const sector = this.#track[this.#state.slot];
    if (!sector) return this.#fail(ST1.ND);
    this.onSectorRead?.(sector);
    const mark = this.#hasOtherMark(sector) ? ST2.CM : 0;
    const badData = sector.fault === "data-crc" && this.#opcode !== READ_TRACK;
    if (badData) this.#fail(ST1.DE, ST2.DD | mark);
    else if (mark) this.#fail(0, mark);
    else this.#moveOn();
  }

  #endWrite(): void {
    const sector = this.#track[this.#state.slot];
    if (!sector) return this.#fail(ST1.ND);
    this.#floppy?.write(sector, this.#state.buffer, this.#opcode === WRITE_DELETED_DATA);
    this.#moveOn();
  }

  #moveOn(): void {
    const { command } = this.#state;
    if (command[R] === command[EOT]) return this.#fail(ST1.EN);
    command[R] = command[R] + 1 & 0xff;
    this.#beginSector();
  }

  #endFormat(): void {
    const { command, buffer, cylinder } = this.#state;
    const length = Math.min(sectorLength(command[FORMAT_N]), TRACK_BYTES);
    const count = Math.min(command[FORMAT_SECTORS], Math.floor(TRACK_BYTES / length));
    const track = Array.from({ length: count }, (_, slot) => {
      const [cylinder, head, record, sizeCode] = buffer.subarray(4 * slot);
      const data = new Uint8Array(length).fill(command[FORMAT_FILLER]);
      return { cylinder, head, record, sizeCode, data };
    });
    this.#floppy?.format(cylinder, this.#side, track);
    this.#finish(0);
  }

  #fail(st1: number, st2 = 0): void {
    this.#finish(ST0.ABNORMAL, st1, st2);
  }

  #finish(st0: number, st1 = 0, st2 = 0): void {
    const [c = 0, h = 0, r = 0, n = 0] = this.#state.command.slice(C);
    this.#report([st0 | this.#unit, st1, st2, c, h, r, n]);
  }

  #report(result: number[]): void {
    this.#enter("result", Uint8Array.from(result));
  }

  #idle(): void {
    this.#state.command = [];
    this.#enter("command", new Uint8Array());
  }

  #enter(phase: Upd765State["phase"], buffer: Uint8Array): void {
    Object.assign(this.#state, { phase, buffer, position: 0, polls: 0 });
  }

  save(): Upd765State {
    return copyOf(this.#state);
  }

  restore(state: Upd765State): void {
    this.#state = { ...copyOf(state), slot: state.slot & 0xff };
  }
}

function copyOf(state: Upd765State): Upd765State {
  const { command, buffer, interrupts } = state;
  return { ...state, command: [...command], buffer: buffer.slice(), interrupts: [...interrupts] };
}

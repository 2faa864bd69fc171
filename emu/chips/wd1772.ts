import { type Floppy, MAX_CYLINDERS, type Sector } from "../media/floppy.ts";
import { formatTrack, idField, rawTrack, TRACK_BYTES } from "../media/mfm_track.ts";
import { bytes, fields, type Part, type StateOf, whole } from "../state.ts";

const enum Register {
  /** Status, when read. */
  Command,
  Track,
  Sector,
  Data,
}

/** The high four bits of a command. Below `ReadSector` are the ones that move the head. */
const enum Command {
  Restore = 0x00,
  Seek = 0x10,
  Step = 0x20,
  StepIn = 0x40,
  StepOut = 0x60,
  ReadSector = 0x80,
  WriteSector = 0xa0,
  ReadAddress = 0xc0,
  ForceInterrupt = 0xd0,
  ReadTrack = 0xe0,
  WriteTrack = 0xf0,
}

const enum Option {
  DeletedMark = 0x01,
  Verify = 0x04,
  UpdateTrack = 0x10,
  Multiple = 0x10,
}

/** Some bits mean one thing after a head movement and another after a transfer. */
const enum Status {
  Busy = 0x01,
  Index = 0x02,
  DataRequest = 0x02,
  TrackZero = 0x04,
  LostData = 0x04,
  CrcError = 0x08,
  NotFound = 0x10,
  SpunUp = 0x20,
  DeletedMark = 0x20,
  MotorOn = 0x80,
}

/** The disc turns five times a second, and the motor runs on for nine turns. */
const FRAMES_PER_TURN = 10;
const MOTOR_FRAMES = 9 * FRAMES_PER_TURN;
/**
 * If the CPU reads the status this many times without moving a byte, the transfer ends with lost
 * data.
 */
const LOST_DATA_POLLS = 64;

const STATE = fields({
  command: whole,
  status: whole,
  track: whole,
  sector: whole,
  data: whole,
  cylinder: whole,
  side: whole,
  direction: whole,
  /** The sector last read or written, by its place on the track. */
  rotation: whole,
  motorFrames: whole,
  turnFrame: whole,
  buffer: bytes(),
  position: whole,
  /** The status that the transfer will end with. */
  outcome: whole,
  idlePolls: whole,
});
type Wd1772State = StateOf<typeof STATE>;

/**
 * The WD1772 floppy controller and its drive. It never keeps the processor waiting: the head moves
 * at once, and each byte is ready as soon as the last was taken.
 */
export class Wd1772 implements Part<Wd1772State> {
  readonly schema = STATE;
  readonly #floppy: Floppy | undefined;
  #state: Wd1772State = {
    command: Command.Restore,
    status: 0,
    track: 0,
    sector: 1,
    data: 0,
    cylinder: 0,
    side: 0,
    direction: 1,
    rotation: 0,
    motorFrames: 0,
    turnFrame: 0,
    buffer: new Uint8Array(0),
    position: 0,
    outcome: 0,
    idlePolls: 0,
  };

  constructor(floppy?: Floppy) {
    this.#floppy = floppy;
  }

  get motorOn(): boolean {
    return this.#state.motorFrames > 0;
  }

  endFrame(): void {
    const state = this.#state;
    if (!this.motorOn) return;
    state.turnFrame = (state.turnFrame + 1) % FRAMES_PER_TURN;
    if (--state.motorFrames === 0 && state.status & Status.Busy) state.status = Status.LostData;
  }

  /** Bits 0 and 1 of `offset` select the register. */
  input(offset: number): number {
    const state = this.#state;
    switch (offset & 3) {
      case Register.Command:
        return this.#readStatus() | (this.motorOn ? Status.MotorOn : 0);
      case Register.Track:
        return state.track;
      case Register.Sector:
        return state.sector;
      default:
        if (state.status & Status.Busy && !this.#writing()) {
          state.data = state.buffer[state.position] ?? 0;
          this.#advance();
        }
        return state.data;
    }
  }

  /** Bit 2 of `offset` selects the side for a command. */
  output(offset: number, byte: number): void {
    const state = this.#state;
    switch (offset & 3) {
      case Register.Command:
        return this.#startCommand(byte, offset >> 2 & 1);
      case Register.Track:
        state.track = byte;
        return;
      case Register.Sector:
        state.sector = byte;
        return;
      default:
        state.data = byte;
        if (state.status & Status.Busy && this.#writing()) {
          state.buffer[state.position] = byte;
          this.#advance();
        }
    }
  }

  #readStatus(): number {
    const state = this.#state;
    if (state.command < Command.ReadSector) {
      const atHole = this.#floppy && this.motorOn && state.turnFrame === 0;
      return state.status | (state.cylinder === 0 ? Status.TrackZero : 0) |
        (atHole ? Status.Index : 0) | (this.motorOn ? Status.SpunUp : 0);
    }
    if (state.status & Status.Busy && ++state.idlePolls > LOST_DATA_POLLS) {
      state.status = Status.LostData;
    }
    return state.status;
  }

  #writing(): boolean {
    const { command } = this.#state;
    return (command & 0xe0) === Command.WriteSector || command >= Command.WriteTrack;
  }

  #sectors(): readonly Sector[] {
    return this.#floppy?.track(this.#state.cylinder, this.#state.side) ?? [];
  }

  #startCommand(command: number, side: number): void {
    const state = this.#state;
    state.motorFrames = MOTOR_FRAMES;
    if ((command & 0xf0) === Command.ForceInterrupt) {
      // With nothing to interrupt, the status goes back to describing the head.
      if (!(state.status & Status.Busy)) state.command = Command.Restore;
      state.status = 0;
      return;
    }
    Object.assign(state, { command, side, status: 0 });
    if (command < Command.ReadSector) this.#moveHead(command);
    else if (command < Command.ReadAddress) this.#startSector();
    else if (command < Command.ReadTrack) this.#readAddress();
    else if (!this.#floppy) state.status = Status.NotFound;
    else if (command < Command.WriteTrack) this.#transfer(rawTrack(this.#sectors()), 0);
    else this.#transfer(new Uint8Array(TRACK_BYTES), 0);
  }

  #moveHead(command: number): void {
    const state = this.#state;
    if (command < Command.Seek) {
      state.cylinder = state.track = 0;
    } else if (command < Command.Step) {
      state.direction = Math.sign(state.data - state.track) || state.direction;
      state.cylinder += state.data - state.track;
      state.track = state.data;
    } else {
      if (command >= Command.StepIn) state.direction = command < Command.StepOut ? 1 : -1;
      state.cylinder += state.direction;
      if (command & Option.UpdateTrack) state.track = state.track + state.direction & 0xff;
      if (state.cylinder < 0) state.track = 0;
    }
    state.cylinder = Math.max(0, Math.min(state.cylinder, MAX_CYLINDERS - 1));
    if (command & Option.Verify && !this.#sectors().some((id) => id.cylinder === state.track)) {
      state.status = Status.NotFound;
    }
  }

  /** Turns the disc to the next sector that `wanted` accepts. */
  #findSector(wanted: (sector: Sector) => boolean): Sector | undefined {
    const sectors = this.#sectors();
    for (let passed = 0; passed < sectors.length; passed++) {
      this.#state.rotation = (this.#state.rotation + 1) % sectors.length;
      const sector = sectors[this.#state.rotation];
      if (sector && wanted(sector)) return sector;
    }
    return undefined;
  }

  #startSector(): void {
    const state = this.#state;
    // The chip compares the track and sector numbers, and ignores the side.
    const sector = this.#findSector((id) =>
      id.cylinder === state.track && id.record === state.sector
    );
    if (!sector || sector.fault === "id-crc" || sector.fault === "no-data" && !this.#writing()) {
      state.status = Status.NotFound | (sector?.fault === "id-crc" ? Status.CrcError : 0);
      return;
    }
    const buffer = new Uint8Array(128 << (sector.sizeCode & 3));
    if (this.#writing()) return this.#transfer(buffer, 0);
    buffer.set(sector.data.subarray(0, buffer.length));
    const crcError = sector.fault === "data-crc" ? Status.CrcError : 0;
    this.#transfer(buffer, crcError | (sector.deleted ? Status.DeletedMark : 0));
  }

  #readAddress(): void {
    const sector = this.#findSector(() => true);
    if (!sector) {
      this.#state.status = Status.NotFound;
      return;
    }
    this.#state.sector = sector.cylinder;
    this.#transfer(idField(sector), sector.fault === "id-crc" ? Status.CrcError : 0);
  }

  #transfer(buffer: Uint8Array, outcome: number): void {
    const status = Status.Busy | Status.DataRequest;
    Object.assign(this.#state, { buffer, outcome, status, position: 0, idlePolls: 0 });
  }

  #advance(): void {
    const state = this.#state;
    const { command, buffer } = state;
    state.idlePolls = 0;
    if (++state.position < buffer.length) return;
    state.status = state.outcome;
    if (command >= Command.WriteTrack) {
      this.#floppy?.format(state.cylinder, state.side, formatTrack(buffer));
    }
    if (command >= Command.ReadAddress) return;
    const sector = this.#sectors()[state.rotation];
    if (sector && this.#writing()) {
      this.#floppy?.write(sector, buffer, (command & Option.DeletedMark) !== 0);
    }
    if (command & Option.Multiple && !(state.status & Status.CrcError)) {
      state.sector = state.sector + 1 & 0xff;
      this.#startSector();
    }
  }

  save(): Wd1772State {
    return { ...this.#state, buffer: this.#state.buffer.slice() };
  }

  restore(state: Wd1772State): void {
    this.#state = { ...state, buffer: state.buffer.slice() };
  }
}

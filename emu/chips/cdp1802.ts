/**
 * RCA CDP1802 microprocessor. Time is in machine cycles of eight clocks: an instruction takes
 * two, the long branches and skips three, and an interrupt or a DMA transfer one.
 */

import { fields, flag, list, type Part, type StateOf, whole } from "../state.ts";

export interface Cdp1802Bus {
  read(address: number): number;
  write(address: number, byte: number): void;
  /** `port` is the value of the N lines, 1 to 7. */
  input(port: number): number;
  output(port: number, byte: number): void;
  /** Whether the external flag EF1, EF2, EF3 or EF4 is active. */
  flag(line: number): boolean;
}

const STATE = fields({
  r: list(whole, 16),
  d: whole,
  df: whole,
  p: whole,
  x: whole,
  t: whole,
  ie: flag,
  q: flag,
  idle: flag,
});
type Cdp1802State = StateOf<typeof STATE>;

/** The low three bits of the opcodes 74-77, 7C-7F and F0-FF. */
const enum Operation {
  Load,
  Or,
  And,
  Xor,
  Add,
  SubtractD,
  Shift,
  SubtractMemory,
}

/** The registers start as a reset leaves them. */
export class Cdp1802 implements Part<Cdp1802State> {
  readonly schema = STATE;
  readonly r = new Uint16Array(16);
  d = 0;
  df = 0;
  /** Which register is the program counter. */
  p = 0;
  /** Which register points at operands. */
  x = 0;
  /** X and P as they were before the last interrupt. */
  t = 0;
  ie = true;
  q = false;
  /** True after IDL, until an interrupt or a DMA transfer. */
  idle = false;

  readonly #bus: Cdp1802Bus;

  constructor(bus: Cdp1802Bus) {
    this.#bus = bus;
  }

  /** Runs one instruction and returns its machine cycles. */
  step(): number {
    const { r } = this;
    const bus = this.#bus;
    const opcode = bus.read(r[this.p]++);
    const n = opcode & 15;
    switch (opcode >> 4) {
      case 0x0: // IDL, LDN
        if (n === 0) this.idle = true;
        else this.d = bus.read(r[n]);
        break;
      case 0x1: // INC
        r[n]++;
        break;
      case 0x2: // DEC
        r[n]--;
        break;
      case 0x3:
        this.#shortBranch(n);
        break;
      case 0x4: // LDA
        this.d = bus.read(r[n]++);
        break;
      case 0x5: // STR
        bus.write(r[n], this.d);
        break;
      case 0x6:
        this.#transfer(n);
        break;
      case 0x7:
        if (n & 4) this.#calculate(n, true);
        else this.#control(n);
        break;
      case 0x8: // GLO
        this.d = r[n] & 0xff;
        break;
      case 0x9: // GHI
        this.d = r[n] >> 8;
        break;
      case 0xa: // PLO
        r[n] = r[n] & 0xff00 | this.d;
        break;
      case 0xb: // PHI
        r[n] = this.d << 8 | r[n] & 0xff;
        break;
      case 0xc:
        this.#longBranchOrSkip(n);
        return 3;
      case 0xd: // SEP
        this.p = n;
        break;
      case 0xe: // SEX
        this.x = n;
        break;
      default:
        this.#calculate(n, false);
    }
    return 2;
  }

  /** The interrupt cycle. The caller checks `ie`. */
  interrupt(): void {
    this.t = this.x << 4 | this.p;
    this.x = 2;
    this.p = 1;
    this.ie = this.idle = false;
  }

  /** One DMA-OUT cycle. */
  dmaOut(): number {
    this.idle = false;
    return this.#bus.read(this.r[0]++);
  }

  /** RET and DIS. */
  resume(enableInterrupts: boolean): void {
    const xp = this.#bus.read(this.r[this.x]++);
    this.x = xp >> 4;
    this.p = xp & 15;
    this.ie = enableInterrupts;
  }

  /** Conditions 0 to 7 of the branches: always, Q, D zero, DF, and EF1 to EF4. */
  #holds(condition: number): boolean {
    if (condition === 0) return true;
    if (condition === 1) return this.q;
    if (condition === 2) return this.d === 0;
    return condition === 3 ? this.df === 1 : this.#bus.flag(condition - 3);
  }

  /** The target is in the page of the operand, which need not be the page of the opcode. */
  #shortBranch(n: number): void {
    const { r, p } = this;
    if (this.#holds(n & 7) === n < 8) r[p] = r[p] & 0xff00 | this.#bus.read(r[p]);
    else r[p]++;
  }

  #longBranchOrSkip(n: number): void {
    const { r, p } = this;
    if (n & 4) {
      // C4, which would skip if "always" failed, is NOP. CC tests IE instead.
      if (n === 0xc ? this.ie : this.#holds(n & 3) === n >= 8) r[p] += 2;
    } else if (this.#holds(n & 3) === n < 8) {
      r[p] = this.#bus.read(r[p]) << 8 | this.#bus.read(r[p] + 1 & 0xffff);
    } else r[p] += 2;
  }

  /** IRX, OUT and INP. The undefined 68 is an input that selects no device. */
  #transfer(n: number): void {
    const { r, x } = this;
    const bus = this.#bus;
    if (n === 0) r[x]++;
    else if (n < 8) bus.output(n, bus.read(r[x]++));
    else bus.write(r[x], this.d = bus.input(n & 7));
  }

  #control(n: number): void {
    const { r, x } = this;
    const bus = this.#bus;
    switch (n) {
      case 0x0: // RET
      case 0x1: // DIS
        return this.resume(n === 0);
      case 0x2: // LDXA
        this.d = bus.read(r[x]++);
        return;
      case 0x3: // STXD
        return bus.write(r[x]--, this.d);
      case 0x8: // SAV
        return bus.write(r[x], this.t);
      case 0x9: // MARK
        bus.write(r[2]--, this.t = x << 4 | this.p);
        this.x = this.p;
        return;
      default: // REQ, SEQ
        this.q = n === 0xb;
    }
  }

  /** Bit 3 of `n` selects an immediate operand, or a shift to the left. */
  #calculate(n: number, withCarry: boolean): void {
    const { d, r } = this;
    const operation: Operation = n & 7;
    if (operation === Operation.Shift) {
      const shiftedIn = withCarry ? this.df : 0;
      this.df = n & 8 ? d >> 7 : d & 1;
      this.d = n & 8 ? d << 1 & 0xff | shiftedIn : d >> 1 | shiftedIn << 7;
      return;
    }
    const operand = this.#bus.read(n & 8 ? r[this.p]++ : r[this.x]);
    if (operation === Operation.Load) this.d = operand;
    else if (operation === Operation.Or) this.d |= operand;
    else if (operation === Operation.And) this.d &= operand;
    else if (operation === Operation.Xor) this.d ^= operand;
    else {
      // Subtraction adds the complement, so DF is set when there is no borrow.
      const sum = (operation === Operation.SubtractD ? d ^ 0xff : d) +
        (operation === Operation.SubtractMemory ? operand ^ 0xff : operand) +
        (withCarry ? this.df : operation === Operation.Add ? 0 : 1);
      this.d = sum & 0xff;
      this.df = sum >> 8;
    }
  }

  save(): Cdp1802State {
    const { d, df, p, x, t, ie, q, idle } = this;
    return { r: [...this.r], d, df, p, x, t, ie, q, idle };
  }

  restore(state: Cdp1802State): void {
    this.r.set(state.r);
    this.d = state.d & 0xff;
    this.df = state.df & 1;
    this.p = state.p & 15;
    this.x = state.x & 15;
    this.t = state.t & 0xff;
    this.ie = state.ie;
    this.q = state.q;
    this.idle = state.idle;
  }
}

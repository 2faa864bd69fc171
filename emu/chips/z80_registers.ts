import { Pair, Register } from "./z80_loop.ts";

/** The Z80's register file, by name. Values wrap to the register's width. */
// deno-fmt-ignore
export class Z80Registers {
  /** Indexed by `Register`. */
  readonly registers = new Uint8Array(24);
  /** The same bytes, indexed by `Pair`. Every host that runs browsers is little-endian. */
  readonly pairs = new Uint16Array(this.registers.buffer);

  get a(): number { return this.registers[Register.A]; }
  set a(byte: number) { this.registers[Register.A] = byte; }
  get f(): number { return this.registers[Register.F]; }
  set f(byte: number) { this.registers[Register.F] = byte; }
  get b(): number { return this.registers[Register.B]; }
  set b(byte: number) { this.registers[Register.B] = byte; }
  get c(): number { return this.registers[Register.C]; }
  set c(byte: number) { this.registers[Register.C] = byte; }
  get d(): number { return this.registers[Register.D]; }
  set d(byte: number) { this.registers[Register.D] = byte; }
  get e(): number { return this.registers[Register.E]; }
  set e(byte: number) { this.registers[Register.E] = byte; }
  get h(): number { return this.registers[Register.H]; }
  set h(byte: number) { this.registers[Register.H] = byte; }
  get l(): number { return this.registers[Register.L]; }
  set l(byte: number) { this.registers[Register.L] = byte; }
  get af(): number { return this.pairs[Pair.AF]; }
  set af(word: number) { this.pairs[Pair.AF] = word; }
  get bc(): number { return this.pairs[Pair.BC]; }
  set bc(word: number) { this.pairs[Pair.BC] = word; }
  get de(): number { return this.pairs[Pair.DE]; }
  set de(word: number) { this.pairs[Pair.DE] = word; }
  get hl(): number { return this.pairs[Pair.HL]; }
  set hl(word: number) { this.pairs[Pair.HL] = word; }
  get ix(): number { return this.pairs[Pair.IX]; }
  set ix(word: number) { this.pairs[Pair.IX] = word; }
  get iy(): number { return this.pairs[Pair.IY]; }
  set iy(word: number) { this.pairs[Pair.IY] = word; }
  get sp(): number { return this.pairs[Pair.SP]; }
  set sp(word: number) { this.pairs[Pair.SP] = word; }

  /** EX AF,AF' */
  exchangeAf(): void {
    this.#exchange(Pair.AF);
  }

  exx(): void {
    for (let pair = Pair.BC; pair <= Pair.HL; pair++) this.#exchange(pair);
  }

  #exchange(pair: Pair): void {
    const { pairs } = this;
    [pairs[pair], pairs[Pair.Alternate + pair]] = [pairs[Pair.Alternate + pair], pairs[pair]];
  }
}

/** The flags in which firmware routines give their results. */
export const CARRY = 0x01;
export const ZERO = 0x40;

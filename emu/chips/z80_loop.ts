/**
 * The Z80's inner loop. Every instruction passes through the same five stages (opcode, operand,
 * read, operation, write), controlled by one word from the table in z80_decode.ts. Rare
 * instructions are left to z80_rare.ts.
 *
 * It is shaped for JavaScript compilers. The busiest state is in local variables. It calls no
 * helpers, however small: V8 does not inline a call that is seldom made, and after a real call it
 * checks every array again, which costs a third of the speed. The enums are in this file because
 * only then do they become literals, which a `switch` needs for a jump table.
 *
 * Two expressions are therefore repeated. `map[address >> 14] + (address & 0x3fff)` finds an
 * address in memory, and the one with `Field.Condition` is not zero when an instruction's condition
 * fails.
 */

import type { Z80 } from "./z80.ts";

// deno-fmt-ignore
export const enum Flag {
  C = 0x01, N = 0x02, PV = 0x04, X = 0x08, H = 0x10, Y = 0x20, Z = 0x40, S = 0x80,
  XY = X | Y, SZPV = S | Z | PV,
}

/** Places in the register file. Results that no register wants go to `None`. */
// deno-fmt-ignore
export const enum Register { C, B, E, D, L, H, F, A, IXL, IXH, IYL, IYH, None = 14 }
// deno-fmt-ignore
export const enum Pair { BC, DE, HL, AF, IX, IY, SP, Alternate = 8 }

/** Where each prefix's 256 opcodes start in the table. */
// deno-fmt-ignore
export const enum Page {
  Main = 0, DD = 0x100, FD = 0x200, CB = 0x300, ED = 0x400, IndexedCB = 0x500,
  /** In the table that watches branches, this copy of the main page carries them out. */
  Watched = 0x600,
}

// deno-fmt-ignore
export const enum Operation {
  Add, Adc, Sub, Sbc, And, Xor, Or, Cp,
  Load, LoadA, StoreA, LoadPair, LoadPairIndirect, StorePair, MovePair, Push, Pop, PushAf, PopAf,
  Inc, Dec, IncPair, DecPair, AddPair, AdcHl, SbcHl, Shift, RotateA, Bit, Res, Set, Cpl, Scf, Ccf,
  Jp, JpPair, Jr, Djnz, Call, Rst, Ret, ExAf, Exx, ExDeHl, ExSp, BlockLoad, Prefix, Nop, Rare,
  Watch,
}

/** The fields of a decoded instruction, by their lowest bit. The operation is at the bottom. */
export const enum Field {
  Target = 6,
  Source = 10,
  /** Jumps have no registers, and keep the mask of the flag that they test in their place. */
  Condition = 6,
  /** The pair that addresses memory. */
  Pointer = 14,
  /** T-states that the opcode fetch takes. */
  Fetch = 25,
}

export const enum Stage {
  FetchByte = 1 << 17,
  FetchSecond = 1 << 18,
  /** The first operand byte is added to the pointer. */
  Displaced = 1 << 19,
  ReadByte = 1 << 20,
  ReadSecond = 1 << 21,
  WriteByte = 1 << 22,
  WriteSecond = 1 << 23,
  /** `address` is the pointer's value. */
  Pointed = 1 << 29,
  /** The read happens only if the condition holds. */
  ReadIf = 1 << 24,
  /** The condition is that its flag is set, not clear. */
  WhenSet = 1 << 31,
}

/** S, Z, Y, X and parity of each byte. */
const LOGIC_FLAGS = Uint8Array.from({ length: 256 }, (_, byte): number => {
  const odd = (0x6996 >> ((byte ^ byte >> 4) & 15)) & 1;
  return byte & (Flag.S | Flag.XY) | (byte ? 0 : Flag.Z) | (odd ? 0 : Flag.PV);
});

export const logicFlags = (byte: number): number => LOGIC_FLAGS[byte];

/** H, overflow and C, given the bits that were carried into: a sum XOR its two terms. */
const CARRY_FLAGS = Uint8Array.from(
  { length: 512 },
  (_, carries): number => carries & Flag.H | (carries >> 5 ^ carries >> 6) & Flag.PV | carries >> 8,
);

export const enum Exit {
  Limit = -1,
  Trap = -2,
}

/** Runs until `limit`, a trap or a rare instruction, whose page and opcode it then returns. */
export function runCommonInstructions(cpu: Z80, table: Int32Array, limit: number): number {
  const { registers, pairs, memory, readMap, writeMap, waitStates } = cpu;
  const waitMask = waitStates.length - 1 | 0;
  const uncontendedFrom = cpu.uncontendedFrom | 0;
  let time = cpu.time | 0;
  let pc = cpu.pc | 0;
  let wz = cpu.wz | 0;
  let page = cpu.page | 0;
  let refreshes = cpu.refreshes | 0;
  let f = registers[Register.F];
  let q = cpu.q | 0;
  let exit: number = Exit.Limit;
  const trapFrom = cpu.trapFrom | 0;
  limit |= 0;
  // Touching each array here lets the compiler drop its checks inside the loop. `wz` is overwritten
  // below.
  cpu.wz = pairs[0] & memory[0] & readMap[0] & writeMap[0] & waitStates[0] & table[0];

  running: while (time < limit) {
    let place = readMap[pc >> 14] + (pc & 0x3fff) | 0;
    if (place >= trapFrom) {
      exit = Exit.Trap;
      break;
    }
    let opcode = memory[place] | page;
    let instruction = table[opcode];
    if (place < uncontendedFrom) time = time + waitStates[time & waitMask] | 0;
    time = time + (instruction >> Field.Fetch & 15) | 0;
    pc = pc + 1 & 0xffff;
    refreshes = refreshes + 1 | 0;
    page = Page.Main;
    const previousQ = q;
    q = 0;

    let address = 0;
    let value = 0;

    if (instruction & Stage.FetchByte) {
      place = readMap[pc >> 14] + (pc & 0x3fff) | 0;
      value = memory[place];
      if (place < uncontendedFrom) time = time + waitStates[time & waitMask] | 0;
      time = time + 3 | 0;
      pc = pc + 1 & 0xffff;
      if (instruction & Stage.FetchSecond) {
        place = readMap[pc >> 14] + (pc & 0x3fff) | 0;
        address = value |= memory[place] << 8;
        if (place < uncontendedFrom) time = time + waitStates[time & waitMask] | 0;
        time = time + 3 | 0;
        pc = pc + 1 & 0xffff;
      }
    } else value = registers[instruction >> Field.Source & 15];

    if (instruction & Stage.Pointed) {
      address = pairs[instruction >> Field.Pointer & 7];
      if (instruction & Stage.Displaced) {
        wz = address = address + (value << 24 >> 24) & 0xffff;
        time = time + (instruction & Stage.FetchSecond ? 2 : 5) | 0;
        value = instruction & Stage.FetchSecond
          ? value >> 8
          : registers[instruction >> Field.Source & 15];
        if ((opcode & 0xff) === 0xcb) instruction = table[opcode = Page.IndexedCB | value];
      }
    }

    if (instruction & Stage.ReadByte) {
      if (
        instruction & Stage.ReadIf &&
        (instruction >> 31 ^ f) & instruction >> Field.Condition & 0xff
      ) continue;
      place = readMap[address >> 14] + (address & 0x3fff) | 0;
      value = memory[place];
      if (place < uncontendedFrom) time = time + waitStates[time & waitMask] | 0;
      time = time + 3 | 0;
      if (instruction & Stage.ReadSecond) {
        place = readMap[address + 1 >> 14 & 3] + (address + 1 & 0x3fff) | 0;
        value |= memory[place] << 8;
        if (place < uncontendedFrom) time = time + waitStates[time & waitMask] | 0;
        time = time + 3 | 0;
      }
    }

    const target = instruction >> Field.Target & 15;
    const operation: Operation = instruction & 63;
    let idleAfterWrite = 0;

    // `continue` ends the instruction. `break` goes on to write `value` at `address`.
    switch (operation) {
      case Operation.Add:
      case Operation.Adc: {
        const a = registers[Register.A];
        const sum = a + value + (f & operation);
        q = f = LOGIC_FLAGS[sum & 0xff] & ~Flag.PV | CARRY_FLAGS[(a ^ value ^ sum) & 0x1ff];
        registers[Register.A] = sum;
        continue;
      }
      case Operation.Sub:
      case Operation.Sbc: {
        const a = registers[Register.A];
        const difference = a - value - (f & operation & Flag.C);
        q = f = LOGIC_FLAGS[difference & 0xff] & ~Flag.PV |
          CARRY_FLAGS[(a ^ value ^ difference) & 0x1ff] | Flag.N;
        registers[Register.A] = difference;
        continue;
      }
      case Operation.And:
        q = f = LOGIC_FLAGS[registers[Register.A] &= value] | Flag.H;
        continue;
      case Operation.Xor:
        q = f = LOGIC_FLAGS[registers[Register.A] ^= value];
        continue;
      case Operation.Or:
        q = f = LOGIC_FLAGS[registers[Register.A] |= value];
        continue;
      case Operation.Cp: {
        const a = registers[Register.A];
        q = f = LOGIC_FLAGS[a - value & 0xff] & (Flag.S | Flag.Z) |
          CARRY_FLAGS[(a ^ value ^ a - value) & 0x1ff] |
          value & Flag.XY | Flag.N;
        continue;
      }

      case Operation.Load:
        registers[target] = value;
        if (instruction & Stage.WriteByte) break;
        continue;
      case Operation.LoadA:
        registers[Register.A] = value;
        wz = address + 1 & 0xffff;
        continue;
      case Operation.StoreA:
        value = registers[Register.A];
        wz = value << 8 | address + 1 & 0xff;
        break;
      case Operation.LoadPair:
        pairs[target] = value;
        continue;
      case Operation.LoadPairIndirect:
        pairs[target] = value;
        wz = address + 1 & 0xffff;
        continue;
      case Operation.StorePair:
        value = pairs[target];
        wz = address + 1 & 0xffff;
        break;
      case Operation.MovePair:
        pairs[target] = address;
        continue;
      case Operation.Push:
        value = pairs[target];
        pairs[Pair.SP] = address = address - 2 & 0xffff;
        break;
      case Operation.PushAf:
        value = registers[Register.A] << 8 | f;
        pairs[Pair.SP] = address = address - 2 & 0xffff;
        break;
      case Operation.Pop:
        pairs[target] = value;
        pairs[Pair.SP] = address + 2;
        continue;
      case Operation.PopAf:
        registers[Register.A] = value >> 8;
        f = value & 0xff;
        pairs[Pair.SP] = address + 2;
        continue;

      case Operation.Inc:
      case Operation.Dec: {
        const subtracts = opcode & 1;
        const result = value + 1 - 2 * subtracts;
        q = f = LOGIC_FLAGS[result & 0xff] & ~Flag.PV |
          CARRY_FLAGS[(value ^ result) & 0x1ff] & ~Flag.C | f & Flag.C |
          subtracts << 1;
        registers[target] = value = result;
        if (!(instruction & Stage.WriteByte)) continue;
        time = time + 1 | 0;
        break;
      }
      case Operation.IncPair:
        pairs[target] = address + 1;
        continue;
      case Operation.DecPair:
        pairs[target] = address - 1;
        continue;
      case Operation.AddPair: {
        const left = pairs[target];
        const sum = left + address;
        q = f = f & Flag.SZPV | sum >> 8 & Flag.XY | (left ^ address ^ sum) >> 8 & Flag.H |
          sum >> 16;
        pairs[target] = sum;
        wz = left + 1 & 0xffff;
        continue;
      }
      case Operation.AdcHl:
      case Operation.SbcHl: {
        const hl = pairs[Pair.HL];
        const adds = operation === Operation.AdcHl;
        const result = adds ? hl + address + (f & Flag.C) : hl - address - (f & Flag.C);
        q = f = LOGIC_FLAGS[result >> 8 & 0xff] & (result & 0xff ? Flag.S | Flag.XY : ~Flag.PV) |
          CARRY_FLAGS[(hl ^ address ^ result) >> 8 & 0x1ff] |
          (adds ? 0 : Flag.N);
        pairs[Pair.HL] = result;
        wz = hl + 1 & 0xffff;
        continue;
      }

      case Operation.Shift:
      case Operation.RotateA: {
        // RLC, RRC, RL, RR, SLA, SRA, SLL and SRL differ in the bit that enters.
        const carry = opcode & 8 ? value & 1 : value >> 7;
        const entering = (carry * 3 | (f & 1) * 12 | value >> 2 & 32 | 64) >> (opcode >> 3 & 7) & 1;
        value = opcode & 8 ? value >> 1 | entering << 7 : value << 1 & 0xff | entering;
        registers[target] = value;
        q = f = carry |
          (operation === Operation.Shift ? LOGIC_FLAGS[value] : f & Flag.SZPV | value & Flag.XY);
        if (!(instruction & Stage.WriteByte)) continue;
        time = time + 1 | 0;
        break;
      }
      case Operation.Bit:
        f = f & Flag.C | Flag.H | LOGIC_FLAGS[value & 1 << (opcode >> 3 & 7)] & Flag.SZPV;
        // The only place where the internal address register shows.
        q = f |= (instruction & Stage.ReadByte ? wz >> 8 : value) & Flag.XY;
        if (instruction & Stage.ReadByte) time = time + 1 | 0;
        continue;
      case Operation.Res:
      case Operation.Set: {
        const bit = 1 << (opcode >> 3 & 7);
        registers[target] = value = operation === Operation.Set ? value | bit : value & ~bit;
        if (!(instruction & Stage.WriteByte)) continue;
        time = time + 1 | 0;
        break;
      }
      case Operation.Cpl:
        registers[Register.A] = ~value;
        q = f = f & (Flag.SZPV | Flag.C) | ~value & Flag.XY | Flag.H | Flag.N;
        continue;
      case Operation.Scf:
      case Operation.Ccf:
        q = f = f & Flag.SZPV | (previousQ ^ f | value) & Flag.XY |
          (operation === Operation.Ccf && f & Flag.C ? Flag.H : Flag.C);
        continue;

      case Operation.Jp:
        wz = value;
        if (!((instruction >> 31 ^ f) & instruction >> Field.Condition & 0xff)) pc = value;
        continue;
      case Operation.JpPair:
        pc = address;
        continue;
      case Operation.Jr:
        if ((instruction >> 31 ^ f) & instruction >> Field.Condition & 0xff) continue;
        wz = pc = pc + (value << 24 >> 24) & 0xffff;
        time = time + 5 | 0;
        continue;
      case Operation.Djnz:
        if (--registers[Register.B] === 0) continue;
        wz = pc = pc + (value << 24 >> 24) & 0xffff;
        time = time + 5 | 0;
        continue;
      case Operation.Call:
      case Operation.Rst:
        wz = operation === Operation.Call ? value : opcode & 0x38;
        if ((instruction >> 31 ^ f) & instruction >> Field.Condition & 0xff) continue;
        if (operation === Operation.Rst && wz === cpu.trapRestart) {
          exit = Exit.Trap;
          limit = 0;
        }
        time = time + 1 | 0;
        value = pc;
        pc = wz;
        pairs[Pair.SP] = address = pairs[Pair.SP] - 2 & 0xffff;
        break;
      case Operation.Ret:
        wz = pc = value;
        pairs[Pair.SP] = address + 2;
        continue;

      case Operation.ExAf: {
        const af = pairs[Pair.Alternate + Pair.AF];
        pairs[Pair.Alternate + Pair.AF] = value << 8 | f;
        registers[Register.A] = af >> 8;
        f = af & 0xff;
        continue;
      }
      case Operation.Exx:
        for (let pair = Pair.BC; pair <= Pair.HL; pair++) {
          value = pairs[pair];
          pairs[pair] = pairs[Pair.Alternate + pair];
          pairs[Pair.Alternate + pair] = value;
        }
        continue;
      case Operation.ExDeHl:
        pairs[Pair.HL] = pairs[Pair.DE];
        pairs[Pair.DE] = address;
        continue;
      case Operation.ExSp:
        wz = value;
        value = pairs[target];
        pairs[target] = wz;
        time = time + 1 | 0;
        idleAfterWrite = 2;
        break;

      case Operation.BlockLoad: {
        const step = 1 - (opcode >> 2 & 2);
        const remaining = pairs[Pair.BC] - 1 & 0xffff;
        const sum = value + registers[Register.A];
        pairs[Pair.BC] = remaining;
        pairs[Pair.HL] = address + step;
        address = pairs[Pair.DE];
        pairs[Pair.DE] = address + step;
        f = f & (Flag.S | Flag.Z | Flag.C) | (remaining ? Flag.PV : 0);
        const repeats = remaining !== 0 && (opcode & 0x10) !== 0;
        if (repeats) {
          pc = pc - 2 & 0xffff;
          wz = pc + 1 & 0xffff;
        }
        q = f |= repeats ? pc >> 8 & Flag.XY : sum & Flag.X | sum << 4 & Flag.Y;
        idleAfterWrite = repeats ? 7 : 2;
        break;
      }
      case Operation.Prefix:
        page = target << 8;
        q = previousQ;
        // Finish the instruction, unless memory is nothing but prefixes.
        if (time >= limit && (opcode < 0x100 || page >= Page.CB)) limit = time + 1 | 0;
        continue;
      case Operation.Watch:
        // This takes no time: the opcode is fetched again, from the page that carries it out.
        if (place < cpu.watchedBytes) {
          const holds = ((instruction >> 31 ^ f) & instruction >> Field.Condition & 0xff) === 0;
          if (instruction & Stage.Pointed) cpu.path!.visit(place ^ address << 4);
          else if (cpu.path!.branch(place, holds) !== holds) {
            f ^= instruction >> Field.Condition & 0xff;
          }
        }
        pc = pc - 1 & 0xffff;
        refreshes = refreshes - 1 | 0;
        page = Page.Watched;
        if (time >= limit) limit = time + 1 | 0;
        continue;
      case Operation.Nop:
        continue;
      case Operation.Rare:
        exit = opcode;
        break running;
    }

    place = writeMap[address >> 14] + (address & 0x3fff) | 0;
    memory[place] = value;
    if (place < uncontendedFrom) time = time + waitStates[time & waitMask] | 0;
    if (instruction & Stage.WriteSecond) {
      place = writeMap[address + 1 >> 14 & 3] + (address + 1 & 0x3fff) | 0;
      memory[place] = value >> 8;
      time = time + 3 | 0;
      if (place < uncontendedFrom) time = time + waitStates[time & waitMask] | 0;
    }
    time = time + 3 + idleAfterWrite | 0;
  }

  cpu.time = time;
  cpu.pc = pc;
  cpu.wz = wz;
  cpu.page = page;
  cpu.refreshes = refreshes & 0x7f;
  cpu.q = q;
  registers[Register.F] = f;
  return exit;
}

/** The instructions that are seldom run or that touch the world outside: I/O and interrupts. */

import { Flag, logicFlags, Page, Register } from "./z80_loop.ts";
import type { Z80 } from "./z80.ts";

/** Finishes an instruction whose opcode has been fetched. */
export function runRareInstruction(cpu: Z80, opcode: number): void {
  if (opcode >= Page.ED) return opcode & 0x80 ? runBlock(cpu, opcode) : runExtended(cpu, opcode);
  switch (opcode & 0xff) {
    case 0x27:
      return adjustDecimal(cpu);
    case 0x76: // HALT
      cpu.halted = true;
      return;
    case 0xd3: { // OUT (n),A
      const port = cpu.a << 8 | fetch(cpu);
      cpu.wz = port & 0xff00 | port + 1 & 0xff;
      return cpu.output(port, cpu.a);
    }
    case 0xdb: { // IN A,(n)
      const port = cpu.a << 8 | fetch(cpu);
      cpu.wz = port + 1 & 0xffff;
      cpu.a = cpu.input(port);
      return;
    }
    default: // DI, EI
      cpu.afterEi = cpu.iff1 = cpu.iff2 = (opcode & 8) !== 0;
  }
}

function fetch(cpu: Z80): number {
  const byte = cpu.read(cpu.pc);
  cpu.pc = cpu.pc + 1 & 0xffff;
  return byte;
}

function setFlags(cpu: Z80, flags: number): void {
  cpu.q = cpu.f = flags;
}

function adjustDecimal(cpu: Z80): void {
  const { a, f } = cpu;
  const carry = f & Flag.C || a > 0x99 ? Flag.C : 0;
  const correction = (carry ? 0x60 : 0) | (f & Flag.H || (a & 15) > 9 ? 6 : 0);
  cpu.a = f & Flag.N ? a - correction : a + correction;
  setFlags(cpu, logicFlags(cpu.a) | (a ^ cpu.a) & Flag.H | f & Flag.N | carry);
}

/** ED 40 to ED 7F. */
function runExtended(cpu: Z80, opcode: number): void {
  const y = opcode >> 3 & 7;
  const register = y < 6 ? y ^ 1 : y === 7 ? Register.A : Register.None;
  const { a, bc } = cpu;
  switch (opcode & 7) {
    case 0: // IN r,(C)
      cpu.wz = bc + 1 & 0xffff;
      return setFlags(cpu, logicFlags(cpu.registers[register] = cpu.input(bc)) | cpu.f & Flag.C);
    case 1: // OUT (C),r. With no register, an NMOS part sends zero.
      cpu.wz = bc + 1 & 0xffff;
      return cpu.output(bc, register === Register.None ? 0 : cpu.registers[register]);
    case 4: // NEG
      cpu.a = -a;
      return setFlags(
        cpu,
        logicFlags(cpu.a) & ~Flag.PV | (a ^ cpu.a) & Flag.H | Flag.N |
          (a === 0x80 ? Flag.PV : 0) | (a ? Flag.C : 0),
      );
    case 5: // RETN, RETI
      cpu.iff1 = cpu.iff2;
      cpu.wz = cpu.pc = cpu.pop();
      return;
    case 6:
      cpu.im = Math.max(0, (y & 3) - 1);
      return;
    default:
      if (y < 4) moveSpecialRegister(cpu, y);
      else if (y < 6) rotateDigit(cpu, y === 5);
  }
}

/** LD I,A; LD R,A; LD A,I; LD A,R. */
function moveSpecialRegister(cpu: Z80, which: number): void {
  cpu.time++;
  if (which === 0) cpu.i = cpu.a;
  else if (which === 1) cpu.r = cpu.a;
  else {
    cpu.a = which === 2 ? cpu.i : cpu.r;
    setFlags(cpu, logicFlags(cpu.a) & ~Flag.PV | (cpu.iff2 ? Flag.PV : 0) | cpu.f & Flag.C);
    cpu.afterReadingIff2 = true;
  }
}

/** RLD or RRD. */
function rotateDigit(cpu: Z80, left: boolean): void {
  const { a, hl } = cpu;
  const byte = cpu.read(hl);
  cpu.time += 4;
  cpu.write(hl, left ? byte << 4 | a & 15 : a << 4 | byte >> 4);
  cpu.a = a & 0xf0 | (left ? byte >> 4 : byte & 15);
  cpu.wz = hl + 1 & 0xffff;
  setFlags(cpu, logicFlags(cpu.a) | cpu.f & Flag.C);
}

/** CPI, INI and OUTI, with their falling and repeating forms. */
function runBlock(cpu: Z80, opcode: number): void {
  const step = opcode & 8 ? -1 : 1;
  const mayRepeat = (opcode & 0x10) !== 0;
  const repeats = opcode & 2
    ? transferStep(cpu, step, mayRepeat, (opcode & 1) === 1)
    : compareStep(cpu, step, mayRepeat);
  cpu.hl += step;
  if (!repeats) return;
  cpu.time += 5;
  cpu.pc = cpu.pc - 2 & 0xffff;
  cpu.wz = cpu.pc + 1 & 0xffff;
  setFlags(cpu, cpu.f & ~Flag.XY | cpu.pc >> 8 & Flag.XY);
}

function compareStep(cpu: Z80, step: number, mayRepeat: boolean): boolean {
  const byte = cpu.read(cpu.hl);
  const difference = cpu.a - byte & 0xff;
  const halfCarry = (cpu.a ^ byte ^ difference) & Flag.H;
  const adjusted = difference - (halfCarry >> 4);
  cpu.time += 5;
  cpu.bc--;
  cpu.wz = cpu.wz + step & 0xffff;
  setFlags(
    cpu,
    logicFlags(difference) & (Flag.S | Flag.Z) | halfCarry | adjusted & Flag.X |
      adjusted << 4 & Flag.Y | (cpu.bc ? Flag.PV : 0) | Flag.N | cpu.f & Flag.C,
  );
  return mayRepeat && cpu.bc !== 0 && difference !== 0;
}

function transferStep(cpu: Z80, step: number, mayRepeat: boolean, outward: boolean): boolean {
  cpu.time++;
  // B is already decremented when it addresses an output, but not an input.
  if (outward) cpu.b--;
  const port = cpu.bc;
  const byte = outward ? cpu.read(cpu.hl) : cpu.input(port);
  if (outward) cpu.output(port, byte);
  else {
    cpu.write(cpu.hl, byte);
    cpu.b--;
  }
  cpu.wz = port + step & 0xffff;

  const { b } = cpu;
  const repeats = mayRepeat && b !== 0;
  const sum = byte + ((outward ? cpu.l : cpu.c) + step & 0xff);
  const carry = sum >> 8;
  let halfCarry = carry << 4;
  let paritySource = sum & 7 ^ b;
  if (repeats) {
    // The five extra T-states pass B through the ALU once more.
    const adjusted = byte & 0x80 ? b - carry : b + carry;
    halfCarry = (adjusted ^ b) & Flag.H;
    paritySource ^= adjusted & 7;
  }
  setFlags(
    cpu,
    logicFlags(b) & ~Flag.PV | logicFlags(paritySource) & Flag.PV | halfCarry | carry |
      byte >> 6 & Flag.N,
  );
  return repeats;
}

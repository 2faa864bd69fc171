/**
 * Builds the table that has, for each opcode, a control word that tells z80_loop.ts which stages to
 * run.
 */

import { Field, Flag, Operation, Page, Pair, Register, Stage } from "./z80_loop.ts";

const FETCH_WORD = Stage.FetchByte | Stage.FetchSecond;
const READ_WORD = Stage.ReadByte | Stage.ReadSecond;
const WRITE_WORD = Stage.WriteByte | Stage.WriteSecond;
const MODIFY = Stage.ReadByte | Stage.WriteByte;

/** The register number by which an opcode means (HL). */
const MEMORY = 6;

const target = (place: number): number => place << Field.Target;
const source = (register: number): number => register << Field.Source;
const pointer = (pair: Pair): number => pair << Field.Pointer | Stage.Pointed;
/** T-states that an opcode fetch takes beyond the usual. */
const idle = (tStates: number): number => tStates << Field.Fetch;
const prefix = (page: Page): number => Operation.Prefix | target(page >> 8);

const STACK = pointer(Pair.SP);
const ACCUMULATOR = source(Register.A) | target(Register.A);

/** NZ, Z, NC, C, PO, PE, P or M. */
function condition(code: number): number {
  return [Flag.Z, Flag.C, Flag.PV, Flag.S][code >> 1] << Field.Condition |
    (code & 1 ? Stage.WhenSet : 0);
}

/** B, C, D, E, H, L, (HL) or A, with the halves of `hl` standing in for H and L. */
function register(code: number, hl: Pair): number {
  if (code >= MEMORY) return code === MEMORY ? Register.None : Register.A;
  return (code < 4 ? code : 2 * hl + code - 4) ^ 1;
}

/** The stages that reach (HL) or (IX+d), if `code` means memory. */
function access(code: number, hl: Pair, stages: number): number {
  if (code !== MEMORY) return 0;
  return stages | pointer(hl) | (hl === Pair.HL ? 0 : Stage.FetchByte | Stage.Displaced);
}

/** An opcode is xxyyyzzz in bits. `hl` is HL, or IX or IY after their prefix. */
function decodeMain(x: number, y: number, z: number, hl: Pair): number {
  if (x === 0) return decodeLowQuarter(y, z, hl);
  if (x === 3) return decodeHighQuarter(y, z, hl);
  if (x === 2) return Operation.Add + y | source(register(z, hl)) | access(z, hl, Stage.ReadByte);
  if (y === MEMORY && z === MEMORY) return Operation.Rare;
  const halves = y === MEMORY || z === MEMORY ? Pair.HL : hl;
  return Operation.Load | target(register(y, halves)) | source(register(z, halves)) |
    access(y, hl, Stage.WriteByte) | access(z, hl, Stage.ReadByte);
}

function decodeLowQuarter(y: number, z: number, hl: Pair): number {
  const pair = [Pair.BC, Pair.DE, hl, Pair.SP][y >> 1];
  const odd = y & 1;
  const operand = register(y, hl);
  switch (z) {
    case 0:
      return [
        Operation.Nop,
        Operation.ExAf | ACCUMULATOR,
        Operation.Djnz | Stage.FetchByte | idle(1),
        Operation.Jr | Stage.FetchByte,
      ][y] ?? Operation.Jr | Stage.FetchByte | condition(y - 4);
    case 1:
      return odd
        ? Operation.AddPair | target(hl) | pointer(pair) | idle(7)
        : Operation.LoadPair | target(pair) | FETCH_WORD;
    case 2:
      if (pair === hl) return transferPair(hl, odd);
      return (odd ? Operation.LoadA | Stage.ReadByte : Operation.StoreA) |
        (pair === Pair.SP ? FETCH_WORD : pointer(pair));
    case 3:
      return Operation.IncPair + odd | target(pair) | pointer(pair) | idle(2);
    case 4:
    case 5:
      return Operation.Inc + (z & 1) | target(operand) | source(operand) | access(y, hl, MODIFY);
    case 6: {
      const store = access(y, hl, Stage.WriteByte);
      return Operation.Load | target(operand) | store |
        (store & Stage.Displaced ? FETCH_WORD : Stage.FetchByte);
    }
    default:
      return ACCUMULATOR |
        ([Operation.Rare, Operation.Cpl, Operation.Scf, Operation.Ccf][y - 4] ?? Operation.RotateA);
  }
}

function decodeHighQuarter(y: number, z: number, hl: Pair): number {
  const pair = [Pair.BC, Pair.DE, hl, Pair.AF][y >> 1];
  const call = Operation.Call | FETCH_WORD | WRITE_WORD;
  switch (z) {
    case 0:
      return Operation.Ret | STACK | READ_WORD | Stage.ReadIf | condition(y) | idle(1);
    case 1:
      if (y & 1) {
        return [
          Operation.Ret | STACK | READ_WORD,
          Operation.Exx,
          Operation.JpPair | pointer(hl),
          Operation.MovePair | target(Pair.SP) | pointer(hl) | idle(2),
        ][y >> 1];
      }
      return (y === 6 ? Operation.PopAf : Operation.Pop) | target(pair) | STACK | READ_WORD;
    case 2:
      return Operation.Jp | FETCH_WORD | condition(y);
    case 3:
      return [
        Operation.Jp | FETCH_WORD,
        hl === Pair.HL ? prefix(Page.CB) : access(MEMORY, hl, FETCH_WORD),
        Operation.Rare,
        Operation.Rare,
        Operation.ExSp | target(hl) | STACK | READ_WORD | WRITE_WORD,
        Operation.ExDeHl | pointer(Pair.HL),
      ][y] ?? Operation.Rare;
    case 4:
      return call | condition(y);
    case 5:
      if (y & 1) return [call, prefix(Page.DD), prefix(Page.ED), prefix(Page.FD)][y >> 1];
      return (y === 6 ? Operation.PushAf : Operation.Push) | target(pair) | STACK | WRITE_WORD |
        idle(1);
    case 6:
      return Operation.Add + y | Stage.FetchByte;
    default:
      return Operation.Rst | WRITE_WORD;
  }
}

/** LD (nn),rr or LD rr,(nn). */
function transferPair(pair: Pair, loads: number): number {
  return target(pair) | FETCH_WORD |
    (loads ? Operation.LoadPairIndirect | READ_WORD : Operation.StorePair | WRITE_WORD);
}

/** The indexed forms always work on memory, and copy their result to the register too. */
function decodeBits(x: number, z: number, indexed: boolean): number {
  const operand = register(z, Pair.HL);
  return [Operation.Shift, Operation.Bit, Operation.Res, Operation.Set][x] |
    target(operand) | source(operand) | access(indexed ? MEMORY : z, Pair.HL, MODIFY);
}

function decodeExtended(x: number, y: number, z: number): number {
  const pair = [Pair.BC, Pair.DE, Pair.HL, Pair.SP][y >> 1];
  if (x === 2 && y >= 4 && z < 4) {
    return z ? Operation.Rare : Operation.BlockLoad | pointer(Pair.HL) | Stage.ReadByte;
  }
  if (x !== 1) return Operation.Nop;
  if (z === 2) return (y & 1 ? Operation.AdcHl : Operation.SbcHl) | pointer(pair) | idle(7);
  return z === 3 ? transferPair(pair, y & 1) : Operation.Rare;
}

function decode(entry: number): number {
  const page = entry & ~0xff;
  const x = entry >> 6 & 3;
  const y = entry >> 3 & 7;
  const z = entry & 7;
  if (page === Page.ED) return decodeExtended(x, y, z);
  if (page >= Page.CB) return decodeBits(x, z, page === Page.IndexedCB);
  return decodeMain(x, y, z, [Pair.HL, Pair.IX, Pair.IY][page >> 8]);
}

export const INSTRUCTIONS = Int32Array.from(
  { length: Page.IndexedCB + 0x100 },
  (_, entry): number => decode(entry) + (4 << Field.Fetch),
);

let watching: Int32Array | undefined;

/**
 * Returns a table in which each branch first reports to the path listener. Ordinary play uses the
 * plain table, and so pays nothing for this.
 */
export function watchingInstructions(): Int32Array {
  if (watching) return watching;
  const main = INSTRUCTIONS.subarray(0, Page.DD);
  watching = Int32Array.from([...INSTRUCTIONS, ...main]);
  for (const [opcode, instruction] of main.entries()) {
    const operation = instruction & 63;
    const test = instruction & (0xff << Field.Condition | Stage.WhenSet);
    const isConditional = operation >= Operation.Jp && operation <= Operation.Ret && test !== 0;
    if (operation === Operation.JpPair) watching[opcode] = Operation.Watch | pointer(Pair.HL);
    else if (isConditional) watching[opcode] = Operation.Watch | test;
  }
  return watching;
}

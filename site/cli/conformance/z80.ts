/** Runs the SingleStepTests and Fuse cases for the Z80. */

import { Buffer } from "node:buffer";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Z80 } from "../../../emu/chips/z80.ts";
import { Flag, Pair } from "../../../emu/chips/z80_loop.ts";

export interface Z80Outcome {
  id: string;
  failure?: string;
}

type Values = Record<string, number>;
type PortAccess = [port: number, byte: number, direction: "r" | "w"];
type StepState = Values & { ram: [address: number, byte: number][] };

interface StepCase {
  name: string;
  initial: StepState;
  final: StepState;
  ports?: PortAccess[];
  cycles: number;
}

/** `dir` holds single-step.jsonl.gz, a `fuse` folder with tests.in and tests.expected, or both. */
export function* runZ80Cases(dir: string): Iterable<Z80Outcome> {
  const singleStep = join(dir, "single-step.jsonl.gz");
  if (existsSync(singleStep)) {
    const memory = new Uint8Array(0x10000);
    for (const line of gunzipSync(readFileSync(singleStep)).toString().split("\n")) {
      if (!line.trim()) continue;
      const stepCase: StepCase = JSON.parse(line);
      yield { id: `z80/single-step/${stepCase.name}`, failure: runStepCase(stepCase, memory) };
    }
  }
  if (existsSync(join(dir, "fuse", "tests.in"))) {
    const expectations = new Map(readBlocks(dir, "tests.expected").map((rows) => [rows[0], rows]));
    for (const rows of readBlocks(dir, "tests.in")) {
      const expected = expectations.get(rows[0]);
      const failure = expected ? runFuseCase(rows, expected) : "no expected result";
      yield { id: `z80/fuse/${rows[0]}`, failure };
    }
  }
}

/** A Z80 on flat memory that logs its port accesses. */
function testBench(memory: Uint8Array, answer: (port: number) => number): [Z80, PortAccess[]] {
  const accesses: PortAccess[] = [];
  const cpu = new Z80({
    memory,
    input(port: number): number {
      accesses.push([port, answer(port), "r"]);
      return answer(port);
    },
    output: (port: number, byte: number): void => void accesses.push([port, byte, "w"]),
    acknowledgeInterrupt: (): number => 0xff,
  });
  return [cpu, accesses];
}

// deno-fmt-ignore
const NUMBERS = [
  "a", "f", "b", "c", "d", "e", "h", "l", "af", "bc", "de", "hl", "ix", "iy", "sp", "pc", "i", "r",
  "im", "wz", "q", "time",
] as const;
const SWITCHES = [
  ["iff1", "iff1"],
  ["iff2", "iff2"],
  ["halted", "halted"],
  ["ei", "afterEi"],
  ["p", "afterReadingIff2"],
] as const;
const ALTERNATES = Object.entries({ af_: Pair.AF, bc_: Pair.BC, de_: Pair.DE, hl_: Pair.HL });

function setValues(cpu: Z80, values: Values): void {
  for (const name of NUMBERS) if (name in values) cpu[name] = values[name];
  for (const [name, field] of SWITCHES) cpu[field] = values[name] === 1;
  for (const [name, pair] of ALTERNATES) cpu.pairs[Pair.Alternate + pair] = values[name];
}

function valuesOf(cpu: Z80): Values {
  return Object.fromEntries([
    ...NUMBERS.map((name) => [name, cpu[name]]),
    ...SWITCHES.map(([name, field]) => [name, Number(cpu[field])]),
    ...ALTERNATES.map(([name, pair]) => [name, cpu.pairs[Pair.Alternate + pair]]),
  ]);
}

interface Result {
  values: Values;
  memory: Uint8Array;
  ports: PortAccess[];
}

function describeDifferences(actual: Result, expected: Result): string | undefined {
  const differences = Object.entries(expected.values)
    .filter(([name, value]) => actual.values[name] !== value)
    .map(([name, value]) => `${name} is ${actual.values[name]}, not ${value}`);
  if (Buffer.compare(actual.memory, expected.memory) !== 0) {
    const at = actual.memory.findIndex((byte, address) => byte !== expected.memory[address]);
    differences.push(`byte ${at} is ${actual.memory[at]}, not ${expected.memory[at]}`);
  }
  const [ports, expectedPorts] = [actual, expected].map((result) => JSON.stringify(result.ports));
  if (ports !== expectedPorts) differences.push(`ports are ${ports}, not ${expectedPorts}`);
  return differences.join("; ") || undefined;
}

function runStepCase(stepCase: StepCase, memory: Uint8Array): string | undefined {
  const { initial, final: { ram, ...values }, ports = [], cycles } = stepCase;
  memory.fill(0);
  for (const [address, byte] of initial.ram) memory[address] = byte;
  const expectedMemory = memory.slice();
  for (const [address, byte] of ram) expectedMemory[address] = byte;

  const [cpu, accesses] = testBench(memory, () => ports[0]?.[1] ?? 0xff);
  setValues(cpu, initial);
  cpu.run(1);
  return describeDifferences(
    { values: valuesOf(cpu), memory, ports: accesses },
    { values: { ...values, time: cycles }, memory: expectedMemory, ports },
  );
}

function readBlocks(dir: string, file: string): string[][] {
  return readFileSync(join(dir, "fuse", file), "utf8").trim().split(/(?:\r?\n){2,}/)
    .map((block) => block.split(/\r?\n/));
}

// deno-fmt-ignore
const FUSE_COLUMNS = [
  "af", "bc", "de", "hl", "af_", "bc_", "de_", "hl_", "ix", "iy", "sp", "pc",
  "i", "r", "iff1", "iff2", "im", "halted", "time",
];
const FUSE_FILLING = Uint8Array.from(
  { length: 0x10000 },
  (_, address) => [0xde, 0xad, 0xbe, 0xef][address & 3],
);

const columnsOf = (row: string): string[] => row.trim().split(/\s+/);
const hex = (digits: string): number => parseInt(digits, 16);

/** Reads the two register rows, and lays the memory rows after them over `background`. */
function parseFuseState(rows: string[], background: Uint8Array): [Values, Uint8Array] {
  const columns = columnsOf(`${rows[0]} ${rows[1]}`);
  const values = Object.fromEntries(
    FUSE_COLUMNS.map((name, at) => [name, parseInt(columns[at], name === "time" ? 10 : 16)]),
  );
  const memory = background.slice();
  for (const row of rows.slice(2)) {
    const [address, ...bytes] = columnsOf(row).slice(0, -1).map(hex);
    bytes.forEach((byte, offset) => memory[address + offset & 0xffff] = byte);
  }
  return [values, memory];
}

function runFuseCase(given: string[], expectedRows: string[]): string | undefined {
  const isEvent = (row: string): boolean => /^\s*\d+ [MP][RWC] /.test(row);
  const [initial, memory] = parseFuseState(given.slice(1), FUSE_FILLING);
  const results = expectedRows.slice(1).filter((row) => !isEvent(row));
  const [values, expectedMemory] = parseFuseState(results, memory);
  const ports = expectedRows.filter(isEvent).map(columnsOf)
    .filter(([, type]) => type === "PR" || type === "PW")
    .map(([, type, port, byte]): PortAccess => [hex(port), hex(byte), type === "PR" ? "r" : "w"]);
  const testsBitAtHl = memory[initial.pc] === 0xcb && (memory[initial.pc + 1] & 0xc7) === 0x46;

  const [cpu, accesses] = testBench(memory, (port) => port >> 8);
  // This Fuse set predates Q and MEMPTR, and leaves PC on a HALT.
  setValues(cpu, { ...initial, time: 0, q: initial.af & 0xff });
  cpu.run(initial.time);
  if (cpu.halted) cpu.pc = cpu.pc - 1 & 0xffff;
  if (testsBitAtHl) cpu.f = cpu.f & ~Flag.XY | values.af & Flag.XY;
  return describeDifferences(
    { values: valuesOf(cpu), memory, ports: accesses },
    { values, memory: expectedMemory, ports },
  );
}

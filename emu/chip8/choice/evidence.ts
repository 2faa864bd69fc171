/** Looks in a program's code for evidence of which interpreter its author used. */

import { type Quirks, VIP_QUIRKS } from "../options.ts";
import { type Flow, isLoad, isShift, isStore, setsI, variablesOf, wastedWrites } from "./flow.ts";

/** The quirks that break a program if they are wrong, and that can be detected from its code. */
export const DETECTABLE_QUIRKS = ["shift", "keepI", "jump"] as const satisfies (keyof Quirks)[];
export type DetectableQuirk = typeof DETECTABLE_QUIRKS[number];

/**
 * Evidence is positive for a quirk, negative against it, and undefined if no instruction depends on
 * it. One point is a hint, and two make it fairly sure.
 */
export type Evidence = number | undefined;

export function evidenceIn(flow: Flow): Record<DetectableQuirk, Evidence> {
  return { shift: aboutShift(flow), keepI: aboutKeepI(flow), jump: aboutJump(flow) };
}

const xOf = (opcode: number): number => opcode >> 8 & 15;
const yOf = (opcode: number): number => opcode >> 4 & 15;

function writesSavedBy(quirk: DetectableQuirk, flow: Flow): number {
  return wastedWrites(flow, VIP_QUIRKS) - wastedWrites(flow, { ...VIP_QUIRKS, [quirk]: true });
}

function aboutShift(flow: Flow): Evidence {
  const shifts = [...flow.instructions.values()].filter(isShift);
  const ambiguous = shifts.filter((opcode) => xOf(opcode) !== yOf(opcode));
  if (ambiguous.length === 0) return undefined;
  // The calculator's assemblers had no second operand, and left Y at 0.
  const targets = new Set(ambiguous.map(xOf)).size;
  const spelling = shifts.every((opcode) => yOf(opcode) === 0) ? Math.min(targets, 2) : -1;
  return 2 * writesSavedBy("shift", flow) + spelling;
}

/**
 * The evidence starts against this quirk, which was an interpreter's bug that few programs rely on.
 */
function aboutJump(flow: Flow): Evidence {
  const opcodes = [...flow.instructions.values()];
  if (!opcodes.some((opcode) => opcode >> 12 === 0xb && xOf(opcode) > 0)) return undefined;
  return 3 * Math.sign(writesSavedBy("jump", flow)) - 2;
}

/**
 * Weighs the instruction that next uses I after each load or store, where I is not set in between.
 */
function aboutKeepI(flow: Flow): Evidence {
  const weights = [...flow.instructions].flatMap(([address, first]) => {
    const uses = isLoad(first) || isStore(first) ? nextUsesOfI(flow, address) : [];
    const each = uses.map((use) => weigh(first, use));
    return each.length > 0 ? Math.max(0, ...each) + Math.min(0, ...each) : [];
  });
  return weights.length > 0 ? weights.reduce((sum, weight) => sum + weight) : undefined;
}

interface Use {
  opcode: number;
  /** Whether any of the variables that were loaded or stored has changed on the way. */
  isChanged: boolean;
}

function weigh(first: number, { opcode, isChanged }: Use): number {
  if (!isLoad(opcode) && !isStore(opcode)) return 0;
  // Repeating the transfer would be pointless unless the first one had moved I.
  if (!isChanged || isLoad(first) && isLoad(opcode)) return -2;
  // Loading variables, changing them and storing them back works only if the load left I alone.
  return isLoad(first) && xOf(opcode) <= xOf(first) ? 3 : 0;
}

function nextUsesOfI({ instructions, next }: Flow, from: number): Use[] {
  const moved = (2 << xOf(instructions.get(from)!)) - 1;
  const uses: Use[] = [];
  // Each place is an address, doubled, plus one if the variables have changed.
  const reached = new Set(next.get(from)?.map((address) => 2 * address));
  for (const place of reached) {
    const opcode = instructions.get(place >> 1);
    if (opcode === undefined || setsI(opcode)) continue;
    const usesI = opcode >> 12 === 0xd || (opcode & 0xf00e) === 0x5002 ||
      [0xf002, 0xf01e, 0xf033, 0xf055, 0xf065].includes(opcode & 0xf0ff);
    if (usesI) uses.push({ opcode, isChanged: (place & 1) === 1 });
    else {
      const changed = variablesOf(opcode, VIP_QUIRKS)[1] & moved ? 1 : place & 1;
      next.get(place >> 1)?.forEach((lead) => reached.add(2 * lead + changed));
    }
  }
  return uses;
}

/**
 * Octo-style comparisons count only if there is one in this many instructions. Rarer ones were
 * written by hand.
 */
const INSTRUCTIONS_PER_COMPARISON = 400;

/** Looks for Octo's code for `<` and `>`, which uses VF. Its first releases used VE. */
export function hasOctoComparisons({ instructions }: Flow): boolean {
  const variables = [...instructions].flatMap(([address, opcode]) => {
    const [second = 0, third = 0] = [2, 4].map((offset) => instructions.get(address + offset));
    const isGiven = opcode >> 12 === 0x6 || (opcode & 0xf00f) === 0x8000;
    const subtracts = (second & 0xff0d) === (0x8005 | opcode & 0x0f00);
    return isGiven && subtracts && [0x3f, 0x4f].includes(third >> 8) ? xOf(opcode) : [];
  });
  const countIn = (variable: number): number => variables.filter((x) => x === variable).length;
  return countIn(0xf) * INSTRUCTIONS_PER_COMPARISON >= instructions.size || countIn(0xe) >= 4;
}

/**
 * Whether the program reads the delay timer into VF, as Octo programs do and earlier ones seldom
 * did.
 */
export function readsTimerIntoVF({ instructions }: Flow): boolean {
  return [...instructions.values()].includes(0xff07);
}

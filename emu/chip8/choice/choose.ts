/**
 * This folder picks the machine and options for a CHIP-8 program that comes with none. evidence.ts
 * reads its code, trial.ts runs it, and pace.ts estimates its speed. This file weighs their
 * results.
 */

import { dialectOf } from "../../chip8_language/dialects.ts";
import { PROGRAM_START } from "../../chip8_language/program.ts";
import { callsMachineCode } from "../../chip8_language/trace.ts";
import { MAX_PROGRAM_SIZE as VIP_SIZE, PROGRAM_END } from "../../vip/layout.ts";
import { type Chip8Options, INTERPRETERS, optionsOf } from "../options.ts";
import {
  DETECTABLE_QUIRKS,
  type DetectableQuirk,
  evidenceIn,
  hasOctoComparisons,
  readsTimerIntoVF,
} from "./evidence.ts";
import { type Flow, flowOf } from "./flow.ts";
import { outrunsVip, speedFor } from "./pace.ts";
import { runTrial, type Trial } from "./trial.ts";

export interface Choice {
  machine: "vip" | "chip8";
  /** The options for the later machine. They are given even if the VIP is the choice. */
  options: Chip8Options;
  /** The alternative, if this choice may be wrong and the two draw different pictures. */
  doubt?: Doubt;
}

export interface Doubt extends Omit<Choice, "doubt"> {
  /** Words that complete the sentence "It is not clear …". */
  question: string;
}

/**
 * The weight of evidence for each quirk that the program depends on. A negative weight is against
 * it.
 */
type Weights = Map<DetectableQuirk, number>;

/** With at least this weight for or against a quirk, the user is not offered the alternative. */
const SURE = 2;
const QUESTIONS: Record<DetectableQuirk, string> = {
  shift: "which way this program expects shifts to work",
  keepI: "whether this program expects loads and stores to move I",
  jump: "which variable this program expects computed jumps to add",
};

export function choose(program: Uint8Array): Choice {
  const first = runTrial(program, optionsOf("octo"));
  const flow = flowOf(program, first.executed);
  const weights = weighQuirks(program, flow, first);
  const dialects = dialectsIn(flow);
  const isLarge = program.length > VIP_SIZE;
  const isFromOcto = isLarge || dialects.has("XO-CHIP") ||
    looksLikeOcto(flow, first);
  const bias = isFromOcto ? -SURE : calculatorHint(weights, dialects.size > 0);

  const options = optionsOf(bias > 0 ? "schip" : "octo");
  for (const [quirk, weight] of weights) {
    weights.set(quirk, weight + bias);
    options.quirks[quirk] = weight + bias > 0;
  }
  const hasQuirks = ({ quirks }: Chip8Options): boolean =>
    [...weights.keys()].some((quirk) => quirks[quirk]);
  const trial = hasQuirks(options) ? runTrial(program, options) : first;
  if (bias <= 0) {
    const speed = speedFor(trial);
    options.speed = isLarge ? Math.max(speed, INTERPRETERS.xochip.speed) : speed;
  }
  if (!isLarge && isHybrid(first)) return { machine: "vip", options };

  const overfills = program.findLastIndex(Boolean) >= PROGRAM_END - PROGRAM_START;
  const needsLater = isFromOcto || dialects.size > 0 || overfills;
  const withMachine = (options: Chip8Options): Choice => (
    { machine: needsLater || hasQuirks(options) ? "chip8" : "vip", options }
  );
  for (const [quirk, weight] of weights) {
    if (Math.abs(weight) >= SURE) continue;
    const other = { ...options, quirks: { ...options.quirks, [quirk]: !options.quirks[quirk] } };
    const otherTrial = runTrial(program, other);
    if (otherTrial.drawn === trial.drawn || penaltyOf(otherTrial) > penaltyOf(trial)) continue;
    return {
      ...withMachine(options),
      doubt: { ...withMachine(other), question: QUESTIONS[quirk] },
    };
  }
  return withMachine(options);
}

function looksLikeOcto(flow: Flow, trial: Trial): boolean {
  if (hasOctoComparisons(flow) || outrunsVip(trial)) return true;
  // This weaker sign counts only where a VIP, which clips sprites, would draw something else.
  return readsTimerIntoVF(flow) && trial.crossesEdge;
}

/**
 * Returns the weight to add to every quirk. The HP 48 calculator's interpreters introduced these
 * quirks together, so evidence for one is a hint of the others. SUPER-CHIP instructions are a
 * weaker hint.
 */
function calculatorHint(weights: Weights, usesSuperChip: boolean): number {
  const total = (weights.get("shift") ?? 0) + (weights.get("keepI") ?? 0);
  if (Math.abs(total) >= SURE) return Math.sign(total) * SURE;
  return usesSuperChip ? 1 : 0;
}

/** Whether the trial stopped at a call to the VIP's machine code, before any later instruction. */
function isHybrid({ fault = 0, executed }: Trial): boolean {
  return callsMachineCode(fault) && ![...executed.values()].some(dialectOf);
}

function dialectsIn({ instructions }: Flow): Set<string> {
  return new Set([...instructions.values()].flatMap((opcode) => dialectOf(opcode) ?? []));
}

/** Scores how badly a trial run went. A crash counts for more than suspicious memory accesses. */
function penaltyOf({ fault, badAccesses }: Trial): number {
  return (fault === undefined ? 0 : 3) + Math.min(badAccesses, 2);
}

/**
 * Weighs each quirk that the program depends on, from its code and from whether a run goes better
 * with the quirk.
 */
function weighQuirks(
  program: Uint8Array,
  flow: Flow,
  without: Trial,
): Weights {
  const evidence = evidenceIn(flow);
  const weights: Weights = new Map();
  for (const quirk of DETECTABLE_QUIRKS) {
    if (evidence[quirk] === undefined) continue;
    const options = optionsOf("octo");
    options.quirks[quirk] = true;
    weights.set(
      quirk,
      evidence[quirk] + penaltyOf(without) - penaltyOf(runTrial(program, options)),
    );
  }
  return weights;
}

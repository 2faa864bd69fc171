/**
 * Runs BASIC cases. Each has a program, a number of frames to run, and the result that the genuine
 * ROM gave.
 */

import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import * as v from "valibot";
import { InputError } from "../../../emu/errors.ts";
import { parseHold, runFrames, screenRows } from "../../../emu/headless.ts";
import type { Formats } from "../../../emu/formats.ts";
import type { Machine, StartMachine } from "../../../emu/machine.ts";
import { readText } from "../../folder/read_file.ts";
import { readClut, watchSpeaker } from "./sam_probes.ts";

const CLUT_SAMPLE_FRAMES = 100;

const caseSchema = v.object({
  id: v.string(),
  program: v.string(),
  frames: v.number(),
  keys: v.optional(v.array(v.tuple([v.string(), v.number(), v.number()])), []),
  tolerance: v.optional(v.number(), 0),
  text: v.optional(v.array(v.string())),
  contains: v.optional(v.array(v.string())),
  vram: v.optional(v.string()),
  number: v.optional(v.number()),
  clut: v.optional(v.array(v.array(v.number()))),
  speaker: v.optional(v.object({ edges: v.number(), ms: v.number() })),
});

export type BasicCase = v.InferOutput<typeof caseSchema>;

export interface Subject {
  start: StartMachine;
  formats: Formats;
  roms?: readonly Uint8Array[];
}

export function readCases(path: string): BasicCase[] {
  return readText(path).split("\n").flatMap((row, index) => {
    try {
      return row.trim() ? [v.parse(caseSchema, JSON.parse(row))] : [];
    } catch (error) {
      throw new InputError(`${path}: row ${index + 1}: ${(error as Error).message}`);
    }
  });
}

/** Returns what went wrong, or undefined if the case passes. */
export function runCase(test: BasicCase, { start, formats, roms }: Subject): string | undefined {
  try {
    const bytes = formats.compile(test.program);
    return check(test, start({ media: { kind: "program", bytes }, roms }));
  } catch (error) {
    return error instanceof InputError ? error.message : (error as Error).stack;
  }
}

function check(test: BasicCase, machine: Machine): string | undefined {
  const edgeTimesMs = test.speaker ? watchSpeaker(machine) : [];
  const holds = test.keys.flatMap(([key, from, to]) =>
    parseHold(machine.spec, `${key}@${from}-${to}`)
  );
  runFrames(machine, test.frames, holds);

  const verdict = (passed: boolean, got: unknown, expected: unknown): string | undefined =>
    passed ? undefined : `got ${JSON.stringify(got)}, expected ${JSON.stringify(expected)}`;
  const same = (got: unknown, expected: unknown): string | undefined =>
    verdict(isDeepStrictEqual(got, expected), got, expected);
  const near = (got: number, expected: number): boolean =>
    Math.abs(got - expected) <= Math.abs(expected) * test.tolerance;

  if (test.vram) {
    return same(createHash("sha256").update(machine.screenMemory()).digest("hex"), test.vram);
  }
  if (test.clut) return same(clutStates(machine), distinct(test.clut));
  if (test.speaker) {
    const got = { edges: edgeTimesMs.length, ms: edgeTimesMs.at(-1)! - edgeTimesMs[0] || 0 };
    const { edges, ms } = test.speaker;
    return verdict(near(got.edges, edges) && near(got.ms, ms), got, test.speaker);
  }
  const rows = screenRows(machine);
  if (test.text) return same(rows, test.text);
  if (test.contains) {
    const found = test.contains.every((text) => rows.some((row) => row.includes(text)));
    return verdict(found, rows, test.contains);
  }
  if (test.number === undefined) return "the case expects nothing";
  return verdict(near(parseFloat(rows[0]), test.number), rows[0], test.number);
}

function clutStates(machine: Machine): string[] {
  return distinct(Array.from({ length: CLUT_SAMPLE_FRAMES }, () => {
    runFrames(machine, 1);
    return readClut(machine);
  }));
}

function distinct(states: number[][]): string[] {
  return [...new Set(states.map(String))].sort();
}

/** Opens a file that is a BASIC listing or assembler source. */

import { lineNumberOf } from "../basic/line_number.ts";
import { ascii } from "../bytes.ts";
import { InputError, SourceError } from "../errors.ts";
import type { Formats } from "../formats.ts";
import { loadAnalyser, loadFormats } from "../load.ts";
import type { MachineId } from "../machine.ts";
import { isBasic, MACHINE_IDS, MACHINES } from "../machines.ts";
import { isSpectrumListing } from "./foreign.ts";
import { withOwnLetters } from "../listing/letters.ts";
import { checkSize, MAX_TEXT_BYTES } from "./limits.ts";
import { type BareProgram, wrongMachine } from "./program.ts";
import { badLinesIn } from "../listing/bad_lines.ts";
import { asTyped, cleanRows, type CleanSource, hasManyZeros, rowsOf } from "../listing/source.ts";
import { textOf } from "./text.ts";

interface Text {
  rows: string[];
  hasRawCodes: boolean;
}

const RESAVE = "save the file as UTF-8";
const SPECTRUM_LISTING = "this looks like a listing for the ZX Spectrum, which is not emulated; " +
  "to try it as SAM BASIC, add a line with MODE 1";
/** Every other byte of a listing in UTF-16 is zero, so it must be decoded before it can be judged. */
const WIDE_TEXT = /^(\xff\xfe|\0{0,2}\xfe\xff)?\0{0,3}([\t-~]\0{1,3}){8}/;
/**
 * A language is ruled out if another has over this many times as many of its own statements. A few
 * may be typos, or variables that are named like its keywords.
 */
const CLEAR_LEAD = 3;
const RAW_CODES_NOTE = "it is not UTF-8, so its bytes above 127 are the machine's own characters";
const BAD_LINES_NAMED = 3;
/** This much of a file is enough to tell what kind of text it is. */
const SAMPLE_BYTES = 64 * 1024;

/**
 * Gives one program for each machine that the text could be for, or none if it is not source code.
 * With `insist`, any text is taken to be for `machine`.
 */
export async function programsInText(
  bytes: Uint8Array,
  machine?: MachineId,
  insist = false,
): Promise<BareProgram[]> {
  const sample = ascii(bytes.subarray(0, SAMPLE_BYTES));
  const isWide = WIDE_TEXT.test(sample);
  // A byte-order mark and wide spaces appear here as bytes above 127, so those are blanked.
  const sampleRows = rowsOf(
    sample.replace(isWide ? /[\0\x80-\xff]/g : /[\x80-\xff]/g, isWide ? "" : " "),
  );
  if (hasManyZeros(sampleRows)) return [];
  const candidates = await machinesFor(sampleRows);
  if (candidates.length === 0 && !(insist && /^[\t\n\r -~\x80-\xff]+$/.test(sample))) return [];
  if (machine && candidates.length > 0 && isBasic(machine) !== isBasic(candidates[0])) {
    const { language } = MACHINES[candidates[0]];
    throw wrongMachine("name" in language ? `${language.name} source` : "a BASIC listing", machine);
  }
  checkSize(bytes.length, MAX_TEXT_BYTES, "its text is longer than");
  const text = await readRows(bytes, isWide);
  if (!machine && isSpectrumListing(text.rows)) throw new InputError(SPECTRUM_LISTING);
  const worded = machine ? [machine] : await machinesFor(text.rows);
  const machines = worded.length > 0 ? worded : candidates;

  const programs: BareProgram[] = [];
  let firstFault: unknown;
  // Where the wording leaves both BASICs open, the SAM's syntax check may still rule it out.
  for (const each of machines) {
    try {
      programs.push(await compiled(text, each));
      if (!isBasic(each)) break;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const isGuess = !machine && isBasic(each) && error instanceof SourceError;
      // The later CHIP-8 assembler knows more instructions, so its error is the more accurate.
      if (!isBasic(each)) firstFault = error;
      firstFault ??= isGuess
        ? new SourceError(
          error.row,
          `${error.reason} (read as ${MACHINES[each].shortName} BASIC)`,
          error.line,
        )
        : error;
    }
  }
  if (programs.length === 0) throw firstFault;
  return programs;
}

/** The machines whose language a text could be in. There are several unless its wording settles it. */
export async function machinesFor(rows: readonly string[]): Promise<MachineId[]> {
  const analysers = await Promise.all(MACHINE_IDS.map(loadAnalyser));
  const signs = analysers.map(({ countOwnStatements }) => countOwnStatements?.(rows) ?? -1);
  return MACHINE_IDS.filter((_, at) => signs[at] * CLEAR_LEAD >= Math.max(0, ...signs));
}

async function compiled({ rows, hasRawCodes }: Text, machine: MachineId): Promise<BareProgram> {
  const { language } = MACHINES[machine];
  const formats = await loadFormats(machine);
  const clean = cleanRows(rows, machine);
  try {
    const { source, notes } = hasRawCodes
      ? withRawCodes(clean.source, machine)
      : language.kind === "basic"
      ? withOwnLetters(clean.source, language)
      : { source: clean.source, notes: [] };
    const media = { kind: "program", bytes: formats.compile(source) } as const;
    const badLines = language.kind === "basic" ? badLineNotes(source, formats) : [];
    return { machine, media, source, notes: [...clean.notes, ...notes, ...badLines] };
  } catch (error) {
    if (!(error instanceof SourceError) || !isBasic(machine)) throw error;
    throw new SourceError(error.row, error.reason, lineNumberOf(rows[error.row - 1] ?? ""));
  }
}

function badLineNotes(source: string, formats: Formats): string[] {
  const rows = source.split("\n");
  const notes = badLinesIn(source, formats).map(({ row, reason }) =>
    `line ${lineNumberOf(rows[row - 1])}: ${reason}`
  );
  const more = notes.splice(BAD_LINES_NAMED).length;
  return more > 0 ? [...notes, `${more} more of its lines will be refused`] : notes;
}

/** A listing is Unicode, or is as the machine itself saves it: one byte for each of its own codes. */
async function readRows(bytes: Uint8Array, isWide: boolean): Promise<Text> {
  const rows = rowsOf(ascii(bytes));
  if (!isWide && !rows.some((row) => /[\x80-\xff]/.test(row))) return { rows, hasRawCodes: false };
  const { text, codePage } = await textOf(bytes);
  const decoded = rowsOf(asTyped(text));
  if (!codePage && !decoded.join().includes("\ufffd")) return { rows: decoded, hasRawCodes: false };
  if (rows[0].startsWith("\xef\xbb\xbf")) throw new InputError(`its UTF-8 is damaged: ${RESAVE}`);
  return { rows, hasRawCodes: true };
}

/**
 * Accepts bytes above 127 as the machine's own characters, but only in strings, DATA and remarks.
 */
function withRawCodes(source: string, machine: MachineId): CleanSource {
  const { language, shortName } = MACHINES[machine];
  const escaped = language.kind === "basic" ? language.escapedCodes : undefined;
  const text = !isBasic(machine) ? /;.*/s : /"[^"]*"?|(?:\bREM\b|\bDATA\b|').*/gis;
  const rows = source.split("\n").map((row, index) => {
    const refuse = (code: string): never => {
      const byte = code.charCodeAt(0);
      const escape = escaped ? `, or write the ${shortName}'s own code as \\{${byte}}` : "";
      throw new SourceError(index + 1, `byte ${byte} is not UTF-8 text: ${RESAVE}${escape}`);
    };
    row.replace(text, "").replace(/[\x80-\xff]/, refuse);
    if (!escaped) return row;
    const remarkAt = row.replace(/"[^"]*"?/g, (string) => "_".repeat(string.length)).search(
      /\bREM\b|$/i,
    );
    return row.replace(
      /[\x80-\xff]/g,
      (code, at) =>
        escaped.test(code) || at > remarkAt ? `\\{${code.charCodeAt(0)}}` : refuse(code),
    );
  });
  return { source: rows.join("\n"), notes: isBasic(machine) ? [RAW_CODES_NOTE] : [] };
}

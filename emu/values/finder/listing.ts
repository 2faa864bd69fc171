/**
 * Reads a BASIC listing to find which variables it prints, what words it prints beside them, and
 * which variables it counts with.
 */

import { placedBesideLabel } from "./layout.ts";
import { follows, introduces, introducesAnother, isNamed, type Role } from "./words.ts";

export interface Printed {
  /** In lower case, without `!` or `%`. */
  variable: string;
  /**
   * The factor by which the variable is multiplied when printed, including any zeros printed after
   * it.
   */
  times: number;
  /** True if the words printed beside the variable, or its own name, say what it is. */
  isLabelled: boolean;
}

export interface Listing {
  strings: string[];
  /** The statements of each line, without remarks. */
  lines: string[][];
}

const NAME = String.raw`[a-z][\w.]*[%!]?`;
const SHORT_SCORE_NAME = /^(sc|sco|scor|pt|pkt|punkt)$/;
/**
 * This item stands for a move of the cursor, which separates a label from whatever is printed next.
 */
const MOVE = "";
const PLAIN_ITEM = new RegExp(String.raw`^(?:(\d+)\*)?(${NAME})(?:\*(\d+))?$`);
const TOKEN = /"[^"]*"?|(?:\bREM\b|').*|:|\b(?:THEN|ELSE)\b|[^":']/g;

/**
 * Splits a listing into statements. `hasQuoteRemarks` is true on the CPC, where an apostrophe
 * starts a remark. On the SAM an apostrophe starts a new row in a PRINT.
 */
export function readListing(text: string, hasQuoteRemarks: boolean): Listing {
  const strings: string[] = [];
  const lines = text.split("\n").map((line) => {
    const statements = [""];
    const code = hasQuoteRemarks
      ? line
      : line.replace(/("[^"]*"?)|'/g, (_, quoted) => quoted ?? ";");
    for (const [token] of code.replace(/^\d+/, "").matchAll(TOKEN)) {
      if (/^(REM|')/.test(token)) break;
      if (/^(:|THEN|ELSE)$/.test(token)) statements.push("");
      else statements[statements.length - 1] += token;
      if (token[0] === '"') strings.push(token);
    }
    return statements.map((statement) => statement.trim());
  });
  return { strings, lines };
}

/**
 * Returns the variables that the listing prints and also counts with: adding to them for a score,
 * or subtracting from them for lives.
 */
export function printedCounters(role: Role, { lines }: Listing): Printed[] {
  const counters = countersIn(lines.flat(), role === "score" ? "+" : "-");
  const placed = placedBesideLabel(role, lines);
  const printed = new Map<string, Printed>();
  const [excluded, labelledAsOthers] = [new Set<string>(), new Set<string>()];
  for (const items of lines.map((statements) => statements.flatMap(itemsOf))) {
    items.forEach((item, at) => {
      if (item[0] === '"') return;
      const [before, after] = [textBeside(items, at, -1), textBeside(items, at, 1)];
      // Text after a variable is not its label if the text has a colon or an equals sign. In
      // `a;"Points:";b`, the label belongs to `b`.
      const isBesideLabel = introduces(role, before) || follows(role, after) && !/[:=]/.test(after);
      const [, left = 1, name, right = 1] = item.match(PLAIN_ITEM) ?? [];
      if (!name) {
        // If a sum is printed, none of its variables is the number that the player sees.
        if (isBesideLabel) { for (const each of namesIn(item)) excluded.add(each); }
        return;
      }
      const variable = bare(name);
      if (introducesAnother(role, before)) labelledAsOthers.add(variable);
      const noughts = items[at + 1]?.match(/^"(0*)/)?.[1].length ?? 0;
      const times = Number(left) * Number(right) * 10 ** noughts;
      const isLabelled = isBesideLabel || placed.has(variable) || isNamed(role, variable);
      const key = `${variable} ${times}`;
      if (counters.has(variable) && !printed.get(key)?.isLabelled) {
        printed.set(key, { variable, times, isLabelled });
      }
    });
  }
  // A variable that is added to another printed counter is only a bonus or one level's score, so it
  // is excluded.
  for (const { variable } of printed.values()) {
    for (const part of counters.get(variable)!) {
      if (role === "score" && !labelledAsOthers.has(variable)) excluded.add(part);
    }
  }
  return [...printed.values()].filter(({ variable, isLabelled }) =>
    !excluded.has(variable) && (isLabelled || !labelledAsOthers.has(variable))
  );
}

/**
 * Whether a variable has a name such as `sc` and gains something other than 1. The second test is
 * needed because `sc` is also short for "screen", and screens are counted one at a time.
 */
export function hasShortScoreName({ lines }: Listing, variable: string): boolean {
  if (!SHORT_SCORE_NAME.test(variable)) return false;
  const gain = new RegExp(`\\b${variable}[%!]?=${variable}[%!]?\\+(?!1$)`, "i");
  return lines.flat().some((statement) => gain.test(statement));
}

/** The strings that are printed next to an item, on one side. */
function textBeside(items: string[], at: number, side: 1 | -1): string {
  const next = items[at + side] ?? "";
  if (next[0] !== '"') return "";
  return side > 0 ? next + textBeside(items, at + 1, 1) : textBeside(items, at - 1, -1) + next;
}

/** The strings and expressions that a statement prints, or turns into text for printing later. */
function itemsOf(statement: string): string[] {
  if (statement.startsWith("LOCATE")) return [MOVE];
  const [, list] = statement.match(/^PRINT\b *(?:# *\w+ *[,;]?)?(.*)/) ?? [];
  if (list === undefined && !statement.includes("$")) return [];
  const converted = /(?:STR|DEC)\$ *\(? *([\w.%!*]+)[^";+]*/g;
  if (list === undefined) {
    if (!statement.match(converted)) return [];
    return [...statement.matchAll(new RegExp(`"[^"]*"|${converted.source}`, "g"))]
      .map(([whole, inner]) => inner?.toLowerCase() ?? whole);
  }
  return (list.match(/"[^"]*"?|(?:\([^"()]*(?:\([^()]*\)[^"()]*)*\)|[^";,])+/g) ?? [])
    .flatMap((item) => {
      if (item[0] === '"') return item;
      const inner = [...item.matchAll(converted)].map(([, each]) => each);
      const rest = item.replace(/\b(TAB|SPC|CHR\$) *\([^)]*\)|\bUSING\b/g, "").replace(
        /[ +]+$|^[ +]+/g,
        "",
      );
      if (/^AT\b/.test(rest)) return MOVE;
      const isLayout = rest === "" ||
        /^(TAB|PEN|INK|PAPER|BRIGHT|INVERSE|OVER)\b|^\d+$/.test(rest);
      const kept = inner.length > 0 ? inner : isLayout ? [] : [rest];
      return kept.map((each) => each.replaceAll(" ", "").toLowerCase());
    });
}

/**
 * Maps each variable that is added to, or subtracted from, to the variables that supply the amount.
 */
function countersIn(statements: string[], sign: string): Map<string, string[]> {
  const assignment = new RegExp(
    String.raw`(?:^|,)(${NAME})=(?:\1[${sign}](${NAME}$)?|[^,]*\+\1(?![\w.(]))`,
    "g",
  );
  const counters = new Map<string, string[]>();
  for (const statement of statements) {
    const code = statement.replace(/^LET /, "").replaceAll(" ", "").toLowerCase();
    for (const [, name, step] of code.matchAll(assignment)) {
      const steps = step && step !== name ? [bare(step)] : [];
      counters.set(bare(name), [...counters.get(bare(name)) ?? [], ...steps]);
    }
  }
  return counters;
}

function namesIn(expression: string): string[] {
  return expression.match(new RegExp(NAME, "g"))?.map(bare) ?? [];
}

export function bare(name: string): string {
  return name.replace(/[%!]$/, "");
}

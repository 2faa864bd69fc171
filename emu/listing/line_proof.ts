/** The BASIC 10Liner contest asks each entrant for a listing that proves its lines' lengths. */

const MOST_LINES = 10;

/** The contest's categories, by the most characters that each allows in a line. */
export const CATEGORIES = { 80: "PUR-80", 120: "PUR-120", 256: "EXTREME-256" };

export type Category = keyof typeof CATEGORIES;

const LIMITS = Object.keys(CATEGORIES).map(Number) as Category[];

export interface LineProof {
  fits: boolean;
  text: string;
}

/** A line as it is typed: with its number, and one character for each of the machine's own codes. */
function typedForm(row: string): string[] {
  return [...row.trim().replace(/\\\{\d+\}|\p{Cc}/gu, "·")];
}

/** The category defaults to the strictest that the listing fits. */
export function lineProof(listing: string, category?: Category): LineProof {
  const lines = listing.split("\n").filter((row) => row.trim()).map(typedForm);
  const longest = lines.reduce((most, { length }) => Math.max(most, length), 0);
  const limit = category ?? LIMITS.find((each) => longest <= each) ?? LIMITS.at(-1)!;
  const over = lines.filter(({ length }) => length > limit).map((line) => parseInt(line.join("")));
  const faults = [
    ...lines.length > MOST_LINES
      ? [`it has ${lines.length} lines, and ${MOST_LINES} are allowed`]
      : [],
    ...over.length > 0 ? [`over ${limit} characters: line ${over.join(", ")}`] : [],
  ];
  const verdict = faults.length > 0
    ? `Does not fit ${CATEGORIES[limit]}: ${faults.join("; ")}.`
    : `Fits ${
      CATEGORIES[limit]
    }: ${lines.length} of ${MOST_LINES} lines, the longest ${longest} of ${limit} characters.`;
  const tens = Array.from(
    { length: Math.floor(limit / 10) },
    (_, ten) => `${10 * (ten + 1)}`.padStart(10),
  );
  const rows = [
    verdict,
    "",
    `       ${tens.join("")}`,
    `Length ${"....+....|".repeat(Math.ceil(limit / 10)).slice(0, limit)}`,
    ...lines.map((line) => `${String(line.length).padStart(6)} ${line.join("")}`),
  ];
  return { fits: faults.length === 0, text: `${rows.join("\n")}\n` };
}

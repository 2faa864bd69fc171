/**
 * Finds every place in memory that held the numbers that the player saw, trying each usual way of
 * storing a number.
 */

import { MACHINES } from "../machines.ts";
import {
  type Address,
  addressOf,
  ASCII_ZERO,
  type Format,
  type Order,
  RADIX,
  type Scale,
  SPACE,
  unscaled,
  usualOrder,
  writeAddress,
} from "./place.ts";
import type { Candidate, NumberSighting } from "./sighting.ts";
import { readSnapshot } from "./snapshot.ts";

/**
 * The scales to try, each with its `Candidate.cost`. Games often print zeros after a small score,
 * and often count lives and levels from 0.
 */
const SCALES: [Scale, cost: number][] = [
  [{}, 0],
  [{ times: 10 }, 3],
  [{ times: 100 }, 4],
  [{ times: 5 }, 6],
  [{ times: 25 }, 6],
  [{ times: 50 }, 6],
  [{ times: 1000 }, 6],
  [{ plus: 1 }, 5],
  [{ plus: -1 }, 5],
];

const FORMS: [Format, Order, cost: number][] = [
  ["binary", "low-first", 4],
  ["binary", "high-first", 5.5],
  ["bcd", "low-first", 4.2],
  ["bcd", "high-first", 4.4],
  ["digits", "high-first", 4.6],
  ["digits", "low-first", 5.5],
  ["text", "high-first", 5],
  ["text", "low-first", 6.5],
];
const OWN_FONT_COST = 5;
const FITTED_LINE_COST = 8;
/**
 * Each matching byte lowers the cost by this much, since a longer match is less likely to be
 * chance.
 */
const CREDIT_PER_BYTE = 0.5;
/** How many bytes a score usually has, and how many it can have. */
const WIDTHS: Record<Format, [usual: number, most: number]> = {
  binary: [2, 6],
  bcd: [3, 6],
  digits: [6, 12],
  text: [8, 12],
};
/**
 * The most matches to take for one form. `MOST_MATCHES` applies to places whose bytes have changed,
 * and `MOST_STILL_MATCHES` to the others.
 */
const MOST_MATCHES = 1000;
const MOST_STILL_MATCHES = 100;

export function numberCandidates(sightings: NumberSighting[], changed: number[]): Candidate[] {
  const largest = sightings.reduce((a, b) => b.saw > a.saw ? b : a);
  const found = [...fittedVariables(sightings)];
  for (const [scale, scaleCost] of SCALES) {
    const stored = sightings.map(({ saw }) => (saw - (scale.plus ?? 0)) / (scale.times ?? 1));
    if (scale.times && stored.every((value) => value === 0)) continue;
    if (scaleCost > 0 && !stored.every(Number.isInteger)) continue;
    for (const variable of largest.snapshot.variables.keys()) {
      const place = { variable, ...scale };
      if (fitsAll(place, sightings)) found.push({ place, cost: scaleCost });
    }
    if (!stored.every((value) => Number.isSafeInteger(value) && value >= 0)) continue;
    for (const [format, order, formCost] of FORMS) {
      const form = narrowestForm(format, order, scale, largest);
      if (!form) continue;
      const cost = scaleCost + formCost - CREDIT_PER_BYTE * form.bytes;
      for (const place of matches(form, largest, sightings, changed)) {
        found.push(widened(place, cost, sightings));
      }
      if (format !== "text" || form.bytes < 2 || scale.plus) continue;
      for (const place of ownFontMatches(form, sightings, changed)) {
        found.push(widened(place, cost + OWN_FONT_COST, sightings));
      }
    }
  }
  return found;
}

function fitsAll(place: Candidate["place"], sightings: NumberSighting[]): boolean {
  return sightings.every(({ snapshot, saw }) => readSnapshot(snapshot, place) === saw);
}

/**
 * Finds variables that give the sighted numbers when multiplied and offset by some amounts. Any two
 * numbers fit some such line, so this needs three different numbers.
 */
function* fittedVariables(sightings: NumberSighting[]): Iterable<Candidate> {
  const [first, second, third] = new Map(sightings.map((each) => [each.saw, each])).values();
  if (!third) return;
  for (const [variable, from] of first.snapshot.variables) {
    const to = second.snapshot.variables.get(variable) ?? NaN;
    const times = (second.saw - first.saw) / (to - from);
    const plus = first.saw - times * from;
    const place = { variable, ...times !== 1 && { times }, ...plus !== 0 && { plus } };
    if (fitsAll(place, sightings)) yield { place, cost: FITTED_LINE_COST };
  }
}

/**
 * Returns the form with the fewest bytes that hold the sighted number. Returns undefined if the
 * number is too large, or if this form would look the same as a likelier form.
 */
function narrowestForm(
  format: Format,
  order: Order,
  scale: Scale,
  { saw, digits }: NumberSighting,
): Address | undefined {
  const stored = unscaled(saw, scale);
  let bytes = 1;
  while (RADIX[format] ** bytes <= stored) bytes++;
  const isUsualOrder = order === usualOrder(format);
  const isOneDigit = stored < 10 && !digits;
  if (isOneDigit && !(isUsualOrder && ["binary", "text"].includes(format))) return undefined;
  if (bytes > WIDTHS[format][1]) return undefined;
  const isPlain = format === "binary" && isUsualOrder;
  return {
    address: 0,
    bytes,
    ...format !== "binary" && { format },
    ...!isPlain && { order },
    ...scale,
  };
}

/**
 * Finds the addresses that hold the sighted numbers in a form. Addresses whose bytes changed come
 * first, followed by some unchanged addresses.
 */
function matches(
  form: Address,
  { snapshot: { ram }, saw }: NumberSighting,
  sightings: NumberSighting[],
  changed: number[],
): Address[] {
  const pattern = new Uint8Array(form.bytes);
  writeAddress({ poke: (at, byte) => pattern[at] = byte }, form, saw);
  const found = new Map<number, Address>();
  const take = (address: number): void => {
    if (!isAt(pattern, ram, address) || found.has(address)) return;
    const place = { ...form, address };
    if (fitsAll(place, sightings)) found.set(address, place);
  };
  for (let at = 0; at < changed.length && found.size < MOST_MATCHES; at++) {
    for (let back = 0; back < pattern.length; back++) take(changed[at] - back);
  }
  // The search is for the most significant byte. It is the least likely to be 0, and most of memory
  // is 0.
  const lead = addressOf(form, form.bytes - 1);
  const most = found.size + MOST_STILL_MATCHES;
  if (pattern[lead] && sightings.every((each) => each.saw === saw)) {
    let at = -1;
    while (found.size < most && (at = ram.indexOf(pattern[lead], at + 1)) >= 0) take(at - lead);
  }
  return [...found.values()];
}

function isAt(pattern: Uint8Array, ram: Uint8Array, address: number): boolean {
  for (let at = 0; at < pattern.length; at++) if (ram[address + at] !== pattern[at]) return false;
  return true;
}

/**
 * Finds numbers that are stored as text in a game's own font. Each digit is a tile number, counting
 * up from whichever tile shows 0.
 */
function* ownFontMatches(
  form: Address,
  sightings: NumberSighting[],
  changed: number[],
): Iterable<Address> {
  const digitAt = (rank: number, { saw }: NumberSighting): number =>
    Math.floor(unscaled(saw, form) / 10 ** rank) % 10;
  const [first] = sightings;
  const ranks = Array.from({ length: form.bytes }, (_, rank) => rank);
  const rank = ranks.find((each) =>
    sightings.some((s) => digitAt(each, s) !== digitAt(each, first))
  );
  if (rank === undefined) return;
  const other = sightings.find((each) => digitAt(rank, each) !== digitAt(rank, first))!;
  const [digit, otherDigit] = [digitAt(rank, first), digitAt(rank, other)];
  const lead = addressOf({ ...form, address: 0 }, rank);
  for (const offset of changed) {
    const zero = first.snapshot.ram[offset] - digit;
    if (other.snapshot.ram[offset] - otherDigit !== zero) continue;
    if (zero <= 0 || zero === ASCII_ZERO || zero + 9 > 0xff) continue;
    const place = { ...form, address: offset - lead, zero };
    if (fitsAll(place, sightings)) yield place;
  }
}

/**
 * Widens a place, since the numbers seen so far may not reach its highest bytes. It adds blank
 * bytes up to the usual width, or the width that the screen showed.
 */
function widened(narrow: Address, cost: number, sightings: NumberSighting[]): Candidate {
  const { format = "binary", zero = ASCII_ZERO } = narrow;
  const blanks = format === "text" ? [zero, SPACE] : [0];
  const wanted = likelyWidth(narrow, sightings);
  let place = narrow;
  while (place.bytes < wanted) {
    const next = addressOf(place, place.bytes);
    const isBlank = ({ snapshot: { ram } }: NumberSighting): boolean => blanks.includes(ram[next]);
    if (!sightings.every(isBlank)) break;
    place = { ...place, address: Math.min(place.address, next), bytes: place.bytes + 1 };
  }
  const lacksRoom = place.bytes === narrow.bytes && place.bytes < wanted;
  if (place.bytes === 1) delete place.order;
  return { place, cost: cost + (lacksRoom ? 1 : 0) };
}

function likelyWidth(
  { format = "binary", times = 1 }: Address,
  sightings: NumberSighting[],
): number {
  const shown = Math.max(...sightings.map(({ digits = 0 }) => digits));
  const digits = shown - (String(times).match(/0*$/)![0].length);
  // CHIP-8 keeps a number in one byte, which FX33 turns into three digits.
  const isEightBit = MACHINES[sightings[0].snapshot.machine].language.kind === "assembler";
  if (format === "binary") {
    const isSmall = shown ? digits <= 2 : sightings.every(({ saw }) => saw < 10);
    return isSmall || isEightBit && digits <= 3 ? 1 : WIDTHS.binary[0];
  }
  if (!shown) return isEightBit ? 3 : WIDTHS[format][0];
  return Math.min(format === "bcd" ? Math.ceil(digits / 2) : digits, WIDTHS[format][1]);
}

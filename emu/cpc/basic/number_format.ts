/** Turns numbers into text, for PRINT, PRINT USING, STR$, DEC$, WRITE and LIST. */

import { exponentOf } from "../../basic/real.ts";
import { scaleByTen } from "./arithmetic.ts";
import { fail, IMPROPER_ARGUMENT } from "./errors.ts";
import { matchAt } from "./number_parser.ts";

const DIGITS = 9;
const MAX_FIELD_WIDTH = 20;

/** A magnitude of `0.digits` times ten to the power of `point`. Zero has no digits. */
interface Decimal {
  digits: string;
  point: number;
}

function toDecimal(x: number): Decimal {
  const magnitude = Math.abs(x);
  if (magnitude === 0) return { digits: "", point: 0 };
  // 77/256 is near enough to the logarithm of 2 for a first guess.
  let power = (exponentOf(magnitude) * 77 >> 8) - DIGITS;
  let scaled = scaleByTen(magnitude, -power);
  for (; scaled >= 999_999_999.5; power++) scaled = scaleByTen(scaled, -1);
  const digits = String(Math.floor(scaled + 0.5));
  return { digits: digits.replace(/0+$/, ""), point: digits.length + power };
}

/** Keeps `count` digits, padding with zeros. A carry out of the first digit adds one. */
function roundDigits({ digits, point }: Decimal, count: number): Decimal {
  if (count < 0) return { digits: "", point: point - count };
  if (count >= digits.length) return { digits: digits.padEnd(count, "0"), point };
  const kept = +digits.slice(0, count) + (digits[count] >= "5" ? 1 : 0);
  const rounded = kept ? String(kept) : "";
  return { digits: rounded, point: point + rounded.length - count };
}

function split({ digits, point }: Decimal): [whole: string, fraction: string] {
  return point < 0
    ? ["", "0".repeat(-point) + digits]
    : [digits.slice(0, point).padEnd(point, "0"), digits.slice(point)];
}

function exponentText(power: number): string {
  return (power < 0 ? "E-" : "E+") + String(Math.abs(power)).padStart(2, "0");
}

/** The shortest form, with no space for the sign. PRINT keeps only six digits beside an exponent. */
export function formatNumber(x: number, digitsWithExponent = DIGITS): string {
  if (Number.isInteger(x) && Math.abs(x) < 0x10000) return String(x);
  let decimal = toDecimal(x);
  let exponent = "";
  if (decimal.point > DIGITS || decimal.digits.length - decimal.point > DIGITS) {
    const count = Math.min(decimal.digits.length, digitsWithExponent);
    const { digits, point } = roundDigits(decimal, count);
    decimal = { digits: digits.slice(0, count), point: 1 };
    exponent = exponentText(point - 1);
  }
  const [whole, fraction] = split(decimal);
  return (x < 0 ? "-" : "") + (whole || "0") + (fraction && "." + fraction) + exponent;
}

/** As STR$ gives it. */
export function formatSigned(x: number): string {
  return (x < 0 ? "" : " ") + formatNumber(x, 6);
}

/** A numeric field of a PRINT USING template. */
export interface NumberField {
  /** The index in the template after the field. */
  end: number;
  /** The room before the decimal point. */
  width: number;
  hasPoint: boolean;
  places: number;
  padding: string;
  currency: string;
  hasCommas: boolean;
  hasExponent: boolean;
  leadingPlus: boolean;
  trailingSign: string;
}

const NUMBER_FIELD = /((\+?)(\*\*[$£]?|\$\$|££|(?=\.?#))[#,]*)(\.#*)?(\^{4})?/y;

export function parseNumberField(template: string, at: number): NumberField | undefined {
  const match = matchAt(NUMBER_FIELD, template, at);
  if (!match) return undefined;
  const [field, whole, plus, prefix, fraction = "", exponent] = match;
  if (whole.length + fraction.length > MAX_FIELD_WIDTH) fail(IMPROPER_ARGUMENT);
  const next = template[at + field.length];
  const trailingSign = !plus && (next === "+" || next === "-") ? next : "";
  return {
    end: at + field.length + trailingSign.length,
    width: whole.length,
    hasPoint: fraction !== "",
    places: Math.max(0, fraction.length - 1),
    padding: prefix[0] === "*" ? "*" : " ",
    currency: prefix.replaceAll("*", "").slice(0, 1),
    hasCommas: whole.includes(","),
    hasExponent: exponent !== undefined,
    leadingPlus: plus !== "",
    trailingSign,
  };
}

/** A number that does not fit its field is shown in full after a % sign. */
export function formatField(x: number, field: NumberField): string {
  const { width, currency, trailingSign, hasPoint } = field;
  const decimal = toDecimal(x);
  let overflows = !field.hasExponent && decimal.point > MAX_FIELD_WIDTH;
  const hasExponent = field.hasExponent || overflows;
  const roomFor = (sign: boolean): number =>
    width - currency.length - (!trailingSign && (hasExponent || sign) ? 1 : 0);

  let rounded = roundDigits(decimal, Math.min(decimal.point + field.places, MAX_FIELD_WIDTH));
  let exponent = "";
  if (hasExponent) {
    let wholeDigits = Math.max(0, roomFor(true));
    let places = field.places;
    overflows ||= roomFor(true) < 0 || wholeDigits + places === 0;
    if (wholeDigits + places === 0) [wholeDigits, places] = hasPoint ? [0, 1] : [1, 0];
    if (field.hasCommas) wholeDigits -= wholeDigits >> 2;
    if (x === 0) wholeDigits = 0;
    const { digits, point } = roundDigits(decimal, wholeDigits + places);
    rounded = { digits: digits.slice(0, wholeDigits + places), point: wholeDigits };
    exponent = exponentText(point - wholeDigits);
  }

  let [whole, fraction] = split(rounded);
  const isNegative = x < 0 && /[1-9]/.test(whole + fraction);
  if (field.hasCommas) whole = whole.replace(/\B(?=(...)+$)/g, ",");
  if (!whole && roomFor(isNegative) > 0) whole = "0";
  const positiveSign = field.leadingPlus ? "+" : { "+": "+", "-": " " }[trailingSign] ?? "";
  const sign = isNegative ? "-" : positiveSign;
  const left = (trailingSign ? "" : sign) + currency + whole;
  return (overflows || left.length > width ? "%" : "") + left.padStart(width, field.padding) +
    (hasPoint ? "." : "") + fraction + exponent + (trailingSign && sign);
}

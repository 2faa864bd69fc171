/** Reads Octo's options for a program: its JSON, c-octo's `.octo.rc`, or chip8Archive's list. */

import colourNames from "color-name";
import { parse, type ParseError } from "jsonc-parser";
import { hex } from "../bytes.ts";
import { ROTATIONS, TOP_SPEED } from "./options.ts";
import type { Stated } from "./stated.ts";
import { InputError } from "../errors.ts";

type Fields = Record<string, unknown>;

/** Each of Octo's options, its name in `.octo.rc`, and what Octo assumes without it. */
const OPTIONS = {
  tickrate: ["core.tickrate", undefined],
  screenRotation: ["core.rotation", 0],
  backgroundColor: ["color.plane0", "#996600"],
  fillColor: ["color.plane1", "#FFCC00"],
  fillColor2: ["color.plane2", "#FF6600"],
  blendColor: ["color.plane3", "#662200"],
  shiftQuirks: ["quirks.shift", false],
  loadStoreQuirks: ["quirks.loadstore", false],
  jumpQuirks: ["quirks.jump0", false],
  logicQuirks: ["quirks.logic", false],
  clipQuirks: ["quirks.clip", false],
  vBlankQuirks: ["quirks.vblank", false],
  vfOrderQuirks: [undefined, false],
} as const;
type Option = keyof typeof OPTIONS;

const COLOUR_OPTIONS = ["backgroundColor", "fillColor", "fillColor2", "blendColor"] as const;

/** Returns undefined if the file has no options for the program of that name. Throws `InputError`. */
export function readOctoOptions(path: string, text: string, stem: string): Stated | undefined {
  if (path.endsWith(".rc")) return statedIn(fieldsOfRc(text));
  const errors: ParseError[] = [];
  const json: unknown = parse(text, errors, { allowTrailingComma: true });
  if (errors.length > 0) {
    throw new InputError(
      `row ${text.slice(0, errors[0].offset).split(/\r\n?|\n/).length} is not JSON`,
    );
  }
  if (!isFields(json)) return undefined;
  const listed = Object.keys(json).find((name) => name.toLowerCase() === stem.toLowerCase());
  return statedIn(listed && isFields(json[listed]) ? json[listed] : json);
}

function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null;
}

function fieldsOfRc(text: string): Fields {
  const rows = new Map(
    [...text.matchAll(/^\s*([\w.]+)[ \t]*=[ \t]*(\S+)/gm)].map(([, name, value]) => [name, value]),
  );
  return Object.fromEntries(
    Object.entries(OPTIONS).map(([option, [name = ""]]) => [option, rows.get(name)]),
  );
}

/** `given` holds the options, either itself or in its field `options`. Throws `InputError`. */
export function statedIn(given: Fields): Stated | undefined {
  const fields = isFields(given.options) ? given.options : given;
  const has = (option: string): boolean => (fields[option] ?? "") !== "";
  if (!Object.keys(OPTIONS).some(has)) return undefined;

  const read = <Value>(
    option: Option,
    wanted: string,
    convert: (text: string) => Value | undefined,
  ): Value => {
    const text = String(has(option) ? fields[option] : OPTIONS[option][1]).trim();
    const value = convert(text.toLowerCase());
    if (value === undefined) {
      throw new InputError(`${option} must be ${wanted}, not "${text.slice(0, 40)}"`);
    }
    return value;
  };
  const isOn = (option: Option): boolean => read(option, "true or false", switchOf);
  return {
    quirks: {
      shift: isOn("shiftQuirks"),
      keepI: isOn("loadStoreQuirks"),
      shortI: false,
      jump: isOn("jumpQuirks"),
      wrap: !isOn("clipQuirks"),
      keepVF: !isOn("logicQuirks"),
      flagFirst: isOn("vfOrderQuirks"),
      noWait: !isOn("vBlankQuirks"),
      hp48: false,
    },
    speed: has("tickrate") ? read("tickrate", "a whole number above 0", speedOf) : undefined,
    colours: COLOUR_OPTIONS.some(has)
      ? COLOUR_OPTIONS.map((option) => read(option, "a colour", colourOf))
      : undefined,
    rotation: read(
      "screenRotation",
      "0, 90, 180 or 270",
      (text) => ROTATIONS.find((each) => each === Number(text)),
    ),
  };
}

function switchOf(text: string): boolean | undefined {
  return /^(true|1)$/.test(text) ? true : /^(false|0)$/.test(text) ? false : undefined;
}

function speedOf(text: string): number | undefined {
  const speed = Number(text);
  return Number.isInteger(speed) && speed > 0 ? Math.min(speed, TOP_SPEED) : undefined;
}

/** Octo hands colours to a canvas, so they may be any that CSS knows. */
function colourOf(text: string): string | undefined {
  const [, rgb] = Object.entries(colourNames).find(([name]) => name === text) ?? [];
  if (rgb) return `#${rgb.map((byte) => hex(byte, 2)).join("")}`;
  const [, digits] = text.match(/^#?([\da-f]{3}|[\da-f]{6})$/) ?? [];
  return digits && `#${digits.length === 3 ? digits.replace(/./g, "$&$&") : digits}`;
}

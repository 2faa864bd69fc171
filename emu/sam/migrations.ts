/** Brings the states of earlier releases up to date. */

import { lengthenOverhang } from "../sound_buffer.ts";
import {
  bytes,
  checked,
  fields,
  flag,
  list,
  type Migration,
  nullable,
  type SavedParts,
  someFields,
  text,
  whole,
} from "../state.ts";
import { parseStoredLine } from "./basic/compile.ts";
import { firstStep, positionOf } from "./basic/line.ts";
import { LINE_HEADER_BYTES } from "./basic/program.ts";
import { DIRECT_LINE } from "./basic/state.ts";
import { wordAt } from "../bytes.ts";
import { textOf } from "./firmware/system.ts";
import { PAGE_SIZE, RAM_SIZE } from "./hardware.ts";

const VERSION_1 = someFields({
  board: someFields({ pages: list(nullable(bytes(PAGE_SIZE)), RAM_SIZE / PAGE_SIZE) }),
  firmware: someFields({
    direct: text,
    next: list(whole, 3),
    data: fields({ line: whole, item: whole, inList: flag }),
    tones: list(whole),
    interrupted: list(whole),
    stop: nullable(someFields({})),
  }),
});

// deno-fmt-ignore
const SYSTEM_FIELDS = [
  "output", "printed", "control", "scrollPrompt", "pause", "sounding", "maskedFrames", "heldKeys",
  "latestKey", "repeatingKey", "keyQueue", "inCode",
];

/** Version 1 counted the parser's steps and DATA items, where version 2 has offsets in the text. */
const firmwareFrom1: Migration = (parts) => {
  if (!("firmware" in parts)) return parts;
  const { board, firmware } = checked(VERSION_1, parts);
  const { next: [address, statement, part], data, tones, interrupted, stop, ...rest } = firmware;
  const ram = new Uint8Array(RAM_SIZE);
  board.pages.forEach((page, number) => page && ram.set(page, number * PAGE_SIZE));
  const parse = (at: number) =>
    parseStoredLine(
      at === DIRECT_LINE ? rest.direct : textOf(ram, at + LINE_HEADER_BYTES, wordAt(ram, at + 2)),
    );
  const those = (inSystem: boolean) =>
    Object.fromEntries(
      Object.entries(rest).filter(([name]) => SYSTEM_FIELDS.includes(name) === inSystem),
    );

  const { steps } = parse(address);
  const { items } = parse(data.line);
  const offset = data.item > 0 ? (items[data.item - 1]?.offset ?? 0xffff) + 1 : 0;
  const [af, bc, de, hl, sp, pc, lmpr, inCode, interruptsOn] = interrupted;
  return {
    ...parts,
    firmware: {
      system: {
        ...those(true),
        tones: tones.flatMap((halfPeriodTStates, at) =>
          at % 2 ? [] : { halfPeriodTStates, halfCycles: tones[at + 1] }
        ),
        interrupted: interrupted.length === 0 ? null : {
          registers: { af, bc, de, hl, sp, pc },
          lmpr,
          inCode: inCode === 1,
          interruptsOn: interruptsOn === 1,
        },
      },
      basic: {
        ...those(false),
        data: { line: data.line, offset, inList: data.inList },
        stop: stop && { line: 0, ...stop },
      },
      next: positionOf({ address, steps }, firstStep({ steps }, statement) + part),
    },
  };
};

/**
 * `idleDrive` and `idleDeck` are those devices' parts at power-on, if they are fitted. Version 1 gave
 * a listing no drive. Version 2 had no recorder, and had a deck only for a program on tape.
 */
export function migrationsFor(idleDrive: SavedParts, idleDeck: SavedParts): Migration[] {
  return [
    (parts) => firmwareFrom1(lengthenOverhang({ ...idleDrive, ...parts })),
    (parts) => ({ ...idleDeck, ...parts }),
  ];
}

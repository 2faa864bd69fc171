/** Checks the entries of `memory` and `settings` that say where a value is. */

import { MACHINES } from "../../emu/machines.ts";
import type { MachineId } from "../../emu/machine.ts";
import { type Place, RADIX, scaled } from "../../emu/values/place.ts";
import type { Ensure } from "./game_rules.ts";
import type { PlaceEntry } from "./schema.ts";

const ADDRESS_FIELDS = ["bytes", "bank", "format", "order", "zero"] as const;
/** The limit on binary and BCD values. A longer one could be too large for a JavaScript number. */
const MOST_PACKED_BYTES = 6;

export function toPlace(id: MachineId, entry: PlaceEntry, field: string, ensure: Ensure): Place {
  const { variable, bytes = 1, bank, format, order, zero, times, plus } = entry;
  const isOneKind = (entry.address === undefined) !== (variable === undefined);
  ensure(isOneKind, field, "needs either an address or a variable");
  ensure(times !== 0, `${field}.times`, "must not be 0");
  if (variable) {
    for (const name of ADDRESS_FIELDS) {
      ensure(entry[name] === undefined, `${field}.${name}`, "goes only with an address");
    }
    // Spaces mean nothing in a name, and ! only says that a number is not an integer.
    return { variable: variable.toLowerCase().replace(/[\s!]/g, ""), ...given({ times, plus }) };
  }
  const { addressLimit, spec, banks } = MACHINES[id];
  const address = Number(entry.address);
  ensure(
    address + bytes <= addressLimit,
    `${field}.address`,
    `is beyond the ${spec.name}'s memory`,
  );
  ensure(
    bytes <= MOST_PACKED_BYTES || RADIX[format ?? "binary"] === 10,
    `${field}.bytes`,
    `must be a whole number from 1 to ${MOST_PACKED_BYTES}`,
  );
  ensure(
    bank === undefined || bank < (banks?.count ?? 0),
    `${field}.bank`,
    banks ? `must be from 0 to ${banks.count - 1}` : `addresses reach all the ${spec.name}'s RAM`,
  );
  ensure(zero === undefined || format === "text", `${field}.zero`, 'goes only with "text"');
  return { address, bytes, ...given({ bank, format, order, zero, times, plus }) };
}

/** The smallest and the largest value that can be written to a place. */
export function rangeOf(place: Place): [least: number, most: number] {
  const most = "address" in place ? RADIX[place.format ?? "binary"] ** place.bytes - 1 : Infinity;
  const ends = [scaled(0, place), scaled(most, place)];
  return [Math.max(Math.min(...ends), 0), Math.max(...ends)];
}

function given<Fields extends object>(fields: Fields): Partial<Fields> {
  const stated = Object.entries(fields).filter(([, value]) => value !== undefined);
  return Object.fromEntries(stated) as Partial<Fields>;
}

/** Packs an edited listing for a link, and makes a cartridge from one. */

import { applyDelta, createDelta, getDeltaTargetSize } from "fossil-delta";
import { InputError } from "../../emu/errors.ts";
import { loadFormats } from "../../emu/load.ts";
import { readAddress } from "../../emu/values/place.ts";
import type { Values } from "../run/game.ts";
import type { Cartridge } from "../run/run.ts";
import type { Edit } from "../run/round_kind.ts";
import { mangled } from "./mangled.ts";
import { LARGEST_UNPACKED_BYTES, pack, tooLarge, unpack } from "./packing.ts";

export async function packEdit(original: string, edited: string): Promise<Edit> {
  const encoder = new TextEncoder();
  const delta = createDelta(encoder.encode(original), encoder.encode(edited));
  return { form: "edit", packed: await pack(delta) };
}

/** Unpacks the listing that a link carries. `edition` is the edition that the link was made on. */
export async function sourceIn({ form, packed }: Edit, edition: Cartridge): Promise<string> {
  const unpacked = await unpack(packed);
  const bytes = form === "edit" ? patched(await originalOf(edition), unpacked) : unpacked;
  return new TextDecoder().decode(bytes);
}

async function originalOf({ sourceUrl }: Cartridge): Promise<Uint8Array> {
  const response = sourceUrl && await fetch(sourceUrl);
  if (!response || !response.ok) throw new InputError("the listing that it changes is not here");
  return new TextEncoder().encode(await response.text());
}

function patched(original: Uint8Array, delta: Uint8Array): Uint8Array {
  try {
    if (getDeltaTargetSize(delta) <= LARGEST_UNPACKED_BYTES) return applyDelta(original, delta);
  } catch {
    throw mangled();
  }
  throw tooLarge();
}

/**
 * Compiles an edited listing into a cartridge. If the edit changes a setting's value in the
 * program, that value becomes the setting's default.
 */
export async function withSource(edition: Cartridge, source: string): Promise<Cartridge> {
  const { game, media, start } = edition;
  if (media?.kind !== "program") throw new InputError("this game has no listing to change");
  const edited = { ...media, bytes: (await loadFormats(game.machine)).compile(source) };
  const [before, after] = [start({ media }), start({ media: edited })];
  const settings = Object.entries(game.settings).map(([name, setting]) => {
    if (!("address" in setting)) return [name, setting];
    const value = readAddress(after, setting);
    return [
      name,
      value === readAddress(before, setting) ? setting : { ...setting, default: value },
    ];
  });
  return {
    ...edition,
    game: { ...game, settings: Object.fromEntries(settings) },
    media: edited,
    edited: true,
  };
}

/** Returns `settings` without those whose values the edit has changed in the program. */
export function settingsBeside(edited: Cartridge, edition: Cartridge, settings: Values): Values {
  const isUntouched = ([name]: [string, number]): boolean =>
    edited.game.settings[name]?.default === edition.game.settings[name]?.default;
  return Object.fromEntries(Object.entries(settings).filter(isUntouched));
}

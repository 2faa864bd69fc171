/** Packs a user's own file, with what it has been taught, as a game's folder. */

import { zipSync } from "fflate";
import { statementOf } from "../../emu/chip8/stated.ts";
import { crc32 } from "../../emu/crc32.ts";
import { extensionOf, stemOf } from "../../emu/files/downloads.ts";
import { readName } from "../../emu/files/file_name.ts";
import { hyphenated } from "../../emu/files/hyphenated.ts";
import { loadFormats } from "../../emu/load.ts";
import type { MachineId, Media } from "../../emu/machine.ts";
import { isBasic } from "../../emu/machines.ts";
import { discsOf } from "../../emu/media/disc_set.ts";
import type { Pad } from "../run/game.ts";
import type { Cartridge } from "../run/run.ts";
import { setField } from "./json_edits.ts";
import { declaredIn } from "./lessons.ts";
import type { Texts } from "./notebook.ts";

/** These game.json fields are dropped, since they name files that the library did not keep. */
const LEFT_BEHIND = ["$schema", "downloads", "texts", "imported"];

/** `pad` is the pad that the user has chosen in place of the game's own, if any. */
export async function gameFolderZip(
  { game: { title: fileName, machine }, media }: Cartridge,
  texts: Texts,
  pad: Pad | undefined,
): Promise<{ name: string; bytes: Uint8Array }> {
  const { pads, poster, ...declared } = declaredIn(texts);
  const title = declared.title ??
    (readName(fileName.replace(/\.[a-z]\w{1,3}$/i, "")).title || fileName);
  const stem = stemOf(hyphenated(title) ?? "");
  const program = `${stem}.${extensionOf(machine, media!)}`;
  const [first, ...otherDiscs] = media!.kind === "disc" ? discsOf(media!) : [];
  const others = otherDiscs.map(({ bytes }, index) =>
    [`${stem}-${index + 2}.${extensionOf(machine, { kind: "disc", bytes })}`, bytes] as const
  );
  const identity = {
    title,
    machine,
    ...media!.kind === "program" && media!.options && statementOf(media!.options),
    program,
    start: media!.kind === "disc" ? media!.start : undefined,
    otherDiscs: others.length > 0 ? others.map(([name]) => name) : undefined,
  };
  const fields = {
    // `identity` is spread twice: here so that its fields come first, and below so that its values
    // win.
    ...identity,
    pads: pad ? { ...pads, [Object.keys(pads ?? {})[0] ?? "main"]: pad } : pads,
    ...declared,
    poster: typeof poster === "object" ? poster : undefined,
    ...identity,
  };
  const gameJson = Object.entries(fields)
    .filter(([name, value]) => value !== undefined && !LEFT_BEHIND.includes(name))
    .reduce((text, [name, value]) => setField(text, [name], value), "{}\n");
  const utf8 = new TextEncoder();
  const files = {
    "game.json": utf8.encode(gameJson),
    "manual.md": utf8.encode(texts.manual),
    [program]: first?.bytes ?? await programFile(machine, media!),
    ...Object.fromEntries(others),
  };
  return { name: `${stem}.zip`, bytes: zipSync({ [stem]: files }) };
}

/** BASIC is saved as a listing, unless compiling that listing would give different bytes. */
async function programFile(machine: MachineId, { kind, bytes }: Media): Promise<Uint8Array> {
  if (kind !== "program" || !isBasic(machine)) return bytes;
  const { list, compile } = await loadFormats(machine);
  try {
    const listing = list!(bytes);
    return crc32(compile(listing)) === crc32(bytes) ? new TextEncoder().encode(listing) : bytes;
  } catch {
    return bytes;
  }
}

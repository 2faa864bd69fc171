import { concatBytes } from "../bytes.ts";
import type { Media } from "../machine.ts";
import { fileNameOf, splitPart } from "./paths.ts";
import type { Program } from "./program.ts";

/** A program's media together with its other discs, labelled as their files' names have them. */
export function joinDiscs(
  { media, name = "", otherDiscs = [] }: Pick<Program, "media" | "name" | "otherDiscs">,
): Media {
  if (media.kind !== "disc" || otherDiscs.length === 0) return media;
  const all = [{ name, bytes: media.bytes }, ...otherDiscs];
  const parts = all.map(({ name }) => labelIn(fileNameOf(name)));
  const areNamed = !parts.includes("") && new Set(parts).size === parts.length;
  return {
    ...media,
    bytes: concatBytes(all.map(({ bytes }) => bytes)),
    discs: all.map(({ bytes }, index) => ({
      label: areNamed ? parts[index] : `Disc ${index + 1}`,
      length: bytes.length,
    })),
  };
}

/** "Game (Disk 1 of 2).dsk" gives "Disk 1", and "game_side_b.dsk" gives "Side B". */
function labelIn(fileName: string): string {
  return splitPart(fileName).part.toLowerCase()
    .replace(/[ _]?of[ _]?\d+/g, "")
    .replace(/(dis[ck]o?|side|face|cara|seite|tape)[ _.-]?(\d*[ab]?)[ _,-]*/g, "$1 $2 ")
    .replace(/\b[a-z]|(?<=\d)[ab]/g, (letter) => letter.toUpperCase())
    .trim();
}

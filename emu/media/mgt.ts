/** The SAM's plain disc images, MGT, IMG and SAD, which hold only the sectors' data. */

import { ascii, asciiBytes } from "../bytes.ts";
import { InputError } from "../errors.ts";
import { encodeDsk } from "./dsk.ts";
import { Floppy, MAX_CYLINDERS, type Surfaces } from "./floppy.ts";

interface Layout {
  cylinders: number;
  sides: number;
  sectors: number;
  sizeCode: number;
  header: Uint8Array;
  /** SAD and IMG store all of one side and then the other. MGT alternates them. */
  sidesInSequence: boolean;
}

const MGT_CYLINDER_BYTES = 2 * 10 * 512;
export const MGT_BYTES = 80 * MGT_CYLINDER_BYTES;
/** Some tools image the few extra tracks that most drives can reach. */
const MAX_MGT_CYLINDERS = 84;

const SAD_SIGNATURE = "Aley's disk backup";
const SAD_HEADER_BYTES = SAD_SIGNATURE.length + 4;

const hasMgtLength = ({ length }: Uint8Array): boolean =>
  length >= MGT_BYTES && length <= MAX_MGT_CYLINDERS * MGT_CYLINDER_BYTES;

/** The format has no signature, so only a whole number of cylinders is taken as proof. */
export function isMgt(bytes: Uint8Array): boolean {
  return hasMgtLength(bytes) && bytes.length % MGT_CYLINDER_BYTES === 0;
}

/** Ignores any bytes after the last whole cylinder. Pass `sidesInSequence` for an IMG image. */
export function parseMgt(bytes: Uint8Array, sidesInSequence = false): Floppy {
  if (!hasMgtLength(bytes)) {
    throw new InputError(`an MGT disc image has ${MGT_BYTES} bytes, but this has ${bytes.length}`);
  }
  const cylinders = Math.floor(bytes.length / MGT_CYLINDER_BYTES);
  const header = new Uint8Array(0);
  return parse(bytes, { cylinders, sides: 2, sectors: 10, sizeCode: 2, header, sidesInSequence });
}

export function isSad(bytes: Uint8Array): boolean {
  return ascii(bytes.subarray(0, SAD_SIGNATURE.length)) === SAD_SIGNATURE;
}

export function parseSad(bytes: Uint8Array): Floppy {
  const geometry = bytes.subarray(SAD_SIGNATURE.length, SAD_HEADER_BYTES);
  const [sides, cylinders, sectors, sizeIn64s] = geometry;
  const sizeCode = [2, 4, 8, 16].indexOf(sizeIn64s);
  const possible = (sides === 1 || sides === 2) && cylinders > 0 && cylinders <= MAX_CYLINDERS &&
    sectors > 0 && sizeCode >= 0;
  if (!possible) throw new InputError("the SAD disc image's header describes no real disc");
  const needed = SAD_HEADER_BYTES + sides * cylinders * sectors * (128 << sizeCode);
  if (bytes.length < needed) {
    throw new InputError(`the SAD disc image is cut short: ${bytes.length} of ${needed} bytes`);
  }
  const header = Uint8Array.of(...asciiBytes(SAD_SIGNATURE), ...geometry);
  return parse(bytes, { cylinders, sides, sectors, sizeCode, header, sidesInSequence: true });
}

function offsetOf(layout: Layout, cylinder: number, side: number, record: number): number {
  const track = layout.sidesInSequence
    ? side * layout.cylinders + cylinder
    : cylinder * layout.sides + side;
  return layout.header.length + (track * layout.sectors + record - 1) * (128 << layout.sizeCode);
}

function parse(bytes: Uint8Array, layout: Layout): Floppy {
  const { sizeCode } = layout;
  const times = <T>(length: number, make: (index: number) => T): T[] =>
    Array.from({ length }, (_, index) => make(index));
  // Not `slice`, which on a Node Buffer would share the caller's bytes.
  const copy = new Uint8Array(bytes);
  const surfaces: Surfaces = times(
    layout.cylinders,
    (cylinder) =>
      times(layout.sides, (head) =>
        times(layout.sectors, (index) => {
          const start = offsetOf(layout, cylinder, head, index + 1);
          const data = copy.subarray(start, start + (128 << sizeCode));
          return { cylinder, head, record: index + 1, sizeCode, data };
        })),
  );
  return new Floppy(surfaces, (floppy) => encode(floppy, layout) ?? encodeDsk(floppy, true));
}

/** Returns undefined if the disc has been formatted in a way that only an extended DSK can hold. */
function encode(floppy: Floppy, layout: Layout): Uint8Array | undefined {
  const { cylinders, sides, sectors, sizeCode, header } = layout;
  if (floppy.cylinders !== cylinders || floppy.sides !== sides) return undefined;
  const image = new Uint8Array(header.length + cylinders * sides * sectors * (128 << sizeCode));
  image.set(header);
  for (let cylinder = 0; cylinder < cylinders; cylinder++) {
    for (let side = 0; side < sides; side++) {
      if (floppy.track(cylinder, side).length !== sectors) return undefined;
      for (let record = 1; record <= sectors; record++) {
        const sector = floppy.sector(cylinder, side, record);
        if (sector?.data.length !== 128 << sizeCode || sector.cylinder !== cylinder) return;
        image.set(sector.data, offsetOf(layout, cylinder, side, record));
      }
    }
  }
  return image;
}

/** Tells a SAM's DSK image from a CPC's, which has nine sectors a track or numbers them from 65. */
export function hasSamTracks(floppy: Floppy): boolean {
  return floppy.sides === 2 && [1, 10].every((record) => floppy.sector(0, 0, record));
}

/**
 * A game on several discs or sides is one piece of media, with the images joined end to end, so
 * that it is published, stored and exported like any other.
 */

import type { Media } from "../machine.ts";

export type DiscMedia = Media & { kind: "disc" };

export interface LabelledDisc {
  label: string;
  bytes: Uint8Array;
}

/** The images that the media holds, in order. A disc on its own has an empty label. */
export function discsOf({ bytes, discs }: DiscMedia): LabelledDisc[] {
  let end = 0;
  return (discs ?? [{ label: "", length: bytes.length }])
    .map(({ label, length }) => ({ label, bytes: bytes.subarray(end, end += length) }));
}

/** The media that a machine starts on. For a set of discs, that is the first disc alone. */
export function startingMedia(media: Media): Media {
  if (media.kind !== "disc" || !media.discs) return media;
  return { kind: "disc", bytes: discsOf(media)[0].bytes, start: media.start };
}

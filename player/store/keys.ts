/** Every key that anything is stored under. docs/saves-and-links.md says what each holds. */

import type { MachineId } from "../../emu/machine.ts";

/** In localStorage. `game` is a cartridge's id. */
export const SMALL = {
  preferences: "preferences",
  played: "played",
  favourites: "favourites",
  tail: (round: string) => `tail/${round}`,
  kept: (game: string) => `kept/${game}`,
  settings: (game: string) => `settings/${game}`,
  days: (game: string) => `days/${game}`,
};

/** In IndexedDB. */
export const LARGE = {
  round: (game: string, name: string) => `round/${name}/${game}`,
  slot: (game: string, number: number) => `slot${number}/${game}`,
  /** What a slot held before it was last written to. */
  previous: (key: string) => `previous/${key}`,
  /** Where something goes that must make way but must not be lost. */
  aside: (key: string, stamp: number = Date.now()) => `aside/${stamp}/${key}`,
  records: (game: string) => `records/${game}`,
  draft: (game: string) => `draft/${game}`,
  disc: (game: string) => `disc/${game}`,
  tape: (game: string) => `tape/${game}`,
  library: (game: string) => `library/${game}`,
  media: (game: string) => `media/${game}`,
  readme: (game: string) => `readme/${game}`,
  /** Each program on a disc is taught apart. `start` is absent for the one that starts by itself. */
  taught: (game: string, start?: string) => `taught/${start ? `${start}/` : ""}${game}`,
  rom: (machine: MachineId, name: string) => `rom/${machine}/${name}`,
  /** What a game's page, or else `play/`, ran last. */
  choice: (game: string | undefined) => game === undefined ? "choice/play" : `choice/games/${game}`,
};

/** Version 1 kept a round under `resume`, `guest` or `previous`, and such a round stays there. */
const SAVE_KEY = /^(?:aside\/\d+\/)?(?:previous\/)?(?:round\/[^/]+|resume|guest|(slot)\d)\/(.+)$/;

/** The game whose round or slot a key names, if it names one. */
export function gameOfSave(key: string): string | undefined {
  return SAVE_KEY.exec(key)?.[2];
}

/** Whether a key names a round, and not a slot or something that was set aside. */
export function isRound(key: string): boolean {
  return /^(round|resume|guest)\//.test(key);
}

export function isSlot(key: string): boolean {
  return SAVE_KEY.exec(key)?.[1] !== undefined;
}

export function roundOfTail(key: string): string | undefined {
  return /^tail\/(.+)/.exec(key)?.[1];
}

/** The key that a value had before it was set aside, if it was. */
export function keyBeforeAside(key: string): string | undefined {
  return /^aside\/\d+\/(.+)/.exec(key)?.[1];
}

/** Whether a key's value is numbers of which the highest count. */
export function holdsScores(key: string): boolean {
  return /^(played$|(kept|days)\/)/.test(key);
}

/** Tells this site's keys from those of a site in a folder below it, whose name starts the same. */
export function isSmallKey(key: string): boolean {
  return /^((preferences|played|favourites)$|(tail|kept|settings|days)\/)/.test(key);
}

/** A key for a round that no other has, on any device. */
export function newRoundKey(game: string): string {
  return LARGE.round(game, uniqueName());
}

export function uniqueName(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36))
    .join("");
}

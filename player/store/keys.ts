/** Every key that anything is stored under. docs/formats.md says what each holds. */

import type { MachineId } from "../../emu/machine.ts";
import type { Cartridge } from "../run/run.ts";

/** The keys in localStorage. `game` is a cartridge's id. */
export const LOCAL_KEYS = {
  preferences: "preferences",
  played: "played",
  favourites: "favourites",
  /** Each autosaver has its own key, so that two tabs never write to the same one. */
  recentInputs: (game: string, writer: string) => `recent/${writer}/${game}`,
};

/** The keys in IndexedDB. */
export const DATABASE_KEYS = {
  rounds: (game: string) => `rounds/${game}`,
  /** `round` is the id of a round in the game's list. */
  save: (game: string, round: string) => `${round}/${game}`,
  results: (game: string) => `results/${game}`,
  settings: (game: string) => `settings/${game}`,
  kept: (game: string) => `kept/${game}`,
  slot: (game: string, number: number) => `slot${number}/${game}`,
  /** What a slot held before it was last written to. */
  previous: (key: string) => `previous/${key}`,
  /** Holds a value that was replaced, so that the user can bring it back. */
  aside: (key: string, stamp: number) => `aside/${stamp}/${key}`,
  draft: (game: string) => `draft/${game}`,
  disc: (game: string) => `disc/${game}`,
  tape: (game: string) => `tape/${game}`,
  library: (game: string) => `library/${game}`,
  media: (game: string) => `media/${game}`,
  readme: (game: string) => `readme/${game}`,
  /**
   * Each program on a disc is taught separately. `start` names the program, and is absent for the
   * program that starts by default.
   */
  taught: (game: string, start?: string) => `taught/${start ? `${start}/` : ""}${game}`,
  rom: (machine: MachineId, name: string) => `rom/${machine}/${name}`,
  /** What a game's page ran last or, with no game, what `play/` ran last. */
  choice: (game: string | undefined) => game === undefined ? "choice/play" : `choice/games/${game}`,
};

/**
 * Returns the id of the game that a key belongs to, if any. The id of a user's file or of a bare
 * machine contains a slash, as in `file/…`.
 */
export function gameOf(key: string): string | undefined {
  if (/^(rom|choice)\//.test(key)) return undefined;
  const [, id] = /\/((?:file|bare)\/[^/]+)(?:\/\d+)?$/.exec(key) ??
    /^(?:aside\/\d+\/)?disc\/([^/]+)/.exec(key) ?? /\/([^/]+)$/.exec(key) ?? [];
  return id;
}

/**
 * Returns the round's id if the key holds a round's save. The first release's ids lack `round/`.
 */
export function roundOf(key: string): string | undefined {
  return /^((?:aside\/\d+\/)?(?:previous\/)?(?:round\/[^/]+|resume|guest))\//.exec(key)?.[1];
}

/** Returns the original key of a value that was set aside, or undefined for any other key. */
export function keyBeforeAside(key: string): string | undefined {
  return /^aside\/\d+\/(.+)/.exec(key)?.[1];
}

/** Matches the keys, in either store, that only earlier releases wrote. */
export const EARLIER_KEY = { local: /^(tail|kept|settings|days)\//, database: /^records\// };

/**
 * The fields that are needed to find a game's stored data, including data stored under a former
 * name or by an earlier release.
 */
export type GameIdentity = Pick<Cartridge, "id" | "formerIds" | "editions" | "media">;

/**
 * The key under which the first release stored a site game's changed disc. Unlike today's keys, it
 * does not say which edition the disc came from.
 */
export function unnumberedDiscKey({ id, editions, media }: GameIdentity): string | undefined {
  return editions && media?.kind === "disc" ? DATABASE_KEYS.disc(id) : undefined;
}

/**
 * Whether a localStorage key belongs to this site. The prefix is not enough to tell, since the keys
 * of another site in a subfolder begin with it too.
 */
export function isLocalKey(key: string): boolean {
  return /^((preferences|played|favourites)$|recent\/)/.test(key) || EARLIER_KEY.local.test(key);
}

/** An id that no other round has, on any device. */
export function newRoundId(): string {
  return `round/${uniqueName()}`;
}

export function uniqueName(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36))
    .join("");
}

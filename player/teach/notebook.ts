/**
 * A `Notebook` is where the Teach panel saves its changes: the game's folder under `inlay dev`, or
 * the library on `play/`.
 */

/** The two files of a game's folder that teaching changes. */
export interface Texts {
  gameJson: string;
  manual: string;
}

export interface Notebook {
  read(): Promise<Texts>;
  /**
   * Saves `after` and applies it to the running game. Throws, and changes nothing, if `after` is
   * invalid or the saved texts no longer equal `before`.
   */
  write(before: Texts, after: Texts): Promise<void>;
  /** Downloads the game as a folder. Absent if the user already has the folder. */
  download?(): Promise<void>;
}

export function isSameTexts(a: Texts, b: Texts): boolean {
  return a.gameJson === b.gameJson && a.manual === b.manual;
}

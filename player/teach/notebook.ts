/** Where the Teach panel keeps what it learns: a game's folder under `dev`, or else the library. */

/** The two files of a game's folder that teaching changes. */
export interface Texts {
  gameJson: string;
  manual: string;
}

export interface Notebook {
  read(): Promise<Texts>;
  /**
   * Keeps `after`, and gives it to the running game. Throws, and changes nothing, if it has a fault
   * or if what is kept is no longer `before`.
   */
  write(before: Texts, after: Texts): Promise<void>;
  /** Hands the user the game's folder, where they do not have it already. */
  download?(): Promise<void>;
}

export function isSameTexts(a: Texts, b: Texts): boolean {
  return a.gameJson === b.gameJson && a.manual === b.manual;
}

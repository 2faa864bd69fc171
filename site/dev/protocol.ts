/** The paths and messages that the development server shares with its scripts in the page. */

import type { Texts } from "../../player/teach/notebook.ts";

export const SCRIPT_PATH = "/__inlay/dev.js";
export const TEACH_SCRIPT_PATH = "/__inlay/teach.js";
export const TEACH_STYLES_PATH = "/__inlay/teach.css";
export const STATE_PATH = "/__inlay/state";

export interface DevState {
  /** The id of the last build that succeeded. */
  build: string;
  /** Why the latest build failed. */
  fault?: string;
}

/** The Teach panel reads a game's `Texts` here, under its slug, and posts a `Change` to them. */
export const TEXTS_PATH = "/__inlay/texts/";
/** The header for the secret token that the server puts in each page that it serves. */
export const TOKEN_HEADER = "x-inlay-token";

export interface Change {
  before: Texts;
  after: Texts;
}

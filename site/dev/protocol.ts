/** What the development server and its script in the page agree on. */

import type { Texts } from "../../player/teach/notebook.ts";

export const SCRIPT_PATH = "/__inlay/dev.js";
export const TEACH_SCRIPT_PATH = "/__inlay/teach.js";
export const TEACH_STYLES_PATH = "/__inlay/teach.css";
export const STATE_PATH = "/__inlay/state";

export interface DevState {
  /** Names the last build that succeeded. */
  build: string;
  /** Why the latest build failed. */
  fault?: string;
}

/** The Teach panel reads a game's `Texts` here, under its slug, and posts a `Change` to them. */
export const TEXTS_PATH = "/__inlay/texts/";
/** Carries the secret that the server puts in the pages that it serves. */
export const TOKEN_HEADER = "x-inlay-token";

export interface Change {
  before: Texts;
  after: Texts;
}

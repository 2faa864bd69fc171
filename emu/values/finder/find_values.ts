/** Finds a game's score, lives and end with no help, after the explorer has found its play. */

import type { Walk } from "../../explorer/walk.ts";
import type { Walker } from "../../explorer/walker.ts";
import type { Steps } from "../../headless.ts";
import type { Variables } from "../../variables.ts";
import { findInBasic } from "./basic.ts";
import { findInChip8 } from "./chip8.ts";
import type { FoundValues } from "./found.ts";
import { Arcade } from "./games.ts";

export function* findValues(walker: Walker, walk: Walk, language: Variables): Steps<FoundValues> {
  const arcade = new Arcade(walker, walk, language);
  if (arcade.starts.length === 0) return {};
  return yield* (language.listing ? findInBasic : findInChip8)(arcade);
}

/**
 * This folder finds a game's score, lives and end with no help from the user, once the explorer has
 * found how to play it. basic.ts handles BASIC listings, and chip8.ts handles CHIP-8 programs.
 */

import type { Walk } from "../../explorer/walk.ts";
import type { Walker } from "../../explorer/walker.ts";
import type { Steps } from "../../headless.ts";
import type { Variables } from "../../variables.ts";
import { findInBasic } from "./basic.ts";
import { findInChip8 } from "./chip8.ts";
import type { FoundValues } from "./found.ts";
import { AutoPlayer } from "./games.ts";

export function* findValues(walker: Walker, walk: Walk, language: Variables): Steps<FoundValues> {
  const autoPlayer = new AutoPlayer(walker, walk, language);
  if (autoPlayer.starts.length === 0) return {};
  return yield* (language.listing ? findInBasic : findInChip8)(autoPlayer);
}

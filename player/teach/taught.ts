/** What a user's own file has been taught: the same things that a game's folder says about it. */

import * as v from "valibot";

export const taughtSchema = v.object({
  /** game.json as it is written. The file itself gives the title, the machine and the program. */
  declared: v.record(v.string(), v.unknown()),
  /** The text of manual.md. */
  manual: v.optional(v.string()),
});

export type Taught = v.InferOutput<typeof taughtSchema>;

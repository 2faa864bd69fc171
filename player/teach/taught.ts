/** The game.json and manual that the Teach panel has made for a user's own file. */

import * as v from "valibot";

export const taughtSchema = v.object({
  /** game.json as it is written. The file itself gives the title, the machine and the program. */
  declared: v.record(v.string(), v.unknown()),
  /** The text of manual.md. */
  manual: v.optional(v.string()),
});

export type Taught = v.InferOutput<typeof taughtSchema>;

/** An edited listing, as it is stored. */

import * as v from "valibot";

export const DRAFT_VERSION = 1;

const draftSchema = v.object({
  version: v.literal(DRAFT_VERSION),
  savedAt: v.number(),
  /** Absent while the text is the original, so that it follows the site's updates. */
  text: v.optional(v.string()),
  /** What was last run. It stays in the address bar, and among the drafts, while the text changes. */
  ran: v.optional(v.string()),
  /** Texts that something else has replaced, the newest first. */
  earlier: v.array(v.string()),
});

export type StoredDraft = v.InferOutput<typeof draftSchema>;

export function asDraft(value: unknown): StoredDraft | undefined {
  return v.is(draftSchema, value) ? value : undefined;
}

/** This device's text stays in the editor, and the other is the first of the earlier drafts. */
export function mergedDrafts(here: unknown, incoming: unknown): StoredDraft | undefined {
  const [ours, theirs] = [asDraft(here), asDraft(incoming)];
  if (!ours || !theirs) return undefined;
  const text = ours.text ?? theirs.text;
  const others = [theirs.text, ...ours.earlier, theirs.ran, ...theirs.earlier];
  const earlier = [...new Set(others.flatMap((each) => each && each !== text ? each : []))];
  return { ...ours, savedAt: Math.max(ours.savedAt, theirs.savedAt) + 1, text, earlier };
}

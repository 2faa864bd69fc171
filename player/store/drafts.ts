/** An edited listing, as it is stored. */

import * as v from "valibot";

export const DRAFT_VERSION = 1;

const draftSchema = v.object({
  version: v.literal(DRAFT_VERSION),
  savedAt: v.number(),
  /** Absent while the listing is unchanged, so that the editor shows the site's latest version. */
  text: v.optional(v.string()),
  /**
   * The text that was last run. While the user edits on, this text stays in the address bar and in
   * the list of drafts.
   */
  ran: v.optional(v.string()),
  /** Earlier texts that were replaced, newest first. */
  earlier: v.array(v.string()),
});

export type StoredDraft = v.InferOutput<typeof draftSchema>;

export function asDraft(value: unknown): StoredDraft | undefined {
  return v.is(draftSchema, value) ? value : undefined;
}

/**
 * Merges two drafts. This device's text stays in the editor, and the incoming text becomes the
 * newest earlier draft.
 */
export function mergedDrafts(here: unknown, incoming: unknown): StoredDraft | undefined {
  const [ours, theirs] = [asDraft(here), asDraft(incoming)];
  if (!ours || !theirs) return undefined;
  const text = ours.text ?? theirs.text;
  const others = [theirs.text, ...ours.earlier, theirs.ran, ...theirs.earlier];
  const earlier = [...new Set(others.flatMap((each) => each && each !== text ? each : []))];
  return { ...ours, savedAt: Math.max(ours.savedAt, theirs.savedAt) + 1, text, earlier };
}

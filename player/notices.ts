import { signal } from "@preact/signals-core";

/** A message beside the picture. It is always shown as text. */
export interface Notice {
  text: string;
  /** `run` may resolve to the next notice. */
  action?: { label: string; run(): Promise<Notice | void> | void };
  /** Whether it tells of a success or a failure. With none, it only informs. */
  tone?: "good" | "bad";
  /** Goes away by itself. */
  brief?: boolean;
}

const BRIEF_MS = 4000;
/** Long enough to read it, decide, and reach its button. */
const BRIEF_WITH_ACTION_MS = 10_000;

export const notice = signal<Notice | undefined>();

/** With no notice, it does nothing, so that it can take whatever an action has to say. */
export function notify(shown: Notice | void): void {
  if (!shown) return;
  notice.value = shown;
  if (shown.brief) setTimeout(() => dismiss(shown), shown.action ? BRIEF_WITH_ACTION_MS : BRIEF_MS);
}

export function dismiss(shown: Notice | undefined = notice.value): void {
  if (notice.value === shown) notice.value = undefined;
}

export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error.name === "QuotaExceededError") return "this browser’s storage is full";
  return error.message || error.name;
}

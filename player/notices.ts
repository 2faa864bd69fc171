import { signal } from "@preact/signals-core";

/** A message beside the picture. It is always shown as text. */
export interface Notice {
  text: string;
  /** A button on the notice. If `run` resolves to another notice, that is shown next. */
  action?: { label: string; run(): Promise<Notice | void> | void };
  /** Whether the notice reports a success or a failure. Plain information has no tone. */
  tone?: "good" | "bad";
  /** True for a notice that disappears by itself. */
  brief?: boolean;
}

const BRIEF_MS = 4000;
/** How long a brief notice with a button stays: time to read it, decide and reach the button. */
const BRIEF_WITH_ACTION_MS = 10_000;

export const notice = signal<Notice | undefined>();

/** Shows a notice. It ignores `undefined`, so that an action's result can be passed straight in. */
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

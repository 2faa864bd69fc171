import { signal } from "@preact/signals";

/** A message over the player. It is always shown as text. */
export interface Notice {
  text: string;
  action?: { label: string; run(): void };
  /** Goes away by itself. */
  brief?: boolean;
}

const BRIEF_MS = 4000;

export const notice = signal<Notice | undefined>();

export function notify(shown: Notice): void {
  notice.value = shown;
  if (shown.brief) setTimeout(() => dismiss(shown), BRIEF_MS);
}

export function dismiss(shown: Notice | undefined = notice.value): void {
  if (notice.value === shown) notice.value = undefined;
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

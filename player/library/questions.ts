/** The question that the library is asking the user, and the dialog that is open. */

import { signal } from "@preact/signals";

export interface Question {
  title: string;
  detail?: string;
  /** Things to list above the options. */
  items?: string[];
  options: { label: string; note?: string; isPrimary?: boolean }[];
  answer(index?: number): void;
}

export const question = signal<Question | undefined>();
/** The dialog that the bar under the screen has opened. */
export const barDialog = signal<"pad" | "disc" | undefined>();

/**
 * Asks a question. Resolves to the index of the chosen option, or to undefined if the user cancels.
 */
export function ask(
  title: string,
  options: Question["options"],
  detail?: string,
  items?: string[],
): Promise<number | undefined> {
  question.value?.answer();
  return new Promise((resolve) => {
    const asked: Question = {
      title,
      detail,
      items,
      options,
      answer(index) {
        if (question.value === asked) question.value = undefined;
        resolve(index);
      },
    };
    question.value = asked;
  });
}

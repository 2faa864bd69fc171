const ADDRESS =
  /(?<![\w.+-])(?:mailto:)?[\w.+-]+@(?:[a-z\d-]+\.)+(?!png|jpe?g|gif)[a-z]{2,}\b/.source;
/** Matches an email address with any brackets around it, unless they belong to a Markdown link. */
const MAIL = new RegExp(String.raw`,? ?(?<!\])[<(]${ADDRESS}[>)]|${ADDRESS}`, "gi");

/**
 * Removes email addresses. Authors give them to a game jam's judges, and do not expect them to be
 * published.
 */
export function withoutMail(text: string): string {
  return text.replace(MAIL, "");
}

/** Prepares an archive's text for publishing, by removing email addresses and control codes. */
export function publishable(text: string): string {
  return withoutMail(text).replaceAll("\f", "\n").replace(/[^\P{Cc}\t\n]/gu, "")
    .replaceAll("\ufffd", "?").replaceAll("\u00a0", " ");
}

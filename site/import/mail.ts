const ADDRESS =
  /(?<![\w.+-])(?:mailto:)?[\w.+-]+@(?:[a-z\d-]+\.)+(?!png|jpe?g|gif)[a-z]{2,}\b/.source;
/** Brackets round an address go with it, unless they are those of a Markdown link. */
const MAIL = new RegExp(String.raw`,? ?(?<!\])[<(]${ADDRESS}[>)]|${ADDRESS}`, "gi");

/** Authors give their mail addresses to a jam's judges, and a site would publish them to all. */
export function withoutMail(text: string): string {
  return text.replace(MAIL, "");
}

/** Makes a text from an archive fit for a page: with no mail address, and no control code. */
export function publishable(text: string): string {
  return withoutMail(text).replaceAll("\f", "\n").replace(/[^\P{Cc}\t\n]/gu, "")
    .replaceAll("\ufffd", "?").replaceAll("\u00a0", " ");
}

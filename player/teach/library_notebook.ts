/** Stores what is taught on `play/` in the library, with the file that is playing. */

import { InputError } from "../../emu/errors.ts";
import { readPlainText } from "../../emu/files/plain_text.ts";
import { escapeMarkdown, writeBlocks } from "../../emu/files/write_markdown.ts";
import type { Library } from "../library/library.ts";
import { download } from "../links/share.ts";
import { declaredIn } from "./lessons.ts";
import type { Notebook, Texts } from "./notebook.ts";

export function libraryNotebook(library: Library): Notebook {
  const read = (): Texts => ({
    gameJson: JSON.stringify(library.taught.value?.declared ?? {}, null, 2),
    manual: library.taught.value?.manual ?? manualFromReadme(library),
  });
  // The library stores game.json's values but not its layout, so only the values are compared.
  const contentOf = (texts: Texts): string => JSON.stringify([declaredIn(texts), texts.manual]);
  return {
    read: () => Promise.resolve(read()),
    async write(before, after) {
      if (contentOf(read()) !== contentOf(before)) {
        throw new InputError("this file has learned something else since, so it is left as it is");
      }
      const declared = declaredIn(after);
      const isOnlyReadme = after.manual === manualFromReadme(library) &&
        !declared.cues?.some(({ section }) => section);
      await library.teach({ declared, manual: isOnlyReadme ? undefined : after.manual });
    },
    async download() {
      const { gameFolderZip } = await import("./game_folder_zip.ts");
      const { session, player } = library.host;
      const { name, bytes } = await gameFolderZip(
        session.cartridge.value!,
        read(),
        player.chosenPad,
      );
      download(name, new Blob([bytes.slice()], { type: "application/zip" }));
    },
  };
}

/**
 * Converts a file's readme to Markdown. That serves as the manual until the user teaches a passage.
 */
function manualFromReadme({ readme }: Library): string {
  if (!readme.value) return "";
  const blocks = readPlainText(readme.value.text);
  const opening = blocks[0]?.kind === "heading" ? "" : "## About the game\n\n";
  return `${opening}${writeBlocks(blocks, (line) => escapeMarkdown(line), "##")}\n`;
}

/** A game's folder while it is being put together. */

import { extname } from "node:path";
import { InputError } from "../../emu/errors.ts";
import { stemOf } from "../../emu/files/downloads.ts";
import { stemOfFile } from "../../emu/files/paths.ts";
import { PLAIN_TEXT_CODE_PAGES, textOf } from "../../emu/files/text.ts";
import { measurePicture } from "../build/pictures.ts";
import { MAX_DOWNLOAD_BYTES } from "../folder/read_file.ts";
import type { GameFile } from "../../player/declarations/schema.ts";
import { fileKey } from "../folder/slugs.ts";
import type { Input } from "./inputs.ts";
import { withoutMail } from "./mail.ts";
import { faultIn } from "./report.ts";
import { firstFrameOf } from "./still_gif.ts";

const TEXT_EXTENSION = /^(|\.(txt|md|markdown|nfo|diz|me|1st|8o))$/i;

export class FolderDraft {
  readonly files = new Map<string, string | Uint8Array>([["game.json", ""], ["manual.md", ""]]);
  readonly downloads: GameFile["downloads"] = [];
  /** What the site's owner should check in this game. */
  readonly notes: string[] = [];
  /** Maps each file that was copied from the archive to its name in this folder. */
  readonly kept = new Map<Input, string>();

  /** Adds a file under a name that no other file or download has, and returns that name. */
  add(stem: string, extension: string, content: string | Uint8Array): string {
    const taken = [...this.files.keys(), ...this.downloads.map(({ file }) => file)].map(fileKey);
    for (let count = 1;; count++) {
      const name = `${stemOf(stem)}${count > 1 ? `-${count}` : ""}${extension.toLowerCase()}`;
      if (taken.includes(fileKey(name))) continue;
      this.files.set(name, content);
      return name;
    }
  }

  offer(file: string, label: string): string {
    this.downloads.push({ file, format: "file", label });
    return file;
  }

  keepDownload(input: Input, label: string): Promise<string | undefined> {
    return this.#keep(input, async (stem, extension) => {
      const bytes = await input.read(MAX_DOWNLOAD_BYTES);
      const { text } = TEXT_EXTENSION.test(extension)
        ? await textOf(bytes, PLAIN_TEXT_CODE_PAGES)
        : { text: "" };
      const published = withoutMail(text);
      const content = published === text ? bytes : published;
      return this.offer(this.add(stem, extension || ".txt", content), label);
    });
  }

  keepPicture(input: Input): Promise<string | undefined> {
    return this.#keep(input, async (stem) => {
      const bytes = await input.read();
      const { type } = measurePicture(bytes);
      // A page cannot pause a GIF or limit its flashes. So the page shows the first frame, and the
      // animation is offered as a download.
      const still = type === "gif" ? firstFrameOf(bytes) : undefined;
      const name = this.add(stem, `.${type}`, still ?? bytes);
      if (still) this.offer(this.add(`${stem}-moving`, ".gif", bytes), "Animation");
      return name;
    });
  }

  async #keep(
    input: Input,
    add: (stem: string, extension: string) => Promise<string>,
  ): Promise<string | undefined> {
    try {
      const stem = stemOfFile(input.name).replace(/\s*[[(].*/, "").replaceAll(" ", "-");
      if (!this.kept.has(input)) this.kept.set(input, await add(stem, extname(input.name)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.notes.push(`left out ${faultIn(input.name, error)}`);
    }
    return this.kept.get(input);
  }
}

/** Writes a new game's manual from whatever came with it. */

import { posix } from "node:path";
import type { Companions } from "../../emu/files/companions.ts";
import { titleKey } from "../../emu/files/file_name.ts";
import { fileNameOf, folderOf, pathKey } from "../../emu/files/paths.ts";
import { type Block, readPlainText } from "../../emu/files/plain_text.ts";
import { mentionsPlay, withoutBuilding } from "../../emu/files/readme.ts";
import type { Readme } from "../../emu/files/program.ts";
import type { MachineSpec } from "../../emu/machine.ts";
import { MAX_TEXT_BYTES } from "../folder/read_file.ts";
import type { FolderDraft } from "./folder_draft.ts";
import type { Archive, Input } from "./inputs.ts";
import { findMentions, type KeycapFor, withKeycaps } from "./key_mentions.ts";
import { keycapsFor, keysPage } from "./keys_page.ts";
import { publishable } from "./mail.ts";
import { guessedCodePage } from "./report.ts";
import type { Study } from "./study.ts";
import { escapeMarkdown, writeBlocks, writeDrawing } from "../../emu/files/write_markdown.ts";

export interface Material {
  title: string;
  spec: MachineSpec;
  study: Study;
  companions: Companions<Input>;
  readme?: Readme;
  /** What a catalogue says of the game. */
  description?: string;
  /** True if the program was made with Octo. */
  isOcto: boolean;
  archive: Archive;
}

/**
 * The longest instructions that go in the manual. The limit is well below `MAX_TEXT_BYTES`, since
 * escapes and tables make the Markdown longer.
 */
const MAX_INSTRUCTION_BYTES = MAX_TEXT_BYTES / 8;
const MOST_PICTURES = 3;
const NO_INSTRUCTIONS =
  "## About\n\nNo instructions came with this program, so try each key to see what it does.";

export async function draftManual(material: Material, draft: FolderDraft): Promise<string> {
  const { title, spec, study, companions, readme, description, isOcto } = material;
  const keycapFor = keycapsFor(spec, study.keys, isOcto);
  const instructions = readme && await instructionsIn(readme, material, keycapFor, draft);
  for (const text of companions.texts) {
    await draft.keepDownload(
      text,
      instructions && text.name === readme.name ? "Instructions" : "Notes",
    );
  }
  for (const document of companions.documents) await draft.keepDownload(document, "Manual");
  for (const source of companions.sources) await draft.keepDownload(source, "Octo source");

  const pictures: string[] = [];
  for (const picture of companions.pictures.slice(0, MOST_PICTURES)) {
    const name = !draft.kept.has(picture) && await draft.keepPicture(picture);
    if (name) pictures.push(`![${escapeMarkdown(title)}](<${name}>)`);
  }
  const scans = draft.downloads.filter(({ label }) => label === "Manual").map(({ file }) => file);
  const onScreen = mentionsPlay(instructions ?? "") ? [] : study.instructions;
  const isRepeated = titleKey(instructions ?? "").includes(titleKey(description ?? ""));
  const about = [
    description && !isRepeated &&
    withKeycaps(description, findMentions(description, keycapFor), escapeMarkdown),
    instructions,
    scans.length > 0 && `Read [the manual](<${scans[0]}>).`,
  ].filter(Boolean).join("\n\n");
  // The first section is shown beside the game during play. The table of keys comes later, since
  // the pad shows the keys anyway.
  const sections = [
    onScreen.length > 0 && "## From the screen",
    ...onScreen.map(({ rows, breaksWords }) => {
      const text = publishable(rows.join("\n"));
      return breaksWords
        ? writeDrawing(text.replace(/^\n+|\n+$/g, "").replace(/\n{3,}/g, "\n\n").split("\n"))
        : fromPlainText(text, title, keycapFor, "###");
    }),
    !about && onScreen.length === 0 && NO_INSTRUCTIONS,
    about && (about.startsWith("#") ? about : `## About\n\n${about}`),
    keysPage(study.keys, isOcto && Boolean(about)),
    pictures.length > 0 && "## Pictures",
    ...pictures,
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

async function instructionsIn(
  { name, text: whole, original }: Readme,
  { title, archive }: Material,
  keycapFor: KeycapFor,
  draft: FolderDraft,
): Promise<string | undefined> {
  const note = (words: string): undefined => void draft.notes.push(`${fileNameOf(name)} ${words}`);
  if (whole.length > MAX_INSTRUCTION_BYTES) {
    return note(`is over ${MAX_INSTRUCTION_BYTES / 1024} KB, so it is only a download`);
  }
  if (titleKey(whole) === titleKey(title)) return undefined;
  if (original) note(guessedCodePage(original.codePage));
  if (whole.includes("\ufffd")) note("has bytes that could not be read: manual.md has ? for them");
  const text = publishable(whole);
  if (!/\.(md|markdown)$/i.test(name)) return fromPlainText(text, title, keycapFor, "##");
  const keep = async (address: string, isPicture: boolean): Promise<string | undefined> => {
    const file = archive.get(pathKey(posix.join(folderOf(name), address)));
    if (file && isPicture) return await draft.keepPicture(file);
    return file && /\.(pdf|txt|8o)$/i.test(address)
      ? await draft.keepDownload(file, "File")
      : undefined;
  };
  const { adaptReadme } = await import("./readme.ts");
  return adaptReadme(text, { title, keycapFor, keep });
}

function fromPlainText(text: string, title: string, keycapFor: KeycapFor, mark: string): string {
  const wordsOf = (block: Block): string =>
    "text" in block ? block.text : ("lines" in block ? block.lines : block.rows.flat()).join("\n");
  const blocks = withoutBuilding(readPlainText(text), ({ kind }) => kind === "heading", wordsOf);
  const repeatsTitle = blocks.length > 0 && titleKey(wordsOf(blocks[0])) === titleKey(title);
  return writeBlocks(
    blocks.slice(repeatsTitle ? 1 : 0),
    (line, isCell) => withKeycaps(line, findMentions(line, keycapFor, isCell), escapeMarkdown),
    mark,
  );
}

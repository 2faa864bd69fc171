/** Writes a new game's manual from whatever came with it. */

import { basename, dirname, join } from "node:path";
import type { MachineSpec } from "../../emu/machine.ts";
import { MAX_TEXT_BYTES, rowAt } from "../folder/read_file.ts";
import { fileKey } from "../folder/slugs.ts";
import type { Companions } from "./companions.ts";
import { titleKey } from "./file_name.ts";
import type { Archive } from "./finds.ts";
import type { FolderDraft } from "./folder_draft.ts";
import type { Input } from "./inputs.ts";
import { findMentions, type KeycapFor, withKeycaps } from "./key_mentions.ts";
import { keycapsFor, keysPage } from "./keys_page.ts";
import { readPlainText } from "../../emu/files/plain_text.ts";
import { adaptReadme } from "./readme.ts";
import type { Study } from "./study.ts";
import { escapeMarkdown, writeBlocks } from "../../emu/files/write_markdown.ts";

export interface Material {
  title: string;
  spec: MachineSpec;
  study: Study;
  companions: Companions;
  /** A description that is too long for a tagline. */
  blurb?: string;
  /** The program was made with Octo. */
  isOcto: boolean;
  archive: Archive;
}

/** Escapes and tables lengthen a text, and the manual has a limit too. */
const MAX_INSTRUCTION_BYTES = MAX_TEXT_BYTES / 8;
const MOST_PICTURES = 3;
const UNREADABLE = /[\0\ufffd]/g;
/** A text with more unreadable characters than this is in some other encoding altogether. */
const UNREADABLE_SHARE = 0.1;

export async function draftManual(material: Material, draft: FolderDraft): Promise<string> {
  const { title, spec, study, companions, blurb, isOcto } = material;
  const keycapFor = keycapsFor(spec, study.keys, isOcto);
  const [first, ...more] = companions.texts;
  const instructions = first && await instructionsIn(first, material, keycapFor, draft);
  for (const text of more) await draft.keepDownload(text, "Notes");
  for (const document of companions.documents) await draft.keepDownload(document, "Manual");
  for (const source of companions.sources) await draft.keepDownload(source, "Octo source");

  const pictures: string[] = [];
  for (const picture of companions.pictures.slice(0, MOST_PICTURES)) {
    const name = !draft.kept.has(picture) && await draft.keepPicture(picture);
    if (name) pictures.push(`![${escapeMarkdown(title)}](<${name}>)`);
  }
  const scans = draft.downloads.filter(({ label }) => label === "Manual").map(({ file }) => file);
  const onScreen = instructions ? [] : study.instructions;
  const about = [
    blurb && !titleKey(instructions ?? "").includes(titleKey(blurb)) && escapeMarkdown(blurb),
    scans.length > 0 && `Read [the manual](<${scans[0]}>).`,
    instructions,
  ].filter(Boolean).join("\n\n");
  const sections = [
    keysPage(study.keys, isOcto && Boolean(about)),
    about && (/^#|^.+\n[=-]{3}/.test(about) ? about : `## About\n\n${about}`),
    onScreen.length > 0 && "## From the screen",
    ...onScreen.map(({ rows, breaksWords }) =>
      breaksWords
        ? writeBlocks(
          [{
            kind: "drawing",
            rows: rows.join("\n").replace(/^\n+|\n+$/g, "").replace(/\n{3,}/g, "\n\n").split("\n"),
          }],
          escapeMarkdown,
          "",
        )
        : fromPlainText(rows.join("\n"), title, keycapFor, "###")
    ),
    pictures.length > 0 && "## Pictures",
    ...pictures,
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

async function instructionsIn(
  input: Input,
  { title, archive }: Material,
  keycapFor: KeycapFor,
  draft: FolderDraft,
): Promise<string | undefined> {
  const isMarkdown = /\.(md|markdown)$/i.test(input.path);
  const text = await readInstructions(input, draft);
  // Plain text is laid out afresh, so the original goes with it.
  if (!isMarkdown || text === undefined) await draft.keepDownload(input, "Instructions");
  if (!text?.trim()) return undefined;
  if (!isMarkdown) return fromPlainText(text, title, keycapFor, "##");
  const keep = async (address: string, isPicture: boolean): Promise<string | undefined> => {
    const file = archive.get(fileKey(join(dirname(input.path), address)));
    if (file && isPicture) return await draft.keepPicture(file);
    return file && /\.(pdf|txt|8o)$/i.test(address)
      ? await draft.keepDownload(file, "File")
      : undefined;
  };
  return adaptReadme(text, { title, keycapFor, keep });
}

async function readInstructions(input: Input, draft: FolderDraft): Promise<string | undefined> {
  const name = basename(input.path);
  const bytes = await input.read().catch(() => undefined);
  if (!bytes) return undefined;
  if (bytes.length > MAX_INSTRUCTION_BYTES) {
    draft.notes.push(
      `${name} is over ${MAX_INSTRUCTION_BYTES / 1024} KB, so it is only a download`,
    );
    return undefined;
  }
  // CP/M and DOS end a text with Control-Z.
  const text = new TextDecoder().decode(bytes).split("\x1a")[0].replace(/\r{1,2}\n|[\r\f]/g, "\n");
  if ((text.match(UNREADABLE)?.length ?? 0) > UNREADABLE_SHARE * text.length) {
    draft.notes.push(`${name} is not UTF-8, so it is only a download: save it as UTF-8`);
    return undefined;
  }
  if (text.includes("\ufffd")) {
    const row = rowAt(text, text.indexOf("\ufffd"));
    draft.notes.push(
      `${name} is not UTF-8 at row ${row}: manual.md has ? for what could not be read`,
    );
  }
  return text.normalize().replaceAll("\ufffd", "?").replace(/[^\P{Cc}\t\n]/gu, "").replaceAll(
    "\u00a0",
    " ",
  );
}

function fromPlainText(text: string, title: string, keycapFor: KeycapFor, mark: string): string {
  const blocks = readPlainText(text);
  const [first] = blocks;
  const opening = first?.kind === "heading"
    ? [first.text]
    : first && "lines" in first
    ? first.lines
    : [];
  const repeatsTitle = opening.length === 1 && titleKey(opening[0]) === titleKey(title);
  return writeBlocks(
    blocks.slice(repeatsTitle ? 1 : 0),
    (line, isCell) => withKeycaps(line, findMentions(line, keycapFor, isCell), escapeMarkdown),
    mark,
  );
}

/** Drafts the files of a new game's folder: its program, game.json, manual and downloads. */

import { basename, extname } from "node:path";
import type * as v from "valibot";
import { statementOf } from "../../emu/chip8/stated.ts";
import { extensionOf, proofForm, stemOf, usualForms } from "../../emu/files/downloads.ts";
import type { Companions } from "../../emu/files/companions.ts";
import type { Naming } from "../../emu/files/file_name.ts";
import { splitPart } from "../../emu/files/paths.ts";
import { lineProof } from "../../emu/listing/line_proof.ts";
import { needsProgramChoice, type Program, type Readme } from "../../emu/files/program.ts";
import { padFor } from "../../emu/explorer/pad.ts";
import { WALK_SEED } from "../../emu/explorer/walker.ts";
import type { Media } from "../../emu/machine.ts";
import { isBasic, MACHINES } from "../../emu/machines.ts";
import { declarationsOf } from "../../emu/values/finder/found.ts";
import { MOST_BUTTONS, type Pad } from "../../player/run/game.ts";
import { encodePng, type IndexedImage, resample } from "../build/png.ts";
import { type gameSchema, TITLE_POSTER } from "../../player/declarations/schema.ts";
import type { Entry } from "./catalogue.ts";
import { digestOf, type FoundGame } from "./game_finder.ts";
import { FolderDraft } from "./folder_draft.ts";
import type { Archive, Input } from "./inputs.ts";
import { isGenericName } from "./titles.ts";
import { draftManual } from "./manual.ts";
import type { Study } from "./study.ts";

type GameJson = v.InferInput<typeof gameSchema>;

export interface Plan {
  find: FoundGame;
  title: string;
  slug: string;
  naming: Naming;
  companions: Companions<Input>;
  readme?: Readme;
  entry?: Entry;
  tags: string[];
}

const LONGEST_TAGLINE = 110;
const LABELS: Record<Media["kind"], string> = {
  program: "Program",
  disc: "Disc",
  tape: "Tape",
  snapshot: "Snapshot",
};

export async function draftGame(
  { find, naming, title, slug, companions, readme, entry, tags }: Plan,
  study: Study,
  archive: Archive,
): Promise<FolderDraft> {
  const { program } = find;
  const { machine, media } = program;
  const { spec } = MACHINES[machine];
  const draft = new FolderDraft();
  const [file, ...otherDiscs] = addProgram(find, stemOf(slug), draft);
  const description = entry?.desc;
  const tagline = description && description.length > LONGEST_TAGLINE
    ? description.match(new RegExp(`^.{10,${LONGEST_TAGLINE}}?[.!?](?= )`))?.[0]
    : description;
  const isOcto = entry !== undefined || companions.sources.length > 0;
  const manual = await draftManual(
    { title, spec, study, companions, readme, description, isOcto, archive },
    draft,
  );
  const pad = padOf(study);
  const cover = companions.pictures.map((picture) => draft.kept.get(picture)).find(Boolean);
  const game = {
    $schema: "../game.schema.json",
    title,
    tagline,
    description: tagline === description ? undefined : description,
    author: entry?.credits.map(({ name }) => name).join(", ") || naming.author,
    year: entry?.release ?? naming.year,
    tags: tags.length > 0 ? tags : undefined,
    credits: entry?.credits.filter(({ url }) => url).map((credit) => ({
      role: "Author",
      ...credit,
    })),
    machine,
    ...media.kind === "program" && media.options && statementOf(media.options),
    program: file,
    ...otherDiscs.length > 0 && { otherDiscs },
    start: media.kind === "disc" ? media.start : undefined,
    firmware: study.needsRoms ? "genuine" : undefined,
    downloads: draft.downloads,
    pads: pad ? { main: pad } : {},
    ...declarationsOf(study.values ?? {}),
    poster: posterFor(study, spec.picture.pixelAspect, draft) ?? cover ?? TITLE_POSTER,
    imported: { file: basename(find.name), digest: digestOf(program) },
  } satisfies GameJson;
  draft.files.set("game.json", `${JSON.stringify(game, null, 2)}\n`).set("manual.md", manual);
  if (isGenericName({ title })) {
    draft.notes.push("nothing names it, so give it a title in game.json");
  }
  if (game.score) draft.notes.push("its score is a guess, so play it once and compare the screen");
  draft.notes.unshift(...program.notes, ...doubtsAbout(find, study, cover));
  return draft;
}

/** Adds the program's files and downloads. Returns the main file's name, then any other discs'. */
function addProgram({ program, forms }: FoundGame, stem: string, draft: FolderDraft): string[] {
  const { machine, media, source, files, otherDiscs } = program;
  if (otherDiscs) {
    // Each disc's label, such as "Side B", comes from its file's name.
    return [files[0], ...otherDiscs].map(({ name, bytes }, at) => {
      const label = splitPart(name).part || `Disc ${at + 1}`;
      const extension = extensionOf(machine, { kind: "disc", bytes });
      return draft.offer(
        draft.add(`${stem}-${label.replaceAll(" ", "-")}`, `.${extension}`, bytes),
        label,
      );
    });
  }
  const addAs = (each: Program): string =>
    draft.add(
      stem,
      extensionFor(each),
      (each.media.kind === "tape" ? each.media : each.files[0]).bytes,
    );
  // A program whose files load each other keeps their names unchanged.
  const isInParts = files.length > 1 && media.kind !== "tape" && media.bytes !== files[0].bytes;
  for (const { name, bytes } of isInParts ? files : []) draft.files.set(basename(name), bytes);
  const file = isInParts ? basename(files[0].name) : addAs(program);
  const generated = media.kind === "program" ? usualForms(machine, stem) : [{
    file: `${stem}.${extensionOf(machine, media)}`,
    format: "program" as const,
    label: LABELS[media.kind],
  }];
  // A download is not generated in a format that the author supplied, since the author's own file
  // is better.
  const suppliedExtensions = forms.map(extensionFor).filter((extension) =>
    extension !== extname(file)
  );
  draft.downloads.push(
    ...generated.filter(({ file }) => !suppliedExtensions.includes(extname(file))),
  );
  if (isBasic(machine) && source && lineProof(source).fits) draft.downloads.push(proofForm(stem));
  for (const form of forms) draft.offer(addAs(form), LABELS[form.media.kind]);
  return [file];
}

function extensionFor({ machine, media, source, files: [{ name, bytes }] }: Program): string {
  if (media.kind === "disc" && media.bytes !== bytes) return /\.sbt$/i.test(name) ? ".sbt" : ".bin";
  return !isBasic(machine) && source !== undefined ? ".asm" : `.${extensionOf(machine, media)}`;
}

function padOf({ keys }: Study): Pad | undefined {
  return keys && !keys.needsKeyboard ? padFor(keys, MOST_BUTTONS) : undefined;
}

function posterFor(
  { poster, needsRoms }: Study,
  pixelAspect: number,
  draft: FolderDraft,
): GameJson["poster"] {
  if (!poster) return undefined;
  // The poster is saved as a picture, since a build without the ROMs could not play its scene.
  if (needsRoms) {
    return draft.add("poster", ".png", encodePng(withSquarePixels(poster.image, pixelAspect)));
  }
  const keys = poster.holds.map(({ key, down, up }) => `${key}@${down}-${up}`);
  return { seed: WALK_SEED, keys: keys.length > 0 ? keys : undefined, frames: poster.frames };
}

function withSquarePixels(image: IndexedImage, pixelAspect: number): IndexedImage {
  const width = Math.round(image.width * pixelAspect * 2);
  return resample(image, { ...image, x: 0, y: 0 }, width, image.height * 2);
}

function doubtsAbout(
  { program: { disc, media, doubt } }: FoundGame,
  study: Study,
  cover?: string,
): string[] {
  const { keys, poster, needsRoms, stop, ends } = study;
  const isChosen = media.kind === "disc" && media.start !== undefined;
  const doubts = [
    needsProgramChoice(disc) && !isChosen &&
    `the disc starts ${disc.programs[0]}; "start" in game.json can name another of ${
      disc.programs.join(", ")
    }`,
    doubt && `it is not clear ${doubt.question}`,
    needsRoms && `it runs only with genuine ROMs, from site.json or the visitor: ${needsRoms}`,
    stop && (stop.runsOn ? stop.message : `the program stops: ${stop.message}`),
    ends && !stop && "the program soon returns to BASIC's prompt",
    !poster && keys && `no screen would do for a poster, so it shows ${cover ?? "its title"}`,
    keys?.doubt && !stop && !ends && !needsRoms &&
    (keys.needsKeyboard
      ? `it gets the whole keyboard, since ${keys.doubt}`
      : `check its pad, since ${keys.doubt}`),
  ];
  return doubts.filter((doubt) => typeof doubt === "string");
}

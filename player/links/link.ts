/**
 * This folder turns rounds into links and back, and shares them. This file converts between a
 * link's fragment and the kind of round that it asks for. docs/formats.md has the format.
 */

import { InputError } from "../../emu/errors.ts";
import type { Values } from "../run/game.ts";
import { OWN_GAME, type Program, type RoundKind } from "../run/round_kind.ts";
import { mangled } from "./mangled.ts";
import { upgradeLink } from "./upgrade_link.ts";

export const LINK_VERSION = 2;
export const LONGEST_FRAGMENT = 64_000;
const SETTING_PREFIX = "s.";
/**
 * Chat apps may include a sentence's closing punctuation in a link. No field ends with these
 * characters, so they are safe to strip.
 */
const SENTENCE_END = /[.,;:!?)\]>'"’”»…]+$/;

type Fields = Record<string, string | number | undefined>;

/**
 * Reads a link of any version. Throws an `InputError` whose message completes "This link could not
 * be opened: …".
 */
export async function readLink(fragment: string): Promise<RoundKind> {
  const fields = fieldsIn(fragment);
  await upgradeLink(fields);
  return kindIn(fields);
}

/** The id of the manual's heading that a fragment names, if it names one. */
export function sectionIn(fragment: string): string | undefined {
  if (fragment.length > LONGEST_FRAGMENT) return undefined;
  return fieldsIn(fragment).get("at") || undefined;
}

/**
 * Returns a link's fragment, with its `#`. The user's own game has no fields, so its fragment is
 * empty or a plain anchor.
 */
export function formatLink(kind: RoundKind, section?: string): string {
  if (kind.type === "own") return section ? `#${encodeURIComponent(section)}` : "";
  const { edition, engineRevision, edit } = kind.program;
  const all: Fields = {
    v: LINK_VERSION,
    ...fieldsOf(kind),
    e: edition,
    at: section,
    ...edit && { [edit.form]: edit.packed },
    // The revision goes last so that the link ends in a digit. Packed text may end in `_`, which
    // chat apps cut off.
    r: engineRevision,
  };
  const given = Object.entries(all).filter(([, value]) => value !== undefined);
  return `#${new URLSearchParams(given.map(([field, value]) => [field, String(value)]))}`;
}

/** The link that a round is stored under. It is the same for every link that resumes that round. */
export function resumeLinkOf(kind: RoundKind): string {
  return formatLink(
    kind.type === "match" ? { type: "match", id: kind.id, program: {}, settings: {} } : kind,
  );
}

function fieldsOf(kind: RoundKind): Fields {
  const settings = "settings" in kind ? kind.settings : {};
  const settingFields = Object.fromEntries(
    Object.keys(settings).sort().map((name) => [SETTING_PREFIX + name, settings[name]]),
  );
  switch (kind.type) {
    case "own":
      return {};
    case "course":
      return { ...settingFields, seed: kind.seed, day: kind.day, beat: kind.scoreToBeat };
    case "situation":
      return { ...settingFields, try: kind.name, seed: kind.seed };
    case "replay":
      return { replay: kind.packedReplay, take: kind.takenOverAtFrame };
    case "match": {
      // Older copies of the site recognise a match only by its `turn` field.
      const turn = kind.packedReplay === undefined ? undefined : 1;
      return { ...settingFields, match: kind.id, replay: kind.packedReplay, turn };
    }
  }
}

/** A plain anchor, such as `#the-hunter`, is short for `#at=the-hunter`. */
function fieldsIn(fragment: string): URLSearchParams {
  if (fragment.length > LONGEST_FRAGMENT) throw new InputError("it is too long");
  const text = fragment.replace(/^#/, "");
  const fields = new URLSearchParams(text.includes("=") ? text : `at=${text}`);
  for (const [field, value] of [...fields].slice(-1)) {
    fields.set(field, value.replace(SENTENCE_END, ""));
  }
  return fields;
}

function kindIn(fields: URLSearchParams): RoundKind {
  const text = (field: string): string | undefined => fields.get(field) ?? undefined;
  const number = (field: string): number | undefined =>
    fields.has(field) ? wholeNumber(fields.get(field)!) : undefined;
  if ((number("v") ?? LINK_VERSION) > LINK_VERSION) {
    throw new InputError("it was made by a newer version of this site");
  }
  // A link that names an edition always ends with a revision, so a link without the revision was
  // cut short.
  if (fields.has("e") && !fields.has("r")) throw mangled();

  const form = (["code", "edit"] as const).find((field) => fields.has(field));
  const program: Program = {
    edition: text("e"),
    engineRevision: number("r"),
    edit: form && { form, packed: text(form)! },
  };
  const settings: Values = Object.fromEntries(
    [...fields].filter(([field]) => field.startsWith(SETTING_PREFIX))
      .map(([field, value]) => [field.slice(SETTING_PREFIX.length), wholeNumber(value)]),
  );
  const [id, packedReplay, name] = ["match", "replay", "try"].map(text);
  const seed = number("seed");
  if (id !== undefined) return { type: "match", program, id, settings, packedReplay };
  if (packedReplay !== undefined) {
    return { type: "replay", program, packedReplay, takenOverAtFrame: number("take") };
  }
  if (name !== undefined) return { type: "situation", program, name, settings, seed };

  const [day, scoreToBeat] = [fields.has("day") ? date(text("day")!) : undefined, number("beat")];
  const asked = [seed, day, scoreToBeat, ...Object.values(program), ...Object.values(settings)];
  if (asked.some((each) => each !== undefined)) {
    return { type: "course", program, settings, seed, day, scoreToBeat };
  }
  // The fragment has only unknown fields, such as those that a chat app adds.
  if (!fields.has("at")) throw mangled();
  return OWN_GAME;
}

function wholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw mangled();
  return Number(text);
}

function date(text: string): string {
  if (!/^\d{4}-\d\d-\d\d$/.test(text) || Number.isNaN(Date.parse(text))) throw mangled();
  return text;
}

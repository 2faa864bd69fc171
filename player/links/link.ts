/** The state in a link's fragment. docs/saves-and-links.md gives the format. */

import { InputError } from "../../emu/errors.ts";
import type { Game, Values } from "../game.ts";
import { pack, unpack } from "./packing.ts";
import { decodeReplay, encodeReplay, type Replay } from "./replay.ts";

const LINK_VERSION = 1;
const SETTING_PREFIX = "s.";
export const LONGEST_FRAGMENT = 64_000;

export interface Link {
  settings: Values;
  /** The id of a heading in the manual. */
  section?: string;
  situation?: string;
  /** The score to beat. */
  challenge?: number;
  replay?: Replay;
  /** A replay that the viewer took over. It keeps the game apart from their own across a reload. */
  takenOver?: boolean;
  /** An edited listing, to run in place of the game's own. */
  source?: string;
}

/** Whether the link asks for anything but the ordinary game. */
export function changesGame(link: Link): boolean {
  return formatLink({ ...link, section: undefined }) !== "";
}

/** The fragment with its `#`, or nothing for the ordinary game. */
export function formatLink(link: Link): string {
  const fields = new URLSearchParams();
  for (const name of Object.keys(link.settings).sort()) {
    fields.set(SETTING_PREFIX + name, String(link.settings[name]));
  }
  if (link.situation) fields.set("try", link.situation);
  if (link.challenge !== undefined) fields.set("beat", String(link.challenge));
  if (link.source !== undefined) fields.set("code", pack(new TextEncoder().encode(link.source)));
  if (link.takenOver) fields.set("from", "replay");
  if (link.replay) fields.set("replay", encodeReplay(link.replay));
  if (fields.size === 0) return link.section ? `#${encodeURIComponent(link.section)}` : "";
  if (link.section) fields.set("at", link.section);
  return `#v=${LINK_VERSION}&${fields}`;
}

/** Throws an `InputError` whose message completes "This link could not be opened: …". */
export function parseLink(fragment: string, game: Game): Link {
  if (fragment.length > LONGEST_FRAGMENT) throw new InputError("it is too long");
  const fields = new URLSearchParams(fragment.replace(/^#/, ""));
  if (!fragment.includes("=")) return { settings: {}, section: [...fields.keys()][0] };
  const version = wholeNumber(fields.get("v") ?? String(LINK_VERSION));
  if (version > LINK_VERSION) throw new InputError("it was made by a newer version of this site");

  const link: Link = { settings: {} };
  let understood = false;
  for (const [field, text] of fields) {
    if (field.startsWith(SETTING_PREFIX)) {
      const name = field.slice(SETTING_PREFIX.length);
      const value = checkedSetting(game, name, wholeNumber(text));
      if (value !== game.settings[name].default) link.settings[name] = value;
    } else if (field === "try") {
      if (!Object.hasOwn(game.situations, text)) throw new InputError("its situation is unknown");
      link.situation = text;
    } else if (field === "beat") {
      if (!game.score) throw new InputError("this game keeps no score");
      link.challenge = wholeNumber(text);
    } else if (field === "code") link.source = new TextDecoder().decode(unpack(text));
    else if (field === "replay") link.replay = decodeReplay(text, game, checkedSetting);
    else if (field === "from" && text === "replay") link.takenOver = true;
    else if (field === "at") link.section = text;
    // Chat apps add fields of their own.
    else continue;
    understood = true;
  }
  if (!understood) throw new InputError("it is cut short or mangled");
  return link;
}

function checkedSetting(game: Game, name: string, value: number): number {
  if (!Object.hasOwn(game.settings, name)) throw new InputError("it names an unknown setting");
  const { min, max } = game.settings[name];
  if (value < min || value > max) throw new InputError("one of its settings is out of range");
  return value;
}

function wholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InputError("it is cut short or mangled");
  return Number(text);
}

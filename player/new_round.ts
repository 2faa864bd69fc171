/** Starts a new round of any kind. */

import { InputError } from "../emu/errors.ts";
import { withDiscs, withEdit, withFirmware } from "./cartridges.ts";
import { editionNamed, loadEdition } from "./editions.ts";
import { startsGenuine } from "./firmware_choice.ts";
import { courseOn, hasSeed } from "./run/daily.ts";
import type { Game, Scene, Values } from "./run/game.ts";
import { changedSettings, checkSettings, usableSettings } from "./run/settings.ts";
import { fastForwardTo } from "./run/fast_forward.ts";
import { journalOf } from "./run/journal_entries.ts";
import { type Mismatch, Round } from "./run/round.ts";
import type { ReplayedRound, RoundKind } from "./run/round_kind.ts";
import { type Cartridge, freshSeed, type Journal, Run } from "./run/run.ts";
import { keptFor } from "./store/kept_memory.ts";
import type { StoredGame } from "./store/stored_game.ts";
import type { Store } from "./store/store.ts";

/** Throws if `kind` asks for something that the game lacks, or if the machine refuses the media. */
export async function newRound(
  store: Store,
  newest: Cartridge,
  kind: RoundKind,
  stored?: StoredGame,
): Promise<Round> {
  const { edition: name, engineRevision, edit } = kind.program;
  const edition = await loadEdition(newest, name);
  const whyMissing: Mismatch = name && editionNamed(newest, name) ? "offline" : "edition";
  if (!edition && edit?.form === "edit") {
    throw new InputError(
      whyMissing === "offline"
        ? "it changes an earlier edition of the game, which needs a connection"
        : "it changes an edition of the game that this site does not have",
    );
  }
  const cartridge = await withEdit(edition ?? newest, edit);
  const round = kind.type === "replay" || (kind.type === "match" && kind.packedReplay !== undefined)
    ? await (await import("./replayed_round.ts")).replayedRound(store, cartridge, kind)
    : new Round(await freshRun(store, cartridge, kind, stored), kind);

  const { revision } = round.run.machine.spec;
  if (!edition) round.mismatch.value = whyMissing;
  else if ((engineRevision ?? revision) !== revision) round.mismatch.value = "engine";
  return round;
}

interface Start {
  settings: Values;
  seed?: number;
  scene?: Scene;
}

type FreshKind = Exclude<RoundKind, ReplayedRound>;

async function freshRun(
  store: Store,
  cartridge: Cartridge,
  kind: FreshKind,
  stored?: StoredGame,
): Promise<Run> {
  const { game, edited } = cartridge;
  const { settings: chosen, seed = freshSeed(), scene } = startOf(kind, cartridge, stored);
  // `Run` does not write default settings into an edited listing, so they are passed as if chosen.
  const defaults = Object.entries(game.settings).map(([name, setting]) => [name, setting.default]);
  const settings = edited
    ? { ...Object.fromEntries(defaults), ...chosen }
    : changedSettings(game, chosen);

  const opening = { seed, settings, kept: stored ? keptFor(game, stored) : {} };
  const fitted = await withFirmware(cartridge, await startsGenuine(store, cartridge));
  const run = new Run(await withDiscs(store, fitted), opening, scene && journalOfScene(scene));
  await fastForwardTo(run, scene?.frames ?? 0);
  return run;
}

function startOf(kind: FreshKind, { id, formerIds, game }: Cartridge, stored?: StoredGame): Start {
  if (kind.type !== "own") checkSettings(game, kind.settings);
  switch (kind.type) {
    case "own":
      return { settings: usableSettings(game, stored?.settings?.values ?? {}) };
    case "course": {
      const { day, scoreToBeat, seed } = kind;
      if (scoreToBeat !== undefined && !game.score) {
        throw new InputError("this game keeps no score");
      }
      if (day && !hasSeed(game)) throw new InputError("this game has no seed");
      // The course is computed from the game's first id, so that renaming the game does not change
      // it.
      const daysSeed = day && courseOn(day, formerIds?.[0] ?? id, game);
      return { settings: { ...daysSeed, ...kind.settings }, seed };
    }
    case "situation": {
      const scene = sceneNamed(game, kind.name);
      const settings = { ...scene.settings, ...kind.settings };
      return { settings, seed: kind.seed ?? scene.seed, scene };
    }
    case "match":
      // A link with only a match's id can resume a stored match, but cannot start one.
      if (kind.program.engineRevision === undefined) {
        throw new InputError("its game by message is not on this device");
      }
      return { settings: kind.settings };
  }
}

function sceneNamed({ situations }: Game, name: string): Scene {
  if (!Object.hasOwn(situations, name)) throw new InputError("its situation is unknown");
  return situations[name];
}

function journalOfScene({ holds }: Scene): Journal {
  const inputs = [...new Set(holds.map(({ key }) => key))];
  const presses = holds.toSorted((a, b) => a.down - b.down)
    .map(({ key, down, up }) => ({ input: inputs.indexOf(key), frame: down, amount: up - down }));
  return journalOf(inputs, presses);
}

/** Starts the round that a link describes. */

import { InputError } from "../emu/errors.ts";
import { usesDiscs, withDiscs, withEdit, withFirmware } from "./cartridges.ts";
import { editionOfLink, loadEdition } from "./editions.ts";
import { startsGenuine } from "./firmware_choice.ts";
import { gameIn, isEdited, type Link } from "./links/link.ts";
import { decodeReplay, journalOf } from "./links/replay.ts";
import { courseOn, hasSeed } from "./run/daily.ts";
import {
  changedSettings,
  faultInSetting,
  type Game,
  type Scene,
  usableSettings,
  type Values,
} from "./run/game.ts";
import { hurryTo, keyframeOf, returnTo } from "./run/hurry.ts";
import { Playback, type Replay } from "./run/playback.ts";
import { Round, type Standing } from "./run/round.ts";
import {
  type Cartridge,
  EVENT_LENGTH,
  freshSeed,
  type Journal,
  Run,
  SETTING_MARK,
} from "./run/run.ts";
import { newRoundKey, SMALL } from "./store/keys.ts";
import { readKept } from "./store/scores.ts";
import { type Store, valuesIn } from "./store/store.ts";

export interface Started {
  round: Round;
  /** Why the round may not be the one that the link's sender played. */
  caveat?: string;
}

/**
 * `own` are the settings for the user's own game, which an empty link stands for. Throws if the
 * link makes no sense for the game, or the machine refuses its media.
 */
export async function newRound(
  store: Store,
  newest: Cartridge,
  link: Link,
  own = valuesIn(store.small.read(SMALL.settings(newest.id))),
): Promise<Started> {
  const replay = await replayIn(link);
  const program = isEdited(link) ? undefined : replay?.program;
  const named = editionOfLink(newest, link, program);
  const wanted = await loadEdition(newest, named);
  const lacking = newest.editions?.some(({ id }) => id === named)
    ? "an earlier edition of the game, which needs a connection"
    : "an edition of the game that this site does not have";
  if (!wanted && link.edit !== undefined) {
    throw new InputError(`it changes ${lacking}`);
  }
  const edition = await withEdit(wanted ?? newest, link);
  const standing = { key: newRoundKey(newest.id), link: gameIn(link), assisted: false };
  const started = replay
    ? await fromReplay(store, await withFirmware(edition, replay.genuine), replay, link, standing)
    : { round: new Round(await freshRun(store, edition, link, own), standing) };

  const revision = link.version === 1 ? 1 : link.revision;
  const cause = !wanted
    ? `on ${lacking}`
    : revision !== undefined && revision !== started.round.run.machine.spec.revision &&
      "with another version of the emulator";
  return cause
    ? { ...started, caveat: `This link was made ${cause}. It may play differently here.` }
    : started;
}

async function replayIn(
  { replay, version }: Link,
): Promise<Replay & { program?: number } | undefined> {
  if (replay === undefined) return undefined;
  if (version !== 1) return decodeReplay(replay);
  return await (await import("./links/replay_version_1.ts")).decodeVersion1(replay);
}

async function freshRun(store: Store, edition: Cartridge, link: Link, own: Values): Promise<Run> {
  const { id, game, edited } = edition;
  const scene = sceneIn(game, link);
  if (link.challenge !== undefined && !game.score) throw new InputError("this game keeps no score");
  if (link.day !== undefined && !hasSeed(game)) throw new InputError("this game has no seed");
  checkSettings(game, link.settings);
  const chosen = gameIn(link) === ""
    ? usableSettings(game, own)
    : { ...scene?.settings, ...link.day && courseOn(link.day, id, game), ...link.settings };
  // A run leaves an edited listing's settings as they are unless it is given them.
  const defaults = Object.entries(game.settings).map(([name, setting]) => [name, setting.default]);
  const settings = edited
    ? { ...Object.fromEntries(defaults), ...chosen }
    : changedSettings(game, chosen);

  const seed = link.seed ?? scene?.seed ?? freshSeed();
  const opening = { seed, settings, kept: readKept(store, id, game) };
  const fitted = await withFirmware(edition, await startsGenuine(store, edition));
  const run = new Run(await withDiscs(store, fitted), opening, scene && journalOfScene(scene));
  await hurryTo(run, scene?.frames ?? 0);
  return run;
}

async function fromReplay(
  store: Store,
  cartridge: Cartridge,
  replay: Replay,
  { take, turn }: Link,
  standing: Standing,
): Promise<Started> {
  const { opening, journal, frames } = replay;
  checkSettings(cartridge.game, opening.settings);
  for (let at = 0; at < journal.events.length; at += EVENT_LENGTH) {
    const [input, value] = [journal.inputs[journal.events[at + 1]], journal.events[at + 2]];
    if (input.startsWith(SETTING_MARK)) {
      checkSettings(cartridge.game, { [input.slice(SETTING_MARK.length)]: value });
    }
  }
  const run = new Run(cartridge, opening, structuredClone(journal));
  if (take !== undefined) {
    await hurryTo(run, Math.min(take, frames));
    return { round: new Round(await onOwnDiscs(store, run), { ...standing, assisted: true }) };
  }
  const playback = new Playback(run, replay);
  const isAstray = turn && !await playback.seekLastTurn();
  const caveat = isAstray ? "This game does not play here as it did for its sender." : undefined;
  return { round: new Round(run, standing, playback), caveat };
}

/** A replay runs on the original disc. Whoever takes it over goes on with theirs, which is kept. */
export async function onOwnDiscs(store: Store, replayed: Run): Promise<Run> {
  if (!usesDiscs(replayed.cartridge)) return replayed;
  const run = new Run(
    await withDiscs(store, replayed.cartridge),
    replayed.opening,
    replayed.past(),
  );
  returnTo(run, keyframeOf(replayed));
  return run;
}

function sceneIn({ situations }: Game, { situation }: Link): Scene | undefined {
  if (situation === undefined) return undefined;
  if (!Object.hasOwn(situations, situation)) throw new InputError("its situation is unknown");
  return situations[situation];
}

function checkSettings(game: Game, settings: Values): void {
  for (const [name, value] of Object.entries(settings)) {
    const fault = faultInSetting(game, name, value);
    if (fault) throw new InputError(fault);
  }
}

function journalOfScene({ holds }: Scene): Journal {
  const inputs = [...new Set(holds.map(({ key }) => key))];
  const presses = holds.toSorted((a, b) => a.down - b.down)
    .map(({ key, down, up }) => ({ input: inputs.indexOf(key), frame: down, amount: up - down }));
  return journalOf(inputs, presses);
}

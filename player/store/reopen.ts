/** Rebuilds a stored round as it was at its last frame. */

import { InputError } from "../../emu/errors.ts";
import { withDiscs, withEdit, withFirmware } from "../cartridges.ts";
import { editionIdOf, loadEdition } from "../editions.ts";
import { readLink } from "../links/link.ts";
import { fingerprintOf } from "../run/fingerprint.ts";
import { fastForwardTo, returnTo } from "../run/fast_forward.ts";
import { Round } from "../run/round.ts";
import type { Edit } from "../run/round_kind.ts";
import { type Cartridge, Run } from "../run/run.ts";
import { damaged, latestProgress, readLaterProgress, readSave } from "./read_save.ts";
import type { LaterProgress } from "./round_list.ts";
import { eventsBefore, type Progress, type Save } from "./save.ts";
import type { Store } from "./store.ts";

/**
 * The most frames that reopening will replay: a day at 60 frames a second. The limit is in frames
 * because a time limit would fail on slow devices.
 */
const LONGEST_RECOVERY_FRAMES = 5_184_000;

/** Receives the fraction of a recovery that is done, from 0 to 1. It returns false to cancel. */
export type OnProgress = (share: number) => boolean;

/** Thrown when an `OnProgress` callback returns false. */
export const RECOVERY_CANCELLED = new Error("the recovery was cancelled");

/**
 * Opens the save under a key, then replays `recent`, the inputs that followed the save. If those
 * fail to replay, the save is opened alone. Any error's message completes "Your saved game could
 * not be opened: …".
 */
export async function reopen(
  store: Store,
  newest: Cartridge,
  key: string,
  recent?: LaterProgress,
  onProgress: OnProgress = () => true,
): Promise<Round> {
  const later = recent && await readLaterProgress(recent).catch(() => undefined);
  // Recent inputs that go back to the start can stand in for a save that will not open.
  const canOpenWithoutSave = later?.fromFrame === 0;
  const save = await store.database.read(key).then((stored) => {
    if (stored === undefined) throw new InputError("the browser has cleared it");
    return readSave(stored);
  }).catch((error) => canOpenWithoutSave ? undefined : Promise.reject(error));

  const open = async (progress: Progress): Promise<Round> => {
    const kind = await readLink(progress.link).catch(() => Promise.reject(damaged()));
    const cartridge = await cartridgeOf(store, newest, { ...save, ...progress }, kind.program.edit);
    const run = await restoreRun(progress, save, cartridge, onProgress);
    return new Round(run, kind, { ...progress, isTouched: true });
  };
  if (!later) return await open(save!);
  return await open(latestProgress(save, later))
    .catch((error) => save && error !== RECOVERY_CANCELLED ? open(save) : Promise.reject(error));
}

/**
 * Rebuilds the run at `progress`. It starts from the save's machine state if it can, and otherwise
 * replays the whole journal.
 */
async function restoreRun(
  progress: Progress,
  save: Save | undefined,
  cartridge: Cartridge,
  onProgress: OnProgress,
): Promise<Run> {
  const { opening, journal, frame, fingerprint, engineRevision } = progress;
  let cause: Error = damaged();
  for (const start of save && leadsTo(save, progress) ? [save, undefined] : [undefined]) {
    try {
      const run = new Run(cartridge, opening, structuredClone(journal));
      if (start) returnTo(run, start);
      else if (engineRevision !== run.machine.spec.revision) {
        cause = new InputError("it was played on a version of the emulator with other timing");
      }
      if (frame - run.frame > LONGEST_RECOVERY_FRAMES) continue;
      await fastForwardTo(run, frame, start ? undefined : () => onProgress(run.frame / frame));
      if (run.frame < frame) cause = RECOVERY_CANCELLED;
      else if (fingerprintOf(run) === fingerprint) return run;
    } catch (error) {
      if (error instanceof InputError) cause = error;
    }
  }
  throw cause;
}

/**
 * Whether `progress` continues from the save. That is false if the round has since been rewound to
 * before the save.
 */
function leadsTo({ journal: { events }, frame }: Save, progress: Progress): boolean {
  const { events: later } = progress.journal;
  const shared = eventsBefore(events, frame);
  return frame <= progress.frame && shared === eventsBefore(later, frame) &&
    events.slice(0, shared).every((value, at) => value === later[at]);
}

async function cartridgeOf(
  store: Store,
  newest: Cartridge,
  save: Progress & Partial<Save>,
  edit: Edit | undefined,
): Promise<Cartridge> {
  const cartridge = await withFirmware(await editionOf(newest, save, edit), save.genuine);
  const { options } = save;
  if (options && cartridge.media?.kind === "program") {
    cartridge.media = { ...cartridge.media, options };
  }
  return await withDiscs(store, cartridge, save.journal.inputs);
}

async function editionOf(
  newest: Cartridge,
  { edition: name, program, game }: Progress & Partial<Save>,
  edit: Edit | undefined,
): Promise<Cartridge> {
  if (!newest.editions) return newest;
  const edition = editionIdOf(newest, name);
  if (!program || !game || (!edit && edition === newest.edition)) {
    // A disc game is already loaded in the saved machine state, so it can resume even if its
    // edition cannot be fetched.
    const loaded = await loadEdition(newest, edition) ?? (game ? { ...newest, edition } : newest);
    return await withEdit(loaded, edit);
  }
  // A game-over cue may have been added to the published edition since this save was made. So if
  // the save's declarations have none, the published declarations are used.
  const lacksEnd = !edit && !game.cues.some(({ over }) => over);
  const published = lacksEnd ? await loadEdition(newest, edition) : undefined;
  const options = newest.media?.kind === "program" ? newest.media : undefined;
  return {
    ...newest,
    edition,
    game: published?.game ?? game,
    edited: edit !== undefined,
    media: { ...options, kind: "program", bytes: program },
  };
}

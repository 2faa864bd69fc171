/**
 * This folder runs a machine in a browser page. This file is the page's first script. It makes the
 * `Player`, which runs and shows a machine, and on a first visit starts the game while the app
 * loads. The app adds `Session`, which decides which round is played, and `Host`, which adds
 * everything that can wait until after the first frame.
 */

import type { StartMachine } from "../emu/machine.ts";
import { prefetchEdition } from "./editions.ts";
import { isFirstVisit, readAddress, startFirstRound } from "./first_round.ts";
import { listenToKeyboard } from "./input/keyboard.ts";
import { listenToPad } from "./input/touch.ts";
import { fromBase64Url } from "./links/base64.ts";
import {
  type AppFiles,
  fetchPacked,
  fromPage,
  type PageData,
  pageData,
  type PageGame,
  unpack,
} from "./page_data.ts";
import { Player } from "./player.ts";
import { waitBehindPoster } from "./poster.ts";
import { preloadApp } from "./pwa/app_preload.ts";
import { loadWithRetry } from "./pwa/connection.ts";
import { catchInstallPrompt } from "./pwa/install_prompt.ts";
import { loadOnDemand } from "./pwa/on_demand.ts";
import { restoreBlockedStyles } from "./pwa/page_styles.ts";
import { nextTask } from "./run/next_task.ts";
import type { Round } from "./run/round.ts";
import { OWN_GAME, type RoundKind } from "./run/round_kind.ts";
import type { Cartridge } from "./run/run.ts";
import { browserStore } from "./store/browser_store.ts";

/** The game that a page opens with, and the round that its address asks for. */
export interface PageStart {
  cartridge: Cartridge;
  link: Promise<RoundKind>;
  /** The round, if it is already running. */
  round?: Round;
}

/**
 * The function that the app's script exports. `start` is undefined when the page has not chosen a
 * game, and the library is to choose one.
 */
export type StartApp = (player: Player, start: PageStart | undefined) => Promise<void>;

export async function boot(): Promise<void> {
  Object.assign(globalThis, { loadOnDemand });
  restoreBlockedStyles();
  const { playing, bare, app } = pageData();
  const player = new Player(document.querySelector("[data-player]")!);
  Object.defineProperty(player.root, "machine", { get: () => player.run?.machine });
  catchInstallPrompt();
  listenToPad(player);
  listenToKeyboard(player);
  const poster = document.querySelector<HTMLElement>("[data-poster]");
  if (poster && self !== top) waitBehindPoster(player, poster);

  const core = load<Core>(app!.core);
  const link = playing && readAddress(browserStore, playing.id);
  const starting = link ? startGame(player, playing, link, core) : startBare(player, bare!, core);
  const [start, startApp] = await Promise.all([
    starting.catch((fault) => void player.fail(fault)),
    // The app is fetched only after the files that the link needs, so that it does not slow their
    // download.
    Promise.allSettled([link && prefetch(playing, link)]).then(() => loadApp(app!)),
  ]);
  await nextTask();
  await startApp(player, start);
}

interface Core {
  start: StartMachine;
}

/** Fetches a link's earlier edition and the code that plays its replay, while the core loads. */
async function prefetch(game: PageGame, link: Promise<RoundKind>): Promise<void> {
  const kind = await link;
  await Promise.all([
    prefetchEdition(game, kind.program.edition),
    "packedReplay" in kind && import("./replayed_round.ts"),
  ]);
}

async function startGame(
  player: Player,
  { packed: { url, base64 }, media, ...game }: PageGame,
  link: Promise<RoundKind>,
  core: Promise<Core>,
): Promise<PageStart> {
  const [bytes, { start }, isFirst] = await Promise.all([
    url
      ? loadWithRetry(() => fetchPacked(url))
      : unpack(new Blob([fromBase64Url(base64!).slice()]).stream()),
    core,
    // Reading an old-style address can store settings, so the check for an empty store waits until
    // the link has been read.
    Promise.allSettled([link]).then(() => isFirstVisit(browserStore)),
  ]);
  const cartridge = { ...game, media: { ...media, bytes }, start };
  const round = isFirst ? await startFirstRound(player, browserStore, cartridge, link) : undefined;
  return { cartridge, link, round };
}

/** Starts a bare machine on a first visit. Otherwise the library resumes whatever ran last. */
async function startBare(
  player: Player,
  bare: NonNullable<PageData["bare"]>,
  core: Promise<Core>,
): Promise<PageStart | undefined> {
  const [{ start }, isFirst] = await Promise.all([core, isFirstVisit(browserStore)]);
  if (!isFirst) return;
  const [cartridge, link] = [{ ...bare, start }, Promise.resolve(OWN_GAME)];
  return { cartridge, link, round: await startFirstRound(player, browserStore, cartridge, link) };
}

function load<Module>(url: string): Promise<Module> {
  return loadWithRetry(() => import(fromPage(url).href));
}

async function loadApp({ script }: AppFiles): Promise<StartApp> {
  preloadApp();
  return (await load<{ startApp: StartApp }>(script)).startApp;
}

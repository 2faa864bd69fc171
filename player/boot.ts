/**
 * This folder runs a machine in a browser page. This file is the page's first script, and starts
 * the game while the rest of the app loads. `Session` decides which round is played, `Player` runs
 * and shows it, and `Host` adds everything that can wait until after the first frame.
 */

import type { StartMachine } from "../emu/machine.ts";
import { prefetchEdition } from "./editions.ts";
import { listenToKeyboard } from "./input/keyboard.ts";
import { listenToPad } from "./input/touch.ts";
import { readAddress } from "./links/address.ts";
import { fromBase64Url } from "./links/base64.ts";
import { notify } from "./notices.ts";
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
import { addStyles, loadOnDemand } from "./pwa/on_demand.ts";
import { restoreBlockedStyles } from "./pwa/page_styles.ts";
import { nextTask } from "./run/next_task.ts";
import { Session } from "./session.ts";
import { stageOn } from "./stage.ts";
import { browserStore } from "./store/browser_store.ts";

/**
 * The function that the app's script exports. `opened` resolves once the page's game has started.
 */
export type StartApp = (player: Player, session: Session, opened: Promise<void>) => Promise<void>;

export async function boot(): Promise<void> {
  Object.assign(globalThis, { loadOnDemand });
  preloadApp();
  restoreBlockedStyles();
  const { playing, bare, app } = pageData();
  const player = new Player(document.querySelector("[data-player]")!);
  const session = new Session(browserStore, stageOn(player));
  session.resumesEarlierEditions = !document.documentElement.hasAttribute("data-editing");
  Object.defineProperty(player.root, "machine", { get: () => player.run?.machine });
  catchInstallPrompt();
  listenToPad(player);
  listenToKeyboard(player);
  const poster = document.querySelector<HTMLElement>("[data-poster]");
  if (poster && self !== top) waitBehindPoster(player, poster);

  const opened = (playing ? open(session, playing, app!.core) : openBare(session, bare, app!.core))
    .catch((fault) => player.fail(fault));
  const startApp = await loadApp(app!);
  await nextTask();
  await startApp(player, session, opened);
}

async function open(session: Session, page: PageGame, coreUrl: string): Promise<void> {
  const { packed: { url, base64 }, media, ...game } = page;
  // These start early, to overlap the core's download. The session reports any errors later.
  const link = readAddress(session.store, game.id);
  Promise.allSettled([
    session.store.database.keys(),
    link.then(({ program }) => prefetchEdition(game, program.edition)),
    link.then((kind) => "packedReplay" in kind ? import("./replayed_round.ts") : undefined),
  ]);
  const core = load<{ start: StartMachine }>(coreUrl);
  const unpacked = url
    ? loadWithRetry(() => fetchPacked(url))
    : unpack(new Blob([fromBase64Url(base64!).slice()]).stream());
  const [bytes, { start }] = await Promise.all([unpacked, core]);
  session.published = { ...game, media: { ...media, bytes }, start };
  notify(await session.insert(session.published, link));
}

/** Starts a bare machine on a first visit. Otherwise the library resumes whatever ran last. */
async function openBare(session: Session, bare: PageData["bare"], coreUrl: string): Promise<void> {
  const [stored, { start }] = await Promise.all([
    session.store.database.keys().catch(() => []),
    load<{ start: StartMachine }>(coreUrl),
  ]);
  if (bare && stored.length === 0) await session.insert({ ...bare, start });
}

function load<Module>(url: string): Promise<Module> {
  return loadWithRetry(() => import(fromPage(url).href));
}

async function loadApp({ script, styles }: AppFiles): Promise<StartApp> {
  const [{ startApp }] = await Promise.all([
    load<{ startApp: StartApp }>(script),
    addStyles(styles),
  ]);
  return startApp;
}

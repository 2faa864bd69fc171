/** The first script of a page with a player. It starts the game, then loads everything else. */

import type { StartMachine } from "../emu/machine.ts";
import { listenToKeyboard } from "./keyboard.ts";
import { readLocal } from "./local_store.ts";
import { fetchPacked, type PageData, pageData, type PageGame } from "./page_data.ts";
import { Player } from "./player.ts";
import { readKept } from "./preferences.ts";
import { type Cartridge, freshSeed, Run } from "./run.ts";
import { listenToPad } from "./touch.ts";

/** The export of the script that `PageData.app` names. */
export type StartApp = (player: Player, cartridge: Cartridge | undefined) => Promise<void>;

/** `start` is the core for the page's own game, if it has one. */
export async function boot(start?: StartMachine): Promise<void> {
  const { playing, app } = pageData();
  const player = new Player(document.querySelector("[data-player]")!);
  listenToPad(player);
  listenToKeyboard(player);
  let cartridge: Cartridge | undefined;
  try {
    cartridge = playing && start && await fetchCartridge(playing, start);
    if (cartridge && startsAfresh(player, cartridge)) {
      const kept = readKept(cartridge.id, cartridge.game);
      player.load(new Run(cartridge, { seed: freshSeed(), settings: {}, kept }));
    }
  } catch (fault) {
    player.fail(fault);
  }
  (await loadApp(app))(player, cartridge);
}

async function fetchCartridge(
  { id, game, media }: PageGame,
  start: StartMachine,
): Promise<Cartridge> {
  return { id, game, start, media: { ...media, bytes: await fetchPacked(media.url) } };
}

/** A link with state, a game to resume, a disc and genuine ROMs all need the rest of the app first. */
function startsAfresh(player: Player, { id, game, media }: Cartridge): boolean {
  return !location.hash.includes("=") && !readLocal(`tail/resume/${id}`) &&
    media?.kind !== "disc" && !game.firmware && !player.preferences.genuine.includes(game.machine);
}

async function loadApp({ script, chunks, styles }: PageData["app"]): Promise<StartApp> {
  const link = (rel: string, href: string): HTMLLinkElement =>
    document.head.appendChild(Object.assign(document.createElement("link"), { rel, href }));
  for (const chunk of chunks) link("modulepreload", chunk);
  const sheet = link("stylesheet", styles);
  const styled = new Promise((done) => sheet.onload = sheet.onerror = done);
  const [{ startApp }] = await Promise.all([import(script), styled]);
  return startApp;
}

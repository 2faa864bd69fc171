/** A tiny game in two editions, and what a player does in it. */

import { listSaves } from "../../player/store/slots.ts";
import { readGame } from "../../player/store/stored_game.ts";
import { recordEdition } from "../../site/folder/editions.ts";
import { loadGame } from "../../site/folder/games.ts";
import { published, Tab } from "../support/tab.ts";
import { tempDir } from "../support/temp_dir.ts";

/** P scores `step` points, Q ends the game, and the seed is drawn at the first key. */
export const listing = (title) =>
  `10 MEMORY &7FFF:a=&8000:PRINT "${title}":POKE a,1
20 k$=INKEY$:IF k$="" THEN 20
30 IF PEEK(a+3)=0 THEN POKE a+3,PEEK(a+4)-(1+INT(RND*200))*(PEEK(a+4)=0):t=PEEK(a+5)
40 IF k$="q" THEN POKE a,2:GOTO 60
50 s=s+t:POKE a+1,s:POKE a+2,MAX(s,PEEK(a+2)):PRINT s;PEEK(a+3):GOTO 20
60 IF INKEY$="" THEN 60 ELSE RUN
`;

const at = (offset) => ({ address: `0x${(0x8000 + offset).toString(16)}` });

async function edition(dir, title, step = { default: 1 }) {
  Deno.mkdirSync(dir, { recursive: true });
  Deno.writeTextFileSync(`${dir}/game.bas`, listing(title));
  Deno.writeTextFileSync(
    `${dir}/game.json`,
    JSON.stringify({
      title: "Tally",
      machine: "cpc",
      program: "game.bas",
      memory: { phase: at(0), score: at(1), best: at(2), drawn: at(3) },
      settings: {
        seed: { ...at(4), label: "Seed", default: 0 },
        step: { ...at(5), label: "Step", ...step },
      },
      cues: [{ when: { phase: 2 }, over: "Stopped at {score}" }],
      keep: ["best"],
      score: { current: "score", best: "best", seed: "drawn", seedSetting: "seed" },
      situations: {
        a: { settings: { step: 5 } },
        b: { settings: { step: 6 }, keys: ["P@20-24"], frames: 30 },
      },
    }),
  );
  const folder = await loadGame(dir);
  recordEdition(folder);
  return published(folder);
}

const dir = `${tempDir()}/tally`;
export const OLD = await edition(dir, "OLD");
export const NEW = await edition(dir, "NEW", { default: 2, max: 20 });

export const open = async (store, link, game = OLD) => (await Tab.open(store, game, link)).wait(20);
export const score = (tab, times) => tab.tap(...Array(times).fill("P"));
export const finish = (tab) =>
  tab.tap("Q").until(({ round }) => round.isFrozen.value).session.saveNow();
export const records = async (store) => (await readGame(store, "tally")).results.records;
export const title = (tab) => tab.run.machine.screenText().join().match(/OLD|NEW|MINE/)[0];
export const restart = async (tab, settings) => (await tab.session.restart(settings), tab.wait(20));

export async function rewind(tab) {
  tab.round.rewind.back(20);
  tab.session.continueFromRewind();
  await tab.session.saveNow();
}

/** The rows of Saves that follow the three slots. */
export async function otherSaves({ session, run }) {
  return (await listSaves(session.store, run.cartridge, session.autosaver?.id)).slice(3);
}

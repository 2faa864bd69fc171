/** A tiny CHIP-8 game with everything that a round can have, in two editions. */

import { recordEdition } from "../../site/folder/editions.ts";
import { loadGame } from "../../site/folder/games.ts";
import { published } from "../support/tab.ts";
import { tempDir } from "../support/temp_dir.ts";

export const [SCORE, PASS, END] = ["1", "2", "3"];

/** Each key leaves a mark whose place depends on the seed, the score and the edition. */
const source = (edition) => `
        JP start
phase:  DB 0
score:  DB 0
best:   DB 0
drawn:  DB 0
side:   DB 0
seed:   DB 0
step:   DB 1
start:  LD I, phase
        LD V6, [I]
        RND V3, 127
        ADD V3, 1
        SE V5, 0
        LD V3, V5
        LD V0, 1
        LD V4, 1
store:  LD I, phase
        LD [I], V4
halt:   SNE V0, 2
        JP halt
        LD V8, K
        LD I, phase
        LD V6, [I]
        SNE V8, ${SCORE}
        ADD V1, V6
        LD V7, V2
        SUB V7, V1
        SNE VF, 0
        LD V2, V1
        LD V7, 3
        SNE V8, ${PASS}
        XOR V4, V7
        SNE V8, ${END}
        LD V0, 2
        ADD V9, V3
        ADD V9, V1
        ADD VA, ${edition}
        LD F, V8
        DRW V9, VA, 5
        JP store
`;

const at = (offset) => ({ address: `0x${(0x202 + offset).toString(16)}` });

export function writeDuel(dir, edition) {
  Deno.mkdirSync(dir, { recursive: true });
  Deno.writeTextFileSync(`${dir}/game.asm`, source(edition));
  Deno.writeTextFileSync(
    `${dir}/game.json`,
    JSON.stringify({
      title: "Duel",
      machine: "vip",
      program: "game.asm",
      memory: { phase: at(0), score: at(1), best: at(2), drawn: at(3), side: at(4) },
      settings: {
        seed: { ...at(5), label: "Seed", default: 0 },
        step: { ...at(6), label: "Step", default: 1 },
      },
      cues: [
        { when: { phase: 2 }, over: "Stopped at {score}" },
        { when: { side: 1 }, side: "North" },
        { when: { side: 2 }, side: "South" },
      ],
      keep: ["best"],
      score: { current: "score", best: "best", seed: "drawn", seedSetting: "seed" },
      situations: {
        fresh: { settings: { step: 2 } },
        ahead: { settings: { step: 50 }, keys: [`${SCORE}@20-24`], frames: 50 },
      },
    }),
  );
}

async function publish(dir, edition) {
  writeDuel(dir, edition);
  const folder = await loadGame(dir);
  recordEdition(folder);
  return published(folder);
}

const scratch = tempDir();
export const OLD = await publish(`${scratch}/duel`, 3);
export const NEW = await publish(`${scratch}/duel`, 7);

/** The new site as it is with no connection: its earlier edition cannot be fetched. */
export const NEW_OFFLINE = {
  ...NEW,
  editions: NEW.editions.map((each) => ({ ...each, url: each.url && "file:///out-of-reach" })),
};

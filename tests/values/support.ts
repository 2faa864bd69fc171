import { runFrames } from "../../emu/headless.ts";
import { loadGame } from "../../site/folder/games.ts";
import { startRun } from "../../site/folder/scene.ts";
import { folderOf } from "../site/support.ts";

/** Space scores 135, which is kept as digits, text, BCD, a high-first word and a count of fives. */
export const FIVE_FORMS = `10 MODE 1:MEMORY &8FFF:q=5
20 n=(q/5-1)*135:s$=RIGHT$("00000"+MID$(STR$(n),2),6)
30 FOR i=0 TO 5:d=VAL(MID$(s$,i+1,1)):POKE &9000+i,d:POKE &9010+i,d+48:NEXT
40 FOR i=0 TO 2:POKE &9020+i,VAL("&"+MID$(s$,5-2*i,2)):NEXT
50 POKE &9030,n\\256:POKE &9031,n MOD 256:LOCATE 1,1:PRINT "SCORE ";s$
60 IF INKEY$<>" " THEN 60
70 q=q+5:GOTO 20`;

/** A game's folder. `program` is a CPC listing, or a file's name and bytes. */
export function folderFor(program, declared = {}) {
  const [name, content] = typeof program === "string" ? ["game.bas", program] : program;
  return folderOf({
    "game.json": { title: "Game", machine: "cpc", program: name, ...declared },
    [name]: content,
  });
}

export async function started(program, declared, options) {
  return startRun(await loadGame(folderFor(program, declared)), options);
}

export function press(run, times = 1, key = "SPACE") {
  while (times-- > 0) runFrames(run, 40, [{ key, down: 0, up: 4 }]);
}

/** O scores 10, and P risks one of three lives. The time and the high score rise too. */
export const CATCHER = `10 MODE 1:s=0:l=3:t=0
20 LOCATE 1,1:PRINT "SCORE";s;"LIVES";l;"HI-SCORE";h
30 k$=LOWER$(INKEY$):IF k$="o" THEN s=s+10
40 t=t+1:IF k$="p" AND RND<0.3 THEN l=l-1
50 IF s>h THEN h=h+10
60 IF l>0 THEN 20
70 LOCATE 10,10:PRINT "GAME OVER":FOR i=1 TO 3000:NEXT:GOTO 10`;

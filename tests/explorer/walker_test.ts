import assert from "node:assert/strict";
import { type Moment, Walker } from "../../emu/explorer/walker.ts";
import { finish, runFrames } from "../../emu/headless.ts";
import type { MachineId } from "../../emu/machine.ts";
import { started } from "./support.ts";

// LD A,R: RRA: JR C,+1: INC E: RRA: JP NC,next: next: RRA: CALL C,sub: LD HL,start: JP (HL).
// sub: RRA: RET C: INC D: RET. The refresh register makes any slip in timing change the path.
const BRANCHES = "237,95,31,56,1,28,31,210,10,128,31,220,18,128,33,0,128,233,31,216,20,201";
const CHIP8 = "top: RND V0, 3 / SKNP V0 / ADD V1, 1 / LD F, V0 / DRW V1, V1, 5 / JP top";
const PROGRAMS: [MachineId, string][] = [
  ["cpc", `10 FOR a=&8000 TO &8015:READ b:POKE a,b:NEXT:CALL &8000\n20 DATA ${BRANCHES}`],
  ["sam", `10 CLEAR 32767: POKE 32768,${BRANCHES}: CALL 32768`],
  ["cpc", '10 PRINT INSTR("12",INKEY$+"x");RND>0.5;:GOTO 10'],
  ["sam", '10 PRINT AT 0,0;INSTR("12",INKEY$+"x");RND>0.5: GO TO 10'],
  ["vip", CHIP8],
  ["chip8", CHIP8],
];

Deno.test("a watched program runs exactly as it does unwatched, so a moment's holds lead to it", async () => {
  for (const [id, source] of PROGRAMS) {
    const walker = new Walker(await started(id, source));
    finish(walker.playAtRandom(["1", "2"], 4, 100));
    assert.ok(walker.coverage.take().length > 3, `${id} reported its path`);
    const { state, frames, holds } = walker.mark();
    const plain = await started(id, source);
    runFrames(plain, frames, holds);
    assert.deepEqual(plain.save(), state, `${id}: ${source}`);
  }
});

Deno.test("an observer sees what is played and each jump, and nothing that is done aside", async () => {
  const seen = { frames: 0, looks: [] as number[], jumps: 0 };
  const walker = new Walker(await started("vip", CHIP8), [{
    frame: () => seen.frames++,
    look: ({ frames }) => seen.looks.push(frames),
    jump: () => seen.jumps++,
  }]);
  finish(walker.run(70));
  const moment: Moment = walker.mark();
  finish(walker.unobserved(moment, walker.press("1", 50)));
  assert.deepEqual(walker.mark(), moment);
  walker.goTo(moment);
  assert.deepEqual(seen, { frames: 70, looks: [30, 60], jumps: 1 });
});

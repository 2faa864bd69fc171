import assert from "node:assert/strict";
import { choose } from "../../emu/chip8/choice/choose.ts";
import { PROGRAM } from "../games/most_dangerous_game/table.ts";
import { compile } from "./support.ts";

const SHOW = "LD F, V1 / DRW V2, V2, 5";
const SYNC = (frames: number) =>
  `wait: LD VF, DT / SE VF, 0 / JP wait / LD VF, ${frames} / LD DT, VF`;
const WORK = (loops: number) => `LD V3, 0 / work: ADD V3, 1 / SE V3, ${loops} / JP work`;

function chosen(source: string) {
  const { machine, options: { quirks, speed }, doubt } = choose(compile(source));
  const on = ["shift", "keepI", "jump"].filter((quirk) => quirks[quirk]);
  return { machine, on, speed, doubt, wrap: quirks.wrap };
}

Deno.test("a program that shows no sign of a later interpreter stays on the VIP, with no doubt", () => {
  const programs = [
    PROGRAM,
    compile(`LD V4, 8 / SHR V1, V4 / ${SHOW} / JP $`),
    compile(`LD I, 0x300 / LD V1, [I] / LD V1, [I] / ${SHOW} / JP $`),
    compile(`SYS code / HIGH / JP $ / code: DB 0x15, 0x15, 0xD4`),
  ];
  for (const [index, program] of programs.entries()) {
    const { machine, doubt } = choose(program);
    assert.deepEqual([machine, doubt], ["vip", undefined], `${index}`);
  }
});

Deno.test("a later instruction counts if the program can reach it", () => {
  assert.equal(chosen(`LD V1, K / SNE V1, 99 / HIGH / ${SHOW} / JP $`).machine, "chip8");
  assert.equal(chosen(`${SHOW} / JP $ / HIGH`).machine, "vip");
});

Deno.test("a call to machine code means the VIP, unless a later instruction ran first", () => {
  const call = "SYS code / JP $ / code: DB 0x15, 0xD4";
  assert.equal(chosen(`LD V1, 0 / SE V1, 0 / HIGH / ${call}`).machine, "vip");
  assert.equal(chosen(`HIGH / ${call}`).machine, "chip8");
});

Deno.test("a shift that would waste VX is the calculator's", () => {
  const { machine, on } = chosen(`LD V4, 1 / RND V1, 15 / SHR V1, V4 / LD ST, V4 / ${SHOW} / JP $`);
  assert.deepEqual([machine, on.includes("shift")], ["chip8", true]);
});

Deno.test("shifts that all name V0 are the calculator's spelling", () => {
  const shifts = (y: string) =>
    chosen(`RND V1, 9 / LD DT, V1 / SHR V1, V0 / SHR V2, ${y} / ${SHOW} / JP $`).on.includes(
      "shift",
    );
  assert.deepEqual([shifts("V0"), shifts("V4")], [true, false]);
});

/** With `keepI` off, the second load in this loop reads on past `table`. */
const walk = (table: string, use: string) =>
  `LD I, table / LD V0, [I] / LD V0, 0 / ADD I, V0 / LD V0, [I] / ${use} / table: ${table}`;

Deno.test("a trial that breaks down without a quirk turns it on", () => {
  const source = walk("DB 0, 1", "SE V0, 0 / DW 0xFFFF / JP $");
  assert.ok(chosen(source).on.includes("keepI"));
});

Deno.test("a trial that reads memory that was never filled without a quirk turns it on", () => {
  assert.ok(chosen(walk("DB 0", "JP $")).on.includes("keepI"));
});

Deno.test("XO-CHIP, or more than a calculator can hold, means Octo's quirks", () => {
  assert.deepEqual(chosen(`HIGH / PLANE 1 / ${SHOW} / JP $`).on, []);
  const large = chosen(`HIGH / ${SHOW} / JP $ / ORG 0x1100 / DB 1`);
  assert.deepEqual([large.on, large.speed], [[], 1000]);
});

Deno.test("Octo's comparisons give it away: one in VF, or four in VE", () => {
  const comparing = (variable: string, times: number) => {
    const compare = `LD ${variable}, 9 / SUB ${variable}, V1 / SE VF, 0 / ADD V1, 1 / `;
    return chosen(`${compare.repeat(times)}JP $`).machine;
  };
  assert.deepEqual([comparing("VF", 1), comparing("VE", 3), comparing("VE", 4)], [
    "chip8",
    "vip",
    "chip8",
  ]);
});

Deno.test("a wait in VF means Octo, if a sprite also crosses the edge", () => {
  const drawing = (wait: string, x: number) => chosen(`${wait} / LD V2, ${x} / ${SHOW} / JP wait`);
  assert.equal(drawing(SYNC(10), 62).machine, "chip8");
  assert.equal(drawing(SYNC(10), 8).machine, "vip");
  assert.equal(drawing(SYNC(10).replaceAll("VF", "V5"), 62).machine, "vip");
});

Deno.test("a program whose own timer a VIP would far outlast moves", () => {
  const wait = "wait: LD V5, DT / SE V5, 0 / JP wait / LD V5, 1 / LD DT, V5";
  assert.equal(chosen(`${wait} / ${WORK(50)} / ${SHOW} / JP wait`).machine, "chip8");
});

Deno.test("a load, a change and a store with no new I keep it, even across a return", () => {
  const { machine, on, doubt } = chosen(
    `CALL get / ADD V0, 1 / LD [I], V0 / JP $ / get: LD I, count / LD V0, [I] / RET / count: DB 0`,
  );
  assert.deepEqual([machine, on.includes("keepI"), doubt], ["chip8", true, undefined]);
});

Deno.test("SUPER-CHIP has the calculator's quirks unless its code says otherwise", () => {
  assert.deepEqual(chosen(`HIGH / ${SHOW} / JP $`).on, ["shift", "keepI", "jump"]);
  const reads = "LD I, 0x200 / again: LD V1, [I] / ADD V3, 1 / SE V3, 3 / JP again";
  assert.deepEqual(chosen(`HIGH / ${reads} / ${SHOW} / JP $`).on, []);
});

Deno.test("a computed jump adds the variable that was made ready for it", () => {
  const jump = (variable: string) =>
    chosen(`HIGH / RND ${variable}, 2 / JP V0, table / table: JP $ / JP $`).on.includes("jump");
  assert.deepEqual([jump("V0"), jump("V2")], [false, true]);
  const both = "HIGH / RND V0, 2 / RND V2, 2 / JP V0, table / table: JP $ / JP $";
  assert.ok(!chosen(both).on.includes("jump"), "with no evidence either way, it adds V0");
});

Deno.test("a program that paces itself gets the speed that its work needs", () => {
  const paced = (frames: number, loops: number) =>
    chosen(`${SYNC(frames)} / ${WORK(loops)} / DRW V1, V1, 1 / JP wait`);
  assert.deepEqual([paced(1, 250).machine, paced(1, 250).speed, paced(1, 250).wrap], [
    "chip8",
    1000,
    true,
  ]);
  assert.equal(paced(1, 25).speed, 100);
  assert.equal(paced(10, 5).machine, "vip");
});

Deno.test("work under a longer timer gets twice its need, and work before it half as much again", () => {
  const wait = "wait: LD VF, DT / SE VF, 0 / JP wait / JP again";
  const [work, timer] = [`${WORK(110)} / DRW V1, V1, 1`, "LD VF, 3 / LD DT, VF"];
  assert.equal(chosen(`PLANE 1 / again: ${timer} / ${work} / ${wait}`).speed, 500);
  assert.equal(chosen(`PLANE 1 / again: ${work} / ${timer} / ${wait}`).speed, 200);
});

Deno.test("a program that draws a pixel at a time runs fast", () => {
  const drawing = (rows: number) => chosen(`PLANE 1 / again: DRW V1, V1, ${rows} / JP again`).speed;
  assert.deepEqual([drawing(1), drawing(5)], [1000, 20]);
});

Deno.test("a program that only its speed paces is kept slow", () => {
  const compare = "LD VF, 9 / SUB VF, V1 / SE VF, 0 / ADD V1, 1";
  const speed = (loops: number) =>
    chosen(`again: ${compare} / SKNP V4 / ADD V2, 1 / ${WORK(loops)} / ${SHOW} / JP again`).speed;
  assert.deepEqual([speed(20), speed(150)], [20, 100]);
});

Deno.test("a program too long for the VIP's free memory moves, but not for padding", () => {
  const long = (last: number) => chosen(`${SHOW} / JP $ / ORG 0xEF0 / DB ${last}`).machine;
  assert.deepEqual([long(1), long(0)], ["chip8", "vip"]);
});

Deno.test("weak evidence on something that shows is a doubt, with the other way offered", () => {
  const { machine, doubt } = chosen(`LD V0, 0 / LD V1, 8 / SHR V1, V0 / ${SHOW} / JP $`);
  assert.deepEqual([machine, doubt.machine, doubt.options.quirks.shift], ["chip8", "vip", false]);
  assert.equal(chosen(`LD V0, 0 / LD V1, 0 / SHR V1, V0 / ${SHOW} / JP $`).doubt, undefined);
});

Deno.test("the other way is not offered if its trial goes worse", () => {
  const drawing = (table: string) =>
    chosen(`LD V0, 0 / LD V1, 8 / SHR V1, V0 / LD I, table / ADD I, V1 / DRW V2, V2, 1 / JP $
table: DB ${table}`);
  assert.ok(drawing("1, 2, 3, 4, 5").doubt);
  assert.equal(drawing("1").doubt, undefined);
});

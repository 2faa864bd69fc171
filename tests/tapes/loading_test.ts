import assert from "node:assert/strict";
import { formats } from "../../emu/cpc/formats.ts";
import { start } from "../../emu/cpc/index.ts";
import { runFrames, typeText } from "../../emu/headless.ts";
import { Amsdos } from "../../emu/media/amsdos.ts";
import { parseDsk } from "../../emu/media/dsk.ts";
import { starter, testLoading, textOf } from "./loading.ts";
import { cpcBasic, cpcCode, pattern, samBasic, samCode, tapeOf } from "./samples.ts";

await testLoading("cpc");
await testLoading("sam");
const [cpc, sam] = [await starter("cpc"), await starter("sam")];

Deno.test("|TAPE with no tape stops a loader that would retry for ever, and says why", () => {
  const onDisc = (source) => {
    const bytes = formats.toDisc(formats.compile(source), "GAME");
    const machine = start({ media: { kind: "disc", bytes } });
    runFrames(machine, 300);
    return machine;
  };
  assert.deepEqual(onDisc('10 ON ERROR GOTO 20:|TAPE:RUN""\n20 RESUME\n').stop, {
    kind: "error",
    message: "The program wants a tape, and has none",
    line: 10,
  });
  const converted = '10 IF PEEK(30000) THEN PRINT "AGAIN":END\n20 POKE 30000,1:|TAPE:RUN"game"\n';
  assert.match(textOf(onDisc(converted)), /AGAIN/);
});

Deno.test("|DISC and |TAPE choose where a CPC reads and saves", () => {
  const machine = cpc(
    tapeOf(cpcBasic("A", '10 PRINT "MINE"\n'), cpcBasic("B", '10 PRINT "THEIRS"\n')),
    50,
  );
  const enter = (command) => {
    typeText(machine, `cls:${command}\n`);
    runFrames(machine, 200);
    return textOf(machine);
  };
  enter('|disc:save"b"');
  assert.ok(new Amsdos(parseDsk(machine.drive.image())).read("B.BAS"));
  assert.match(enter('|disc:run"b"'), /MINE/);
  assert.match(enter('|tape:run"b"'), /THEIRS/);
  assert.match(enter("cat"), /^A +block 1 \$ Ok\|B +block 1 \$ Ok\|Ready$/);
});

Deno.test("a CPC's tape has the memory of a machine with no disc drive", () => {
  assert.match(
    textOf(cpc(tapeOf(cpcBasic("A", "10 PRINT HIMEM:MEMORY 43000\n")), 50)),
    /43903\|Ready/,
  );
});

Deno.test("DEVICE chooses where a SAM reads and saves", () => {
  const source = '10 POKE 40000,9: DEVICE d1: SAVE "b" CODE 40000,1: DEVICE t\n' +
    '15 LOAD "b" CODE: PRINT PEEK 40000\n' +
    '20 DEVICE d1: LOAD "b" CODE: PRINT PEEK 40000\n';
  const machine = sam(tapeOf(samBasic("a", source), samCode("b", 40000, pattern(1))), 200);
  assert.match(textOf(machine), /Code: b\|1\|9\|0 OK/);
});

Deno.test("a file that is missing or damaged stops the program with its fault", () => {
  const spoil = (blocks) =>
    blocks.with(-1, { ...blocks.at(-1), bytes: blocks.at(-1).bytes.with(5, 0) });
  const onCpc = (name) =>
    cpc(
      tapeOf(
        cpcBasic("A", `10 MEMORY 29999:LOAD "${name}"\n`),
        spoil(cpcCode("B", 30000, pattern(2100))),
      ),
      100,
    ).stop.message;
  assert.equal(onCpc("b"), 'Block 2 of "B" cannot be read from the tape');
  assert.equal(onCpc("c"), '"c" is not on the tape');
  const onSam = (name) =>
    sam(
      tapeOf(samBasic("a", `10 LOAD "${name}" CODE\n`), spoil(samCode("b", 40000, pattern(9)))),
      50,
    )
      .stop.message;
  assert.match(onSam("b"), /Loading error/);
  assert.match(onSam("c"), /File not found/);
});

/**
 * Checks our disc code against a real DOS:
 * deno test -A tests/genuine/sam_discs.ts -- ROM SAMDOS_DISC
 */

import assert from "node:assert/strict";
import { runFrames, screenRows, typeText } from "../../emu/headless.ts";
import type { Machine } from "../../emu/machine.ts";
import { FileSystem, type SamFile } from "../../emu/media/samdos.ts";
import { parseDisc } from "../../emu/sam/discs.ts";
import { formats } from "../../emu/sam/formats.ts";
import { start } from "../../emu/sam/index.ts";
import { blankDisc, codeFile } from "../sam/support.ts";

const [rom, dosDisc] = Deno.args.map((path) => Deno.readFileSync(path));

const filesOn = (machine: Machine): FileSystem => new FileSystem(parseDisc(machine.drive!.image()));

function basicFile(name: string, source: string): SamFile {
  const disc = parseDisc(formats.toDisc!(formats.compile(source), "AUTO"));
  return { ...new FileSystem(disc).read("AUTO")!, name };
}

function boot(files: SamFile[], floppy = parseDisc(dosDisc), name?: string): Machine {
  for (const file of files) new FileSystem(floppy).write(file);
  const machine = start({
    roms: [rom],
    media: { kind: "disc", bytes: floppy.image(), start: name },
  });
  runFrames(machine, 600);
  return machine;
}

Deno.test("the DOS loads what we wrote, and we read what it saves", () => {
  const code = codeFile("ours", 40_000);
  const copier = '10 CLEAR 32767: LOAD "ours" CODE: SAVE "theirs" CODE 32768,40000,32770\n';
  const { body, start, run } = filesOn(boot([code, basicFile("auto", copier)])).read("theirs")!;
  assert.deepEqual({ body, start, run }, { body: code.body, start: 32768, run: 32770 });
});

Deno.test("a named program, or the only one, starts with the DOS loaded", () => {
  const program = basicFile("second", '10 SAVE "proof" SCREEN$\n');
  assert.ok(filesOn(boot([program])).read("proof"));
  const named = boot([basicFile("auto", "10 STOP\n"), program], undefined, "second");
  assert.ok(filesOn(named).read("proof"));
});

Deno.test("a program that the DOS saved starts without one, with its variables", () => {
  const saver = '10 LET n=7,a$="kept": SAVE "saved" LINE 20: STOP\n20 show\n' +
    "30 DEF PROC show: PRINT n;a$: END PROC\n";
  const saved = filesOn(boot([basicFile("auto", saver)])).read("saved")!;
  assert.equal(screenRows(boot([saved], blankDisc()))[0], "7kept");
});

Deno.test("the DOS formats the disc, which is still an MGT image", () => {
  const machine = boot([codeFile("doomed", 10)]);
  typeText(machine, 'format "d1"\n');
  runFrames(machine, 50);
  typeText(machine, "y");
  runFrames(machine, 6000);
  assert.match(screenRows(machine).at(-1)!, /0 OK/);
  assert.deepEqual([machine.drive!.image().length, filesOn(machine).list()], [819_200, []]);
});

Deno.test("every character that the keyboard offers is the one that the ROM sees", () => {
  const text = Array.from({ length: 95 }, (_, at) => String.fromCharCode(32 + at)).join("")
    .replace("`", "");
  const bytes = formats.compile("10 DO: GET k$: PRINT k$;: LOOP\n");
  const machine = start({ roms: [rom], media: { kind: "program", bytes } });
  runFrames(machine, 10);
  typeText(machine, text);
  assert.equal(machine.screenText().join("").trimEnd(), text);
});

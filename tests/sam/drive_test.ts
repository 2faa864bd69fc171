import assert from "node:assert/strict";
import { asciiBytes } from "../../emu/bytes.ts";
import { assemble } from "../../emu/chips/z80_assembler.ts";
import { InputError } from "../../emu/errors.ts";
import { runFrames, tap } from "../../emu/headless.ts";
import type { Floppy } from "../../emu/media/floppy.ts";
import { MGT_BYTES, parseMgt } from "../../emu/media/mgt.ts";
import { FileSystem, nameMatches, type SamFile } from "../../emu/media/samdos.ts";
import { parseDisc } from "../../emu/sam/discs.ts";
import { formats } from "../../emu/sam/formats.ts";
import { start } from "../../emu/sam/index.ts";
import { programFile } from "../../emu/sam/saved_program.ts";
import { discFromSbt } from "../../emu/sam/sbt.ts";
import { assertStateRule } from "../support/state_rule.ts";
import { enter, numbered, shown } from "./basic/support.ts";
import { blankDisc, codeFile } from "./support.ts";

const BLANK = new Uint8Array(MGT_BYTES);
const compiled = (rows: string) => formats.compile(numbered(rows));
const listing = (rows: string) => ({ kind: "program", bytes: compiled(rows) });
const basicFile = (name: string, rows: string) => programFile(compiled(rows), name);

function holding(files: SamFile[], floppy: Floppy = blankDisc()): Uint8Array {
  for (const file of files) assert.equal(new FileSystem(floppy).write(file), "ok");
  return floppy.image();
}

function screenAfter(options, frames = 100): string[] {
  const machine = start(options);
  runFrames(machine, frames);
  return shown(machine);
}

Deno.test("a bare machine saves what is typed on its disc", () => {
  const machine = start({ disc: BLANK });
  enter(machine, "10 PRINT 6*7", 'SAVE "mine"');
  const bytes = machine.drive.image();
  assert.deepEqual(screenAfter({ media: { kind: "disc", bytes } }), ["42", "0 OK, 10:1"]);
});

Deno.test("a disc in the drive changes nothing for a listing that leaves it alone", () => {
  const media = listing("DO: PRINT AT 0,0;RND: CIRCLE 99,99,RND(50): LOOP");
  const [bare, fitted] = [start({ media }), start({ media, disc: BLANK })];
  for (const machine of [bare, fitted]) runFrames(machine, 100);
  const { controller: _c, hooks: _h, deck: _d, recorder: _r, ...rest } = fitted.save().parts;
  assert.deepEqual(rest, bare.save().parts);
});

Deno.test("a disc is changed under a running program, and a bad image is refused", () => {
  const first = holding([basicFile("one", 'GET k$: LOAD "two"')]);
  const machine = start({ media: { kind: "disc", bytes: first } });
  runFrames(machine, 30);
  assert.throws(() => machine.drive.insert(new Uint8Array(9)), InputError);
  machine.drive.insert(holding([basicFile("two", 'PRINT "side two"')]));
  tap(machine, ["SPACE"], 30);
  assert.equal(shown(machine)[0], "side two");
});

Deno.test("the program is chosen from the disc as it came, whatever has been saved since", () => {
  const game = { ...basicFile("game", 'PRINT "game"'), run: undefined };
  const saved = basicFile("auto", 'PRINT "saved"');
  const media = { kind: "disc", bytes: holding([game]) };
  assert.equal(screenAfter({ media, disc: holding([saved, game]) })[0], "game");
  assert.deepEqual(screenAfter({ media, disc: holding([saved]) }), ["Inlay SAM BASIC 512K"]);
});

Deno.test("a file that machine code has open is part of the state", () => {
  const code = assemble(
    ` db 0xdd,0x21,0,0x4b\n rst 8\n db 147\nmore inc a\n rst 8\n db 148\n jr more`,
  );
  const media = listing(`POKE 19200,CHR$ 19+"log           ": POKE 17000,${code}: CALL 17000`);
  const machine = start({ media, disc: BLANK });
  runFrames(machine, 10);
  assert.ok(machine.save().parts.hooks.writing.body.length > 0);
  assertStateRule(machine, start({ disc: BLANK }), 3);
});

/** Reads the next sector without a seek, as the ROM leaves the head on track 4, and prints from it. */
const BOOT_FILE = assemble(`
        org 0x8009
        di
        ld a,2
        out (226),a
        ld a,0x80
        out (224),a
        ld hl,0x9000
        ld bc,0x06e3
        inir
        ld a,2
        call 0x112
        ld de,0x9000
        ld bc,6
        call 0x13
        jr $
        ds 0x8100-$
        db "BOOT"
        ds 0x81fe-$
        db "booted"`);

Deno.test("an SBT file is a disc whose boot sector runs with no ROM", () => {
  assert.deepEqual(screenAfter({ media: formats.recognise(BOOT_FILE) }), ["booted"]);
  const plain = discFromSbt(assemble(" ld a,42\n rst 16\n jr $"));
  assert.deepEqual(screenAfter({ media: { kind: "disc", bytes: plain } }), ["*"]);
  assert.throws(() => discFromSbt(new Uint8Array(600_000)), InputError);
});

Deno.test("a DOS is known by its entry points, is not run, and leaves its signs", () => {
  const dos = (tracks: number): SamFile => {
    const body = new Uint8Array(1000).fill(0x76);
    body.set(asciiBytes("BOOT"), 0x100 - 9);
    body.set([0xc3, 0, 0, 0xc3], 0x200 - 9);
    body.set([7, tracks, 0, 0, 0, 32, 1, 43], 0x220 - 9);
    return { ...codeFile("system", 0), body };
  };
  const asking = basicFile("game", 'PRINT PEEK SVAR 450;" ";PEEK DVAR 7');
  const answers = [208, 0].map((tracks) =>
    screenAfter({ media: { kind: "disc", bytes: holding([dos(tracks), asking]) } })[0]
  );
  assert.deepEqual(answers, ["29 43", "29 20"]);
});

Deno.test("a side-ordered IMG is known by its files, and stays an IMG", () => {
  const file = codeFile("long", 30_000);
  const img = holding([file], parseMgt(BLANK, true));
  assert.notDeepEqual(img, holding([file]));
  for (const image of [img, holding([file])]) {
    assert.deepEqual(new FileSystem(parseDisc(image)).read("long").body, file.body);
    assert.deepEqual(parseDisc(image).image(), image);
  }
});

Deno.test("only a MasterDOS disc has more directory tracks, and a label outlives the first file", () => {
  const labelled = (marks: Record<number, string>): Floppy => {
    const image = BLANK.slice();
    for (const [at, text] of Object.entries(marks)) image.set(asciiBytes(text), Number(at));
    return parseDisc(image);
  };
  const slotsOf = (marks) => new FileSystem(labelled(marks)).freeSlots();
  const bdos = { 210: "A LONG DIS", 232: "BDOS", 250: "C     " };
  assert.equal(slotsOf({ 210: "NAME", 255: "\x01" }), 98);
  for (const marks of [bdos, { 255: " " }, { 210: "\xff", 255: " " }]) {
    assert.equal(slotsOf(marks), 80);
  }
  const written = holding([codeFile("a", 400_000), codeFile("b", 390_000)], labelled(bdos));
  for (const [at, text] of Object.entries(bdos)) {
    assert.deepEqual(written.subarray(+at, +at + text.length), asciiBytes(text));
  }
});

Deno.test("a star before a dot matches only that ending", () => {
  const names = ["a.bak", "long1.BAK", "a.bas", "a.baker", "bak"];
  assert.deepEqual(names.filter((name) => nameMatches("*.bak", name)), ["a.bak", "long1.BAK"]);
  assert.deepEqual(names.filter((name) => nameMatches("a*", name)), ["a.bak", "a.bas", "a.baker"]);
});

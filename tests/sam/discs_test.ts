import assert from "node:assert/strict";
import fc from "fast-check";
import { asciiBytes, concatBytes } from "../../emu/bytes.ts";
import { InputError } from "../../emu/errors.ts";
import { runFrames, screenRows } from "../../emu/headless.ts";
import { encodeDsk } from "../../emu/media/dsk.ts";
import type { Floppy } from "../../emu/media/floppy.ts";
import { MGT_BYTES } from "../../emu/media/mgt.ts";
import { FileSystem } from "../../emu/media/samdos.ts";
import { FileType } from "../../emu/media/samdos_entry.ts";
import { parseDisc } from "../../emu/sam/discs.ts";
import { isBootable } from "../../emu/sam/dos/boot.ts";
import { formats } from "../../emu/sam/formats.ts";
import { start } from "../../emu/sam/index.ts";
import { fuzzOptions } from "../support/fuzz.ts";
import { benchWith, blankDisc, codeFile } from "./support.ts";

const HELLO = formats.compile('10 PRINT "hello"\n');
const helloDisc = () => formats.toDisc!(HELLO, "HELLO");

function newFileSystem() {
  const floppy = blankDisc();
  return { floppy, files: new FileSystem(floppy) };
}

function toSad(floppy: Floppy) {
  const sides = [0, 1].flatMap((side) =>
    Array.from({ length: 80 }, (_, cylinder) => floppy.track(cylinder, side)).flat()
  );
  const header = [asciiBytes("Aley's disk backup"), Uint8Array.of(2, 80, 10, 8)];
  return concatBytes([...header, ...sides.map(({ data }) => data)]);
}

Deno.test("MGT, SAD and extended DSK each start, and come back as they came in", () => {
  const floppy = parseDisc(helloDisc());
  new FileSystem(floppy).write(codeFile("both sides", 500_000));
  for (const bytes of [floppy.image(), toSad(floppy), encodeDsk(floppy, true)]) {
    assert.equal(formats.recognise(bytes)?.kind, "disc");
    const machine = start({ media: { kind: "disc", bytes } });
    runFrames(machine, 10);
    assert.equal(screenRows(machine)[0], "hello");
    assert.deepEqual(machine.drive?.image(), bytes);
    const { body } = new FileSystem(parseDisc(bytes)).read("BOTH*")!;
    assert.deepEqual(body, codeFile("both sides", 500_000).body);
  }
});

Deno.test("extra tracks and trailing padding are accepted; a short image is explained", () => {
  for (const extra of [1, 128, 3 * 10240]) {
    const bytes = concatBytes([helloDisc(), new Uint8Array(extra)]);
    assert.equal(formats.recognise(bytes)?.kind, "disc");
    assert.deepEqual(formats.catalogue!(bytes).programs, ["AUTOHELLO"]);
  }
  const short = helloDisc().subarray(0, 400_001);
  assert.equal(formats.recognise(short)?.kind, "disc");
  assert.throws(() => formats.catalogue!(short), /819200 bytes, but this has 400001/);
  assert.throws(() => parseDisc(toSad(blankDisc()).subarray(0, 5000)), /cut short/);
});

Deno.test("a directory entry and its sectors are laid out as the technical manual says", () => {
  const { floppy, files } = newFileSystem();
  files.write({ ...codeFile("Code", 20000), start: 40000, run: 40010 });
  const image = floppy.image();
  assert.equal(image.slice(0, 21).toHex(), "13436f646520202020202000280401ffffffffff00");
  assert.equal(image.slice(236, 245).toHex(), "01409c01200e024a9c");
  assert.equal(image.slice(40960, 40969).toHex(), "13200e409cffff0101");
  assert.equal(image.slice(40960 + 510, 40960 + 512).toHex(), "0402");
  const { start, length, run } = files.list()[0];
  assert.deepEqual({ start, length, run }, { start: 40000, length: 20000, run: 40010 });
});

Deno.test("a write that does not fit leaves the old file of that name alone", () => {
  const { floppy, files } = newFileSystem();
  files.write(codeFile("big", 500_000));
  files.write(codeFile("keep", 1000));
  const before = floppy.image();
  assert.equal(files.write(codeFile("KEEP", 400_000)), "disc full");
  assert.deepEqual(floppy.image(), before);
  for (let count = 0; count < 78; count++) files.write(codeFile(`f${count}`, 0));
  assert.equal(files.write(codeFile("one more", 1)), "directory full");
});

Deno.test("files survive any order of writing, renaming and erasing", () => {
  const name = fc.constantFrom("a", "b", "c", "d");
  const actions = fc.array(fc.tuple(fc.nat(3), name, name, fc.nat(3000)), { maxLength: 12 });
  fc.assert(
    fc.property(actions, (list) => {
      const { files } = newFileSystem();
      const model = new Map<string, Uint8Array>();
      for (const [action, from, to, length] of list) {
        if (action === 0) assert.equal(files.erase(from), model.delete(from));
        else if (action > 1) {
          files.write(codeFile(from, length));
          model.set(from, codeFile(from, length).body);
        } else if (files.rename(from, to)) {
          const body = model.get(from)!;
          model.delete(from);
          assert.ok(!model.has(to));
          model.set(to, body);
        }
      }
      assert.deepEqual(
        new Map(files.list().map(({ name }) => [name, files.read(name)!.body])),
        model,
      );
      const used = files.list().reduce((sum, file) => sum + file.sectors, 0);
      assert.equal(files.freeBytes(), (1560 - used) * 510);
    }),
    fuzzOptions(30),
  );
});

Deno.test("a broken link falls back on the sector map, and with no map the file is damaged", () => {
  const { floppy, files } = newFileSystem();
  const file = { ...codeFile("auto", 2000), run: 32768 };
  files.write(file);
  floppy.sector(4, 0, 2)!.data.set([4, 1], 510);
  assert.deepEqual(files.read("auto")?.body, file.body);
  floppy.sector(0, 0, 1)!.data.fill(0, 15, 210);
  assert.throws(() => start({ media: { kind: "disc", bytes: floppy.image() } }), /damaged/);
});

Deno.test("a new file does not overwrite one whose sector map was left empty", () => {
  const { floppy, files } = newFileSystem();
  const old = codeFile("old", 2000);
  files.write(old);
  floppy.sector(0, 0, 1)!.data.fill(0, 15, 210);
  const body = new Uint8Array(2000).fill(0xe5);
  assert.equal(files.write({ ...codeFile("new", 2000), body }), "ok");
  assert.deepEqual([files.read("old")?.body, files.read("new")?.body], [old.body, body]);
});

Deno.test("the choice is AUTO*, or else the only BASIC program, or else the user's", () => {
  const { floppy, files } = newFileSystem();
  const add = (name: string, type: FileType, run?: number) => {
    files.write({ ...codeFile(name, 9), type, run });
    return formats.catalogue!(floppy.image());
  };
  add("data", FileType.Code);
  add("tool", FileType.Code, 32768);
  assert.deepEqual(add("one", FileType.Basic), { programs: ["one", "tool"], certain: true });
  assert.deepEqual(add("two", FileType.Basic, 1), {
    programs: ["two", "one", "tool"],
    certain: false,
  });
  assert.deepEqual(add("AutoGo", FileType.Basic).programs[0], "AutoGo");
  assert.throws(
    () => start({ media: { kind: "disc", bytes: floppy.image(), start: "three" } }),
    /no program "three"; it has AutoGo, two/,
  );
});

Deno.test("a tokenised program is recognised with or without its file header", () => {
  const saved = concatBytes([
    Uint8Array.of(16, 0, 0, 0, 0, 0, 0, 0, 0),
    HELLO,
    new Uint8Array(604),
  ]);
  for (const bytes of [HELLO, saved]) {
    assert.deepEqual(formats.recognise(bytes), { kind: "program", bytes: HELLO });
  }
  assert.equal(formats.recognise(asciiBytes('10 PRINT "hello"\r\n')), undefined);
});

Deno.test("our boot sector loads a program that spans pages, and presses RUN", () => {
  const lines = Array.from({ length: 900 }, (_, line) => `${line + 1} REM ${"x".repeat(30)}\n`);
  const program = formats.compile(lines.join(""));
  const floppy = parseDisc(formats.toDisc!(program, "LONG"));
  assert.ok(isBootable(floppy));
  // Stands in for the ROM: RST 8 stops, and JMKRBIG has nothing to move out of the way.
  const { board, machine, run } = benchWith(" ds 8\n di\n halt\n ds 0x10c-$\n ret", floppy);
  board.output(250, 31);
  board.output(251, 29);
  board.ram.set(floppy.sector(4, 0, 1)!.data, 29 * 0x4000);
  [0, 0xd5, 0x9c].forEach((byte, at) => machine.poke(0x5a9f + at, byte));
  board.cpu.sp = 0x4f00;
  board.cpu.pc = 0x8009;
  run(100);
  assert.deepEqual(board.ram.slice(0x1cd5, 0x1cd5 + program.length - 1), program.slice(0, -1));
  assert.deepEqual([board.cpu.pc, machine.peek(0x5c08)], [10, 196]);
});

Deno.test("a mangled image gives a machine or a one-line message", () => {
  const images = [
    helloDisc(),
    toSad(parseDisc(helloDisc())),
    encodeDsk(parseDisc(helloDisc()), true),
  ];
  const place = fc.oneof(fc.nat(30), fc.nat(1100), fc.integer({ min: 40960, max: 44000 }));
  const damage = fc.array(fc.tuple(place, fc.nat(255)), { maxLength: 60, size: "max" });
  const length = fc.oneof(fc.constant(Infinity), fc.constant(Infinity), fc.nat(MGT_BYTES));
  fc.assert(
    fc.property(fc.constantFrom(0, 1, 2), damage, length, (kind, pokes, end) => {
      const bytes = images[kind].slice(0, end);
      for (const [at, byte] of pokes) bytes[at] = byte;
      try {
        formats.recognise(bytes);
        formats.catalogue!(bytes);
        runFrames(start({ media: { kind: "disc", bytes } }), 5);
      } catch (error) {
        assert.ok(error instanceof InputError, error as Error);
        assert.doesNotMatch(error.message, /\n/);
      }
    }),
    fuzzOptions(120),
  );
});

import assert from "node:assert/strict";
import fc from "fast-check";
import { asciiBytes, concatBytes } from "../../emu/bytes.ts";
import { chooseProgram } from "../../emu/cpc/catalogue.ts";
import { formats } from "../../emu/cpc/formats.ts";
import { Amsdos, blankDisc, DiscFull } from "../../emu/media/amsdos.ts";
import { readHeader, withHeader } from "../../emu/media/amsdos_header.ts";
import { encodeDsk, parseDsk } from "../../emu/media/dsk.ts";
import { fuzzOptions } from "../support/fuzz.ts";
import { damaged, orInputError } from "./support.ts";

const TRACK_BYTES = 0x1300;
const pattern = (length: number) => Uint8Array.from({ length }, (_, index) => index * 7 % 251);
const basic = (source: string) =>
  withHeader("X.BAS", { type: 0, load: 0x170, entry: 0 }, formats.compile(`${source}\n`));
const code = (load: number, entry: number, length = 100) =>
  withHeader("X.BIN", { type: 2, load, entry }, pattern(length));

function discWith(files: Record<string, Uint8Array>, floppy = blankDisc()): Amsdos {
  const disc = new Amsdos(floppy);
  for (const [name, bytes] of Object.entries(files)) disc.write(name, bytes);
  return disc;
}

Deno.test("each format holds files of several extents, to its own capacity", () => {
  for (const [format, kilobytes] of [["data", 178], ["system", 169], ["ibm", 154]] as const) {
    const disc = discWith({ "BIG.DAT": pattern(40_000), "EMPTY.": pattern(0) }, blankDisc(format));
    const copy = new Amsdos(parseDsk(disc.floppy.image()));
    assert.equal(copy.format, format);
    assert.deepEqual(copy.read("BIG.DAT")!.subarray(0, 40_000), pattern(40_000));
    assert.deepEqual([copy.read("EMPTY.")!.length, copy.read("NONE.")], [0, undefined]);
    assert.deepEqual(copy.files().map((file) => file.kilobytes), [40, 0]);
    assert.equal(copy.freeKilobytes(), kilobytes - 40);
  }
});

Deno.test("files are replaced, renamed, erased, and kept apart by user", () => {
  const disc = discWith({ "A.": pattern(20_000), "B.": pattern(5) });
  disc.write("A.", pattern(128));
  assert.deepEqual([disc.rename("B.", "C.TXT"), disc.erase("B.")], [true, false]);
  disc.user = 3;
  assert.equal(disc.erase("A."), false);
  disc.write("A.", pattern(1));
  const listed = disc.files().map(({ name, user }) => `${user}:${name}`);
  assert.deepEqual([listed, disc.freeKilobytes()], [["0:A.", "3:A.", "0:C.TXT"], 175]);
});

Deno.test("a write that does not fit loses nothing", () => {
  const files = Object.fromEntries(Array.from({ length: 64 }, (_, n) => [`F${n}.`, pattern(9)]));
  const disc = discWith(files);
  const before = disc.floppy.image();
  assert.throws(() => disc.write("F1.", pattern(170_000)), new DiscFull("disc"));
  assert.throws(() => disc.write("MORE.", pattern(1)), new DiscFull("directory"));
  assert.deepEqual(disc.floppy.image(), before);
});

Deno.test("an image keeps its kind, and is returned untouched until it is written to", () => {
  for (const extended of [false, true]) {
    const image = encodeDsk(blankDisc(), extended);
    image.set(asciiBytes("Another tool"), 0x22);
    const floppy = parseDsk(image);
    assert.deepEqual([image.length, floppy.image()], [194_816, image]);
    discWith({ "A.": pattern(1) }, floppy);
    assert.deepEqual(floppy.image().subarray(0, 0x22), image.subarray(0, 0x22));
    assert.deepEqual(new Amsdos(parseDsk(image)).files(), []);
  }
});

Deno.test("the oddities of real tools are accepted", () => {
  const { floppy } = discWith({ "A.": pattern(1024) });
  const [standard, extended] = [encodeDsk(floppy), encodeDsk(floppy, true)];
  const withoutLengths = extended.map((byte, at) => {
    const inTrack = (at - 0x100) % TRACK_BYTES;
    return inTrack >= 0x18 && inTrack < 0x60 && inTrack % 8 >= 6 ? 0 : byte;
  });
  const oddities = {
    "another signature": concatBytes([asciiBytes("MV - CPC format"), standard.subarray(15)]),
    "more tracks claimed than stored": standard.with(0x30, 42),
    "a flag in the side count": extended.with(0x31, 0x81),
    "padding at the end": concatBytes([extended, pattern(300)]),
    "a blank last track": standard.slice().fill(0, -TRACK_BYTES),
    "no line end after Track-Info": standard.with(0x10a, 0x20),
    "no sector lengths": withoutLengths,
  };
  for (const [oddity, image] of Object.entries(oddities)) {
    assert.deepEqual(new Amsdos(parseDsk(image)).read("A."), pattern(1024), oddity);
  }
});

Deno.test("a broken image is refused with its cause", () => {
  const image = blankDisc().image();
  assert.throws(() => parseDsk(image.subarray(0, 100)), /cut short/);
  assert.throws(() => parseDsk(image.subarray(0, 10_500)), /cut short in track 2/);
  assert.throws(() => parseDsk(image.with(0x100 + TRACK_BYTES, 0)), /track 1 .* damaged/);
  assert.throws(() => parseDsk(image.with(0x31, 5)), /40 tracks on 5 sides/);
  const lacking = image.with(0x11a, 0xc7);
  assert.throws(() => new Amsdos(parseDsk(lacking)).files(), /no sector &C1 on track 0/);
  assert.equal(formats.catalogue!(lacking).lacksDirectory, true);
});

Deno.test("a damaged image gives a result or a one-line error", () => {
  const { floppy } = discWith({ "A.BAS": basic("1 END"), "B.BIN": code(0x4000, 0x4000, 20_000) });
  fc.assert(
    fc.property(damaged([encodeDsk(floppy), encodeDsk(floppy, true)], 0x280), (image) => {
      orInputError(() => {
        formats.catalogue!(image);
        const disc = new Amsdos(parseDsk(image));
        for (const { name } of disc.files()) disc.read(name);
        disc.write("NEW.", pattern(3072));
        assert.deepEqual(new Amsdos(parseDsk(disc.floppy.image())).read("NEW."), pattern(3072));
      });
    }),
    fuzzOptions(200),
  );
});

Deno.test("the program to start is the one that a person would pick", () => {
  const choice = (files: Record<string, Uint8Array>) => {
    const { programs, certain } = formats.catalogue!(discWith(files).floppy.image());
    return `${programs.join(" ")}${certain ? "" : "?"}`;
  };
  const end = basic("1 END");
  const game = code(0x4000, 0x4000);
  assert.equal(choice({ "A.BAS": end, "B.BAS": end }), "A.BAS B.BAS?");
  assert.equal(choice({ "A.BAS": end, "DISC.BIN": game }), "DISC.BIN A.BAS");
  assert.equal(choice({ "A.BAS": end, "Z.BAS": basic('1 RUN"!a"') }), "Z.BAS A.BAS");
  assert.equal(choice({ "GO.BIN": game, "GO.": game, "GO.001": game }), "GO. GO.BIN GO.001");
  assert.equal(
    choice({
      "PICTURE.BIN": code(0xc000, 0xc000, 0x4000),
      "LEVELS.BIN": code(0x4000, 0),
      "README.": asciiBytes("1 player only\r\nHave fun\r\n"),
      "ART art.": end,
      "TYPED.": asciiBytes("10 PRINT 1\r\n20 END\r\n"),
    }),
    "TYPED.",
  );
});

Deno.test("a named program is found as RUN would find it, and a boot sector is noticed", () => {
  const disc = discWith({ "GO.BIN": code(1, 1), "GO.BAS": basic("1 END") });
  assert.deepEqual([chooseProgram(disc, "go"), chooseProgram(disc, "go.bin")], [
    "GO.BAS",
    "GO.BIN",
  ]);
  assert.throws(() => chooseProgram(disc, "stop"), /no file "stop"; it has GO.BAS, GO.BIN/);
  const system = blankDisc("system");
  assert.equal(chooseProgram(new Amsdos(system)), undefined);
  system.write(system.sector(0, 0, 0x41)!, pattern(512));
  assert.equal(chooseProgram(new Amsdos(system)), "|CPM");
});

Deno.test("files are recognised by their content", () => {
  const program = formats.compile("10 PRINT 1\n20 END\n");
  const disc = formats.toDisc!(program, "maze");
  const file = new Amsdos(parseDsk(disc)).read("MAZE.BAS")!;
  assert.deepEqual(readHeader(file)!.body, program);
  assert.equal(formats.recognise(disc)?.kind, "disc");
  for (const bytes of [file, program]) {
    assert.deepEqual(formats.recognise(bytes), { kind: "program", bytes: program });
  }
  assert.deepEqual(formats.catalogue!(formats.recognise(code(9, 9))!.bytes).programs, ["PROGRAM."]);
  for (const bytes of [new Uint8Array(), new Uint8Array(200), pattern(999), asciiBytes("1 END")]) {
    assert.equal(formats.recognise(bytes), undefined);
  }
  assert.throws(() => formats.recognise(file.subarray(0, 130)), /cut short/);
  assert.throws(() => formats.toDisc!(program, "too long a name"), /no name for a CPC file/);
});

import assert from "node:assert/strict";
import { asciiBytes, concatBytes } from "../../emu/bytes.ts";
import { packBackup } from "../../player/store/backup_file.ts";
import { formats as later } from "../../emu/chip8/formats.ts";
import { examineAll, openFile, openFiles } from "../../emu/files/open.ts";
import { loose, PROGRAMS, utf8, zip } from "./samples.ts";

const sized = (length, start = "") =>
  concatBytes([asciiBytes(start), new Uint8Array(length - start.length)]);
const SPECTRUM = '10 BORDER 1: PAPER 1: INK 7: CLS\n20 POKE USR "a",255\n30 PRINT AT 1,1;"A"\n';
const XO_CHIP = later.compile(`${"LD I, 0x300\nDRW V0, V1, 5\nADD V0, 1\n".repeat(20)}JP 0x200`);

Deno.test("a file for another machine or tool is named", async () => {
  const cases = [
    ["a.sna", sized(49_179), /snapshot of a ZX Spectrum/],
    ["a.sna", sized(131_103), /snapshot of a ZX Spectrum/],
    ["a.z80", sized(9000, "\x01\x02"), /snapshot of a ZX Spectrum/],
    ["a.szx", sized(9000, "ZXST\x01\x04"), /snapshot of a ZX Spectrum/],
    ["a.bas", SPECTRUM, /listing for the ZX Spectrum/],
    ["a.dsk", sized(737_280, "\xeb\xfe\x90MSX_04  \0\x02\x02\x01\0\x02p\0\xa0\x05\xf9"), /MSX/],
    ["a.gif", sized(900, "GIF89a\xa0\0\x80\0"), /Octo cartridge/],
    ["a.8o", `: tiles\n${"0x70 0x70 0x20\n".repeat(9000)}: main\n  v0 := 1\n`, /Octo source/],
    ["a.xo8", sized(70_000, "\xff\xff"), /too long for XO-CHIP: it has 70000 bytes/],
    ["a", concatBytes([XO_CHIP, new Uint8Array(70_000)]), /too long for XO-CHIP/],
    ["a.7z", sized(90, "7z\xbc\xaf\x27\x1c"), /7z archive.*unpack it first/],
    ["a.inlay", await (await packBackup({ small: {}, large: {} })).bytes(), /choose Import/],
    ["a.rar", sized(90, "Rar!\x1a\x07"), /RAR archive.*unpack it first/],
  ];
  for (const [name, content, cause] of cases) {
    await assert.rejects(openFiles(loose({ [name]: content })), cause, name);
  }
});

Deno.test("in a zip, an archive that does not open is reported and a picture is not", async () => {
  const files = { "a.ch8": PROGRAMS.vip, "more.7z": sized(90, "7z\xbc\xaf"), "a.gif": "GIF89a" };
  const { programs, faults } = await examineAll(loose({ "all.zip": zip(files) }));
  assert.deepEqual([programs.length, faults.map((fault) => fault.split(":")[0])], [1, [
    "all.zip/more.7z",
  ]]);
});

Deno.test("a Spectrum listing runs as SAM BASIC if the user says so, in either way", async () => {
  const plain = SPECTRUM.replace(/20 .*\n/, "");
  assert.equal((await openFile(utf8(plain), "sam")).machine, "sam");
  assert.equal((await openFile(utf8(`5 MODE 1\n${plain}`))).machine, "sam");
  assert.equal((await openFile(utf8("10 INK 1,24:INK 0,MAX(a,b):CLG"))).machine, "cpc");
});

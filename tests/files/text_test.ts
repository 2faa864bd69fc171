import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { asciiBytes } from "../../emu/bytes.ts";
import { formats as cpc } from "../../emu/cpc/formats.ts";
import { formats as sam } from "../../emu/sam/formats.ts";
import { examine, openFile } from "../../emu/files/open.ts";
import { cleanSource } from "../../emu/listing/source.ts";
import { machinesFor } from "../../emu/files/text_file.ts";
import { EITHER, PROGRAMS, SOURCES, utf8 } from "./samples.ts";

const AS_SAVED = {
  "as it is": (text) => text,
  "CR LF": (text) => text.replaceAll("\n", "\r\n"),
  "CR": (text) => text.replaceAll("\n", "\r"),
  "CR CR LF": (text) => text.replaceAll("\n", "\r\r\n"),
  "no last line end": (text) => text.trimEnd(),
  "a byte-order mark": (text) => `\ufeff${text}`,
  "blank rows": (text) => `\n \n${text.replaceAll("\n", "\n\t\n")}`,
  "rows padded with spaces": (text) => text.replace(/.+/g, (row) => row.padEnd(300)),
  "a title": (text) => `Cave Run\nby the author, 1985\n=========\n\n${text}`,
  "a title with a number": (text) => `3D Maze\n1985 edition\n${text}`,
  "Control-Z and a sector's filling": (text) => `${text}\x1a\x1a 99 junk\n\0\0`,
  "Control-Z on the last row": (text) => `${text.trimEnd()}\x1a`,
  "padding with zeros": (text) => text + "\0".repeat(200),
  "lower case": (text) =>
    text.replace(/"[^"]*"|[A-Z]+/g, (s) => s[0] === '"' ? s : s.toLowerCase()),
  "a word processor": (text) => text.replace(/"([^"]*)"/g, "“$1”").replaceAll(" ", "\u00a0"),
};

for (const [machine, source] of Object.entries(SOURCES)) {
  Deno.test(`${machine} source gives one program, however it was saved`, async () => {
    for (const [how, save] of Object.entries(AS_SAVED)) {
      const opened = await openFile(utf8(save(source))).catch((e) => assert.fail(`${how}: ${e}`));
      assert.deepEqual([opened.machine, opened.media.bytes], [machine, PROGRAMS[machine]], how);
    }
  });
}

Deno.test("wording settles the dialect, and names or strings do not", async () => {
  const cases = {
    '10 a=1:PRINT "x"': "cpc",
    '10 PRINT LEFT$("ab",1)': "cpc",
    "10 IF a THEN 50": "cpc",
    "10 WHILE 1:WEND": "cpc",
    "10 pause=3:loop=pause+1": "cpc",
    "10 PRINT AT 1,1;2": "sam",
    "10 DEF PROC a: END PROC": "sam",
    '10 LET a$="abc": PRINT a$(1 TO 2)': "sam",
    "10 PRINT CHR$ 65": "sam",
    "10 LET locate=1: PAUSE locate": "sam",
    '10 PRINT "a:LOCATE 1,1": REM x:PALETTE 1,1': "cpc,sam",
    "10 IF (a)=1 THEN STOP": "cpc,sam",
    "10 LOCATE 1,1\n20 PALETTE 1,1": "cpc,sam",
  };
  for (const [source, expected] of Object.entries(cases)) {
    assert.equal((await machinesFor(source.split("\n"))).join(), expected, source);
  }
});

Deno.test("a listing for either machine is a choice, unless one's syntax rules it out", async () => {
  const machinesOf = async (text) => (await examine(utf8(text))).programs.map((p) => p.machine);
  assert.deepEqual(await machinesOf(EITHER), ["cpc", "sam"]);
  assert.deepEqual(await machinesOf("10 PRINT 7\\2"), ["cpc"]);
  await assert.rejects(openFile(utf8(EITHER)), /--machine cpc or --machine sam/);
  assert.equal((await openFile(utf8(EITHER), "sam")).machine, "sam");
  await assert.rejects(openFile(utf8(EITHER), "vip"), /BASIC listing, which the VIP cannot run/);
});

Deno.test("errors give the row of the user's own file", async () => {
  const title = "A game of skill\r\n\r\n";
  await assert.rejects(
    openFile(utf8(`${title}${SOURCES.sam}\n40 PRINT )`)),
    /row 7, line 40: .*as SAM/,
  );
  await assert.rejects(openFile(utf8(`${title}10 CLG\noops\n20 END`)), /row 4: .*number/);
  await assert.rejects(openFile(utf8(`${title}${SOURCES.vip}JP nowhere`)), /row 7: .*nowhere/);
});

Deno.test("what is left out is noted, and a wrapped line is not taken for a new one", () => {
  const notesOf = (text) => cleanSource(text, "cpc").notes;
  assert.deepEqual(notesOf("\nMODE 1\n10 CLS"), ["row 2 was taken as a title"]);
  assert.deepEqual(notesOf("10 CLS\n20 END\n10 CLG"), ["row 3 replaces line 10 of row 1"]);
  assert.equal(cleanSource("```\n10 CLS\nRUN\n```", "cpc").source, "\n10 CLS\n\n");
  assert.throws(() => notesOf("50 SYMBOL 240,1,\n174,0\n60 END"), /row 2: .*rest of the row above/);
  assert.throws(() => notesOf("80 CALL &A5\n00\n90 END"), /row 2: /);
  assert.equal(cleanSource("10 setup\n20 STOP", "sam").source, "10 setup\n20 STOP");
  assert.equal(cleanSource("CSL\nJP 0x200", "vip").source, "CSL\nJP 0x200");
});

Deno.test("a machine's own codes survive in strings", async () => {
  const bytesOf = async (text) => (await openFile(asciiBytes(text))).media.bytes;
  const onCpc = '10 LOCATE 1,1:PRINT "\xa0\xf9\x1a\x07\x1b"\n';
  assert.deepEqual(await bytesOf(`${onCpc}\x1a\xe5\xe5`), cpc.compile(onCpc));
  assert.deepEqual(
    await bytesOf('10 PRINT AT 1,1;"\x90"'),
    sam.compile('10 PRINT AT 1,1;"\\{144}"'),
  );
});

Deno.test("a listing in UTF-16 gives the same program", async () => {
  for (const [machine, source] of Object.entries(SOURCES)) {
    for (const wide of [source, `\ufeff${source}`].map((text) => Buffer.from(text, "utf16le"))) {
      for (const bytes of [wide, Buffer.from(wide).swap16()]) {
        assert.deepEqual((await openFile(new Uint8Array(bytes))).media.bytes, PROGRAMS[machine]);
      }
    }
  }
});

Deno.test("other encodings are named, not misread", async () => {
  await assert.rejects(
    openFile(asciiBytes("10 CLG:PRINT \x93hi\x94")),
    /row 1, line 10: byte 147 .*UTF-8/,
  );
  await assert.rejects(openFile(asciiBytes('10 PRINT AT 1,1;"\xa3"')), /byte 163 .*\\\{163\}/);
  await assert.rejects(openFile(asciiBytes('\xef\xbb\xbf10 CLG:?"\xe9"')), /UTF-8 is damaged/);
  await assert.rejects(openFile(utf8('10 CLG:PRINT "a\0b"')), /row 1, line 10: .*cannot store/);
});

Deno.test("prose is not a program", async () => {
  const readme = "Keys\n\n1 key: move up\n2: down\n\nPress 5 to fire.\nHave fun.\nThe end.\n";
  await assert.rejects(openFile(utf8(readme)), /not a CHIP-8 program/);
  await assert.rejects(openFile(utf8("Keys\n1 | up\n2 | down\n")), /not a CHIP-8 program/);
  await assert.rejects(openFile(utf8(" ld a,1\n call &bb5a\n ret\n")), /not a CHIP-8 program/);
});

Deno.test("a letter that the machine lacks gives way to the nearest, with a note", async () => {
  for (const machine of ["cpc", "sam"]) {
    const plain = await openFile(utf8('10 REM Cafe\n20 PRINT "D1 Strasse ?"'), machine);
    for (const form of ["NFC", "NFD"]) {
      const text = '10 REM Café\n20 PRINT "Ď1 Straße 猫"'.normalize(form);
      const { media, notes } = await openFile(utf8(text), machine);
      assert.deepEqual(media, plain.media);
      assert.match(notes.join(), /row 1 has e for é, row 2 has D for Ď, .* and 1 more$/);
    }
    await openFile(asciiBytes('10 REM Caf\xe9\n20 PRINT "START"'), machine);
  }
  const graphics = '10 PRINT "\xe0\xf9 £5"';
  assert.deepEqual((await openFile(utf8(graphics), "cpc")).media.bytes, cpc.compile(graphics));
});

Deno.test("a mistyped command is pointed out, and a name is not", async () => {
  const notesOf = async (text, machine) => (await openFile(utf8(text), machine)).notes;
  const { programs } = await examine(utf8('10 PRNT "HELLO"'));
  assert.ok(programs.length > 0);
  for (const { notes } of programs) {
    assert.deepEqual(notes, ["line 10: PRNT is no command: did you mean PRINT?"]);
  }
  assert.match((await notesOf("10 CLS\n20 IF a THEN LOCTAE 1,1", "cpc"))[0], /^line 20: .*LOCATE/);
  assert.deepEqual(await notesOf('10 prnt=1:lodes(2)=3:PRINT "x:PRNT"', "cpc"), []);
  assert.deepEqual(await notesOf("10 drew\n20 DEF PROC drew: END PROC", "sam"), []);
});

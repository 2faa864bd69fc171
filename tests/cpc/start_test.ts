import assert from "node:assert/strict";
import fc from "fast-check";
import { asciiBytes, concatBytes } from "../../emu/bytes.ts";
import { start as startBuiltIn } from "../../emu/cpc/built_in.ts";
import { formats } from "../../emu/cpc/formats.ts";
import { start } from "../../emu/cpc/index.ts";
import { recogniseRom } from "../../emu/cpc/roms.ts";
import { runFrames, screenRows, typeText } from "../../emu/headless.ts";
import { blankDisc } from "../../emu/media/amsdos.ts";
import { parseSna } from "../../emu/media/sna.ts";
import { fuzzOptions } from "../support/fuzz.ts";
import { assertStateRule } from "../support/state_rule.ts";
import { snapshotOf } from "./snapshots.ts";
import { damaged, likeRom, orInputError, outs } from "./support.ts";

function packedSnapshot(): Uint8Array {
  const header = snapshotOf("").slice(0, 0x100).with(0x10, 3).with(0x6b, 0);
  const chunk = (
    name: string,
    ...data: number[]
  ) => [...asciiBytes(name), data.length, 0, 0, 0, ...data];
  const chunks = [chunk("BRKS", 1), chunk("MEM0", 1, 0xe5, 3, 2, 0xe5, 0, 4), chunk("MEM1", 9)];
  return Uint8Array.of(...header, ...chunks.flat());
}

const startSnapshot = (bytes: Uint8Array) => start({ media: { kind: "snapshot", bytes } });

Deno.test("a snapshot sets registers and colours, and needs no ROM until it calls one", () => {
  const bytes = snapshotOf(" ld (0x4000),hl\n exx\n ld (0x4002),hl\n halt");
  assert.equal(formats.recognise(bytes)?.kind, "snapshot");
  const machine = startSnapshot(bytes);
  runFrames(machine, 3);
  assert.deepEqual([0, 1, 2, 3].map((n) => machine.peek(0x4000 + n)), [0x34, 0x12, 0x78, 0x56]);
  assert.equal(machine.spec.picture.palette[machine.picture.pixels[0]], 0xff0000);
  assert.equal(machine.stop, undefined);
  assertStateRule(machine, startSnapshot(snapshotOf(" nop")), 2);

  const needy = startSnapshot(snapshotOf(outs(0x7f00, 0x89)));
  runFrames(needy, 1);
  assert.equal(needy.stop?.kind, "needs-rom");
});

Deno.test("version 3 snapshots may pack their memory in chunks", () => {
  const { ram } = parseSna(packedSnapshot());
  assert.deepEqual([...ram.subarray(0, 7), ram[0x10000]], [1, 2, 2, 2, 0xe5, 4, 0, 9]);
  assert.throws(() => parseSna(packedSnapshot().subarray(0, 0x114)), /cut short/);
  assert.throws(() => parseSna(packedSnapshot().subarray(0, 0x100)), /no memory/);
  assert.throws(() => parseSna(packedSnapshot().with(0x6d, 4)), /CPC Plus/);
});

Deno.test("a damaged snapshot runs, or gives a one-line error", () => {
  fc.assert(
    fc.property(damaged([snapshotOf(" ei\n jr 0"), packedSnapshot()], 0x120), (bytes) => {
      orInputError(() => {
        const machine = startSnapshot(bytes);
        runFrames(machine, 2);
        assert.ok(machine.screenText().length < 40);
      });
    }),
    fuzzOptions(100),
  );
});

Deno.test("ROMs are known singly or joined, and what is missing is named", () => {
  const os = likeRom(0x600, " 64K Microcomputer  (v1)");
  const basic = likeRom(0x40, "BASI", [0x80, 1, 0, 0, 0x40, 0xc0]);
  assert.equal(recogniseRom(os), "CPC 464 OS");
  assert.equal(recogniseRom(concatBytes([os, basic])), "CPC 464 OS and CPC 464 BASIC");
  for (const other of [new Uint8Array(), os.subarray(1), new Uint8Array(0x8000)]) {
    assert.equal(recogniseRom(other), undefined);
  }
  assert.throws(() => start({ roms: [os] }), /the CPC 464 BASIC ROM is missing/);
  assert.throws(() => start({ roms: [os, basic.with(0, 9)] }), /not a CPC/);
  const bytes = formats.toDisc!(formats.compile("1 END\n"), "A");
  assert.throws(() => start({ roms: [basic, os], media: { kind: "disc", bytes } }), /AMSDOS/);
  assert.equal(start({ roms: [concatBytes([os, basic])] }).save().firmware, "CPC 464");
});

Deno.test("a blank disc leaves the machine at its prompt, ready to save", () => {
  const machine = start({ media: { kind: "disc", bytes: blankDisc().image() } });
  runFrames(machine, 10);
  typeText(machine, '1 end\nsave"mine\n');
  runFrames(machine, 200);
  assert.deepEqual(formats.catalogue!(machine.drive!.image()).programs, ["MINE.BAS"]);
});

Deno.test("both entry points share their states, and a seed sets RND", () => {
  const bytes = formats.compile("1 MODE 1:PRINT RND\n2 GOTO 2\n");
  const media = { kind: "program", bytes } as const;
  const firstRandom = (seed?: number) => {
    const machine = startBuiltIn({ media, seed });
    runFrames(machine, 20);
    assertStateRule(machine, start({}), 2);
    return screenRows(machine)[0];
  };
  assert.equal(firstRandom(), " 0.271940658");
  assert.equal(firstRandom(0x89656c07), firstRandom());
  assert.notEqual(firstRandom(5), firstRandom());
});

Deno.test("a listing is plain unless it has files or machine code of its own", () => {
  const isPlain = (line: string) => formats.isPlain!(formats.compile(`1 REM CALL a\n2 ${line}\n`));
  const plain = ['PRINT "LOAD"', "CALL &BB18:CALL &BD19,1", "POKE a,1:POKE &BDEE,201", "RUN 1:RUN"];
  assert.deepEqual(plain.filter((line) => !isPlain(line)), []);
  const others = ["CALL &8000", "CALL a", "CALL &BB18+1", "CALL &BD61", "IF a THEN |X", 'RUN "a"'];
  assert.deepEqual([...others, 'OPENOUT "d"', "POKE &BDD4,0"].filter(isPlain), []);
});

Deno.test("the chequer and the underscore join up when they are tiled", () => {
  const machine = start({});
  assert.deepEqual([...machine.glyph(127)], [0x33, 0xcc, 0x33, 0xcc, 0x33, 0xcc, 0x33, 0xcc]);
  assert.equal(machine.glyph(95)[7], 0xff);
});

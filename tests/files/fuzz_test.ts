import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { InputError } from "../../emu/errors.ts";
import { examine, openFile } from "../../emu/files/open.ts";
import { cleanSource } from "../../emu/listing/source.ts";
import { MACHINE_IDS } from "../../emu/machines.ts";
import { damaged, orInputError } from "../cpc/support.ts";
import { fuzzOptions } from "../support/fuzz.ts";
import { cpcFile, PROGRAMS, SOURCES, TWO_PROGRAMS, utf8, zip } from "./samples.ts";

const machines = fc.option(fc.constantFrom(...MACHINE_IDS), { nil: undefined });
const PIECES = [
  ..."0123456789\"':;,=()$ \t\n\n\n\r\x1a\0£“”\u00a0\ufeff",
  ..."10 |\n20 |PRINT |REM |LOCATE |PALETTE |DATA |LD V0, |JP |a:|Title".split("|"),
];
const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 60, size: "max" })
  .map((pieces) => pieces.join(""));

function assertClear(error) {
  if (!(error instanceof InputError)) throw error;
  assert.match(error.message, /\w+ \w+/);
}

Deno.test("any bytes give programs or a clear message", async () => {
  const samples = [
    ...Object.values(PROGRAMS),
    ...Object.values(SOURCES).map(utf8),
    cpcFile("A.BAS", SOURCES.cpc),
    zip({ a: SOURCES.cpc, b: PROGRAMS.vip }),
  ];
  const files = fc.oneof(
    fc.uint8Array({ maxLength: 600, size: "max" }),
    texts.map(utf8),
    damaged(samples, 400),
    damaged([TWO_PROGRAMS], 1024),
  );
  const opens = async (bytes, machine) => {
    const contents = await examine(bytes, machine).catch(assertClear);
    if (!contents) return;
    assert.ok(contents.programs.length > 0);
    if (machine) assert.ok(contents.programs.every((program) => program.machine === machine));
  };
  await fc.assert(fc.asyncProperty(files, machines, opens), fuzzOptions(600));
});

Deno.test("a damaged archive gives the right program or none", async () => {
  const archives = [
    zip({ a: SOURCES.cpc }),
    zip({ a: SOURCES.cpc }, { level: 0 }),
    new Uint8Array(gzipSync(SOURCES.cpc)),
  ];
  const SIGNATURE_BYTES = 4;
  const isRightOrRefused = async (archive, at, flip) => {
    const bytes = archive.slice();
    bytes[SIGNATURE_BYTES + at % (bytes.length - SIGNATURE_BYTES)] ^= flip;
    const opened = await openFile(bytes).catch(assertClear);
    if (opened) assert.deepEqual(opened.media.bytes, PROGRAMS.cpc);
  };
  const changes = [fc.constantFrom(...archives), fc.nat(), fc.integer({ min: 1, max: 255 })];
  await fc.assert(fc.asyncProperty(...changes, isRightOrRefused), fuzzOptions(300));
});

Deno.test("tidying keeps each row in its place, and a second time changes nothing", () => {
  const tidies = (text, machine) =>
    orInputError(() => {
      const { source } = cleanSource(text, machine);
      // What follows the end of a file can decide what a curly quotation mark before it is.
      if (!text.includes("\x1a")) assert.equal(cleanSource(source, machine).source, source);
      if (/^[ -~\n]*$/.test(text)) {
        const rows = text.split("\n").map((row) => row.trimEnd());
        assert.deepEqual(source.split("\n").map((row, at) => row || rows[at]), rows);
      }
    });
  fc.assert(fc.property(texts, fc.constantFrom(...MACHINE_IDS), tidies), fuzzOptions(1500));
});

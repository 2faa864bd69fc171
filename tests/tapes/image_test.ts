import assert from "node:assert/strict";
import fc from "fast-check";
import { zlibSync } from "fflate";
import { asciiBytes, concatBytes } from "../../emu/bytes.ts";
import { InputError } from "../../emu/errors.ts";
import { examine } from "../../emu/files/open.ts";
import { Fault, readRecord, recordBlock } from "../../emu/media/tape/cpc_records.ts";
import { Head } from "../../emu/media/tape/head.ts";
import { parseTape } from "../../emu/media/tape/image.ts";
import { recordOf } from "../../emu/media/tape/sam_records.ts";
import { Recording } from "../../emu/media/tape/signal.ts";
import { writeTap } from "../../emu/media/tape/tap.ts";
import { playTzx } from "../../emu/media/tape/tzx.ts";
import { damaged } from "../cpc/support.ts";
import { fuzzOptions } from "../support/fuzz.ts";
import { cpcBasic, long, pattern, samBasic, tapeOf, turboBlock, tzx, word } from "./samples.ts";

const tone = (ticks, pulses) => [0x12, ...word(ticks), ...word(pulses)];
const pause = (ms) => [0x20, ...word(ms)];
const jump = (by) => [0x23, ...word(by)];
const loop = (times) => [0x24, ...word(times)];
const END_LOOP = [0x25];
const sized = (id, body) => [id, ...long(body.length), ...body];
const csw = (compression, runs) =>
  sized(0x18, [0, 0, 0xb8, 0x88, 0, compression, ...long(0), ...runs]);

/** The ticks from each edge to the next, negative while low, without the silence at the end. */
function waveOf(...blocks) {
  const tape = new Recording();
  playTzx(tzx(...blocks), tape);
  tape.high = false;
  const signal = tape.finish();
  const head = new Head(signal);
  const wave = [];
  for (let ticks, sign; (sign = head.high ? 1 : -1, ticks = head.nextEdge()) < Infinity;) {
    wave.push(sign * ticks);
  }
  return wave;
}

Deno.test("each kind of block gives its pulses, and hands on its level", () => {
  assert.deepEqual(waveOf(tone(9, 3), [0x13, 1, ...word(7)]), [-9, 9, -9, 7]);
  assert.deepEqual(waveOf([0x14, 5, 0, 8, 0, 2, 0, 0, 1, 0, 0, 0x80]), [-8, 8, -5, 5]);
  assert.deepEqual(
    waveOf([0x11, ...[20, 3, 4, 5, 8, 2].flatMap(word), 1, 0, 0, 1, 0, 0, 0x80]),
    [-20, 20, -3, 4, -8, 8],
  );
  const standard = waveOf([0x10, 0, 0, 1, 0, 0xff], tone(1, 1));
  assert.deepEqual([standard.length, ...standard.slice(3222, 3226)], [
    3242,
    -2168,
    667,
    -735,
    1710,
  ]);
  assert.deepEqual(waveOf([0x15, 10, 0, 0, 0, 6, 1, 0, 0, 0b11011100], tone(1, 1)), [20, -10, 31]);
  assert.deepEqual(waveOf(sized(0x2b, [1]), tone(9, 1)), [9]);
  const runs = [1, 0, ...long(700), 2, 3];
  for (const block of [csw(1, runs), csw(2, [...zlibSync(Uint8Array.from(runs))])]) {
    assert.deepEqual(waveOf(block), [-100, 70000, -200, 300]);
  }
  const alphabets = [
    ...[0, 0, ...long(1), 1, 1, ...long(3), 2, 2],
    ...[0, 9, 0, 0, 2, 0],
    ...[3, 4, 0, 0, 0, 1, 6, 0, 7, 0, 0b01000000],
  ];
  assert.deepEqual(waveOf(sized(0x19, alphabets)), [-9, 19, -7, 4]);
});

Deno.test("a pause lets the last pulse end, and one of no length changes nothing", () => {
  assert.deepEqual(waveOf(tone(9, 1), pause(3), tone(5, 2)), [-9, 3500, -7005, 5]);
  assert.deepEqual(waveOf(tone(9, 1), pause(0), tone(5, 1)), [-9, 5]);
});

Deno.test("loops, jumps and calls are followed, and notes and unknown blocks passed over", () => {
  assert.deepEqual(waveOf(loop(2), tone(9, 2), END_LOOP, jump(2), tone(1, 2)), [-9, 9, -9, 9]);
  const [calls, back] = [[0x26, 2, 0, 5, 0, 3, 0], [0x27]];
  assert.deepEqual(
    waveOf(calls, tone(3, 2), jump(5), tone(2, 2), back, tone(1, 2), back),
    [-1, 1, -2, 2, -3, 3],
  );
  const notes = [[0x30, 1, 65], [0x21, 0], [0x22], [0x33, 1, 0, 0, 0], sized(0x77, [1, 2])];
  const signature = [...asciiBytes("From an archive, 2014\r\n\x1a")];
  assert.deepEqual(waveOf(...notes, [...tzx(tone(9, 2))], signature), [-9, 9]);
});

Deno.test("a cut, looping or huge tape is refused with its fault", () => {
  const emptySymbols = [0, 0, ...long(0), 0, 0, ...long(0xffffffff), 0, 1, 0];
  const faults = [
    [tzx().subarray(0, 9), /cut short in its header/],
    [tapeOf(cpcBasic("A", "10 END\n")).subarray(0, 400), /cut short in block 3/],
    [writeTap(samBasic("a", "10 STOP\n").map(({ bytes }) => bytes)).slice(0, -1), /cut short/],
    [tzx(jump(0)), /loops without end/],
    [tzx(tone(9, 2), jump(-1)), /loops without end/],
    [tzx(jump(-5)), /block that it does not have/],
    [tzx(loop(0xffff), pause(0xffff), END_LOOP), /more than 2 hours/],
    [tzx(loop(0xffff), tone(0, 0xffff), END_LOOP), /more than any cassette/],
    [tzx(loop(0xffff), sized(0x77, [...pattern(999)]), END_LOOP), /longer than any cassette/],
    [tzx(sized(0x19, emptySymbols)), /more than any cassette/],
    [tzx(csw(2, [...zlibSync(new Uint8Array(9 << 20), { level: 1 })])), /more than any cassette/],
    [tzx(csw(2, [1, 2, 3])), /damaged block/],
    [tzx(sized(0x19, [0, 0, 1])), /damaged block/],
  ];
  for (const [image, fault] of faults) {
    const isTheFault = (error) => error instanceof InputError && fault.test(error.message);
    assert.throws(() => parseTape(image), isTheFault, String(fault));
  }
});

Deno.test("a mangled tape gives a machine or a one-line message", async () => {
  const tapes = [tapeOf(cpcBasic("A", "10 END\n")), tapeOf(samBasic("a", "10 STOP\n"))];
  const isKnown = (image) =>
    examine(image).then(
      ({ programs }) => assert.equal(programs.length, 1),
      (error) => assert.ok(error instanceof InputError && !error.message.includes("\n"), error),
    );
  await fc.assert(fc.asyncProperty(damaged(tapes, 60), isKnown), fuzzOptions(60));
});

Deno.test("a record is read at any speed, with an uneven sync, and its faults are found", () => {
  const data = pattern(300);
  const block = recordBlock(0x16, data);
  const read = (changes, sync = 0x16) =>
    readRecord(new Head(parseTape(tapeOf({ ...block, ...changes }))), sync, data.length);
  const sound = { bytes: data, fault: Fault.None };
  assert.deepEqual(read({ leader: [700, 600], sync: [350, 350], bitTicks: [350, 700] }), sound);
  assert.deepEqual(read({ sync: [1746, 1190] }), sound);
  assert.equal(read({}, 0x2c), undefined);
  assert.equal(read({ bytes: block.bytes.with(9, 0) }).fault, Fault.Crc);
  assert.equal(read({ bytes: block.bytes.slice(0, 280) }).fault, Fault.NoSignal);
  // CRC-16/GENIBUS of 256 zeros, as the genuine ROM records it.
  assert.deepEqual([...recordBlock(0, new Uint8Array(1)).bytes.slice(257, 259)], [0xbe, 0x17]);
});

Deno.test("a tape is known by what is on it, and any other is named as a tape", async () => {
  const [cpc, sam] = [cpcBasic("A", "10 END\n"), samBasic("a", "10 STOP\n")];
  const bare = cpc.map(({ bytes }, index) => bytes.slice(0, index ? 9 : 29));
  for (
    const [image, machine] of [
      [tapeOf(cpc), "cpc"],
      [writeTap(bare), "cpc"],
      [tapeOf(sam), "sam"],
      [writeTap(sam.map(({ bytes }) => bytes)), "sam"],
    ]
  ) {
    const { programs } = await examine(image);
    assert.deepEqual(programs.map((it) => [it.machine, it.media.kind]), [[machine, "tape"]]);
  }
  const others = [
    [writeTap([recordOf(0, new Uint8Array(17).fill(3))]), /tape for the ZX Spectrum/],
    [tapeOf(turboBlock(pattern(99))), /tape has no file/],
    [tzx(sized(0x4b, [0])), /tape for another computer/],
    ...["Compressed Square Wave", "RIFF\0\0\0\0WAVE", "PZXT\x02\0\0\0", "C64-TAPE-RAW", "UEF File!"]
      .map((start) => [concatBytes([asciiBytes(start), pattern(99)]), /tape/]),
  ];
  for (const [image, message] of others) await assert.rejects(examine(image), message);
  await assert.rejects(examine(tapeOf(cpc), "sam"), /a CPC tape, which the SAM cannot run/);
});

import assert from "node:assert/strict";
import fc from "fast-check";
import { Wd1772 } from "../../emu/chips/wd1772.ts";
import { isDsk } from "../../emu/media/dsk.ts";
import { parseDisc } from "../../emu/sam/discs.ts";
import { fuzzOptions } from "../support/fuzz.ts";
import { blankDisc } from "./support.ts";

const [COMMAND, TRACK, SECTOR, DATA, SIDE_2] = [0, 1, 2, 3, 4];

function driveAt(track: number, sector: number, floppy = blankDisc()) {
  const chip = new Wd1772(floppy);
  chip.output(DATA, track);
  chip.output(COMMAND, 0x10);
  chip.output(SECTOR, sector);
  const busy = () => chip.input(COMMAND) & 1;
  return {
    chip,
    floppy,
    errors: () => chip.input(COMMAND) & 0x3f,
    read(command: number, side = 0) {
      const bytes = [];
      for (chip.output(side, command); busy();) bytes.push(chip.input(DATA));
      return Uint8Array.from(bytes);
    },
    write(command: number, bytes: ArrayLike<number>, side = 0) {
      chip.output(side, command);
      for (let at = 0; busy(); at++) chip.output(DATA, bytes[at] ?? 0x4e);
    },
  };
}

Deno.test("a sector written on side 2 reads back, and is in its place in the image", () => {
  const { floppy, read, write, errors } = driveAt(7, 3);
  const data = new Uint8Array(512).map((_, at) => at + 1);
  write(0xa0, data, SIDE_2);
  assert.deepEqual([read(0x80, SIDE_2), errors()], [data, 0]);
  const offset = (7 * 2 + 1) * 5120 + 2 * 512;
  assert.deepEqual(floppy.image().slice(offset, offset + 512), data);
});

Deno.test("a multiple read runs to the end of the track", () => {
  const { read, errors } = driveAt(0, 8);
  assert.deepEqual([read(0x90).length, errors()], [3 * 512, 0x10]);
});

Deno.test("a missing sector, a wrong track, a bad CRC and a deleted mark each have their bit", () => {
  const outcome = (prepare: (drive: ReturnType<typeof driveAt>) => void) => {
    const drive = driveAt(1, 1);
    prepare(drive);
    drive.read(0x80);
    return drive.errors();
  };
  assert.equal(outcome(({ chip }) => chip.output(SECTOR, 11)), 0x10);
  assert.equal(outcome(({ chip }) => chip.output(TRACK, 2)), 0x10);
  assert.equal(outcome(({ floppy }) => floppy.sector(1, 0, 1)!.fault = "data-crc"), 0x08);
  assert.equal(outcome(({ write }) => write(0xa1, [])), 0x20);
});

Deno.test("steps move the head, and the track register only if asked", () => {
  const { chip, read } = driveAt(5, 1);
  for (const command of [0x50, 0x30, 0x40]) chip.output(COMMAND, command);
  assert.deepEqual([chip.input(TRACK), read(0xc0)[0]], [7, 8]);
  chip.output(COMMAND, 0x00);
  assert.deepEqual([chip.input(TRACK), chip.input(COMMAND) & 4], [0, 4]);
});

Deno.test("Read Address gives each ID in turn, with its CRC", () => {
  const { read } = driveAt(0, 1);
  const ids = Array.from({ length: 10 }, () => read(0xc0).toHex());
  assert.equal(new Set(ids).size, 10);
  assert.ok(ids.includes("00000102ca6f"));
});

Deno.test("the index hole passes five times a second, if there is a disc", () => {
  for (const [floppy, expected] of [[blankDisc(), 5], [undefined, 0]] as const) {
    const chip = new Wd1772(floppy);
    // SAMDOS looks for a disc this way, with the motor off.
    chip.output(COMMAND, 0xd0);
    let holes = 0;
    for (let frame = 0; frame < 50; frame++, chip.endFrame()) holes += chip.input(COMMAND) >> 1 & 1;
    assert.equal(holes, expected);
  }
});

Deno.test("a track formatted in a way that MGT cannot hold is kept, as an extended DSK", () => {
  const { floppy, write, read } = driveAt(2, 77);
  const sync = [0, 0, 0xf5, 0xf5, 0xf5];
  write(0xf0, [...sync, 0xfe, 2, 0, 77, 1, 0xf7, ...sync, 0xfb, ...Array(256).fill(0xe5), 0xf7]);
  assert.deepEqual(read(0x80), new Uint8Array(256).fill(0xe5));
  assert.ok(read(0xe0).toHex().includes("a1a1a1fe02004d01"));
  assert.ok(isDsk(floppy.image()));
  assert.equal(parseDisc(floppy.image()).sector(2, 0, 77)?.data.length, 256);
});

Deno.test("whatever is sent to the controller, it gives bytes and the disc stays an image", () => {
  const accesses = fc.array(fc.tuple(fc.nat(7), fc.nat(255), fc.constantFrom(1, 1, 600, 7000)));
  fc.assert(
    fc.property(accesses, (list) => {
      const { chip, floppy } = driveAt(0, 1);
      for (const [port, byte, times] of list) {
        chip.output(port, byte);
        for (let done = 1; done < times; done++) chip.output(DATA, 0xf5 + done * byte % 10);
        const answer = chip.input(port);
        assert.equal(answer, answer & 0xff);
      }
      assert.equal(parseDisc(floppy.image()).cylinders, floppy.cylinders);
    }),
    fuzzOptions(60),
  );
});

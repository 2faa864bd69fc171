import assert from "node:assert/strict";
import fc from "fast-check";
import { Upd765 } from "../../emu/chips/upd765.ts";
import { blankDisc } from "../../emu/media/amsdos.ts";
import { parseDsk } from "../../emu/media/dsk.ts";
import { fuzzOptions } from "../support/fuzz.ts";

const READ = 0x46;
const WRITE = 0x45;
const END_OF_CYLINDER = [0x40, 0x80, 0];

function driveWith(floppy = blankDisc()) {
  const fdc = new Upd765(floppy);
  fdc.setMotor(true);
  /** Runs a command as a program would, by polling. `supply` gives each byte that it asks for. */
  function command(bytes: number[], supply = (_index: number) => 0) {
    for (const byte of bytes) fdc.writeData(byte);
    const data: number[] = [];
    const result: number[] = [];
    for (let sent = 0, status; (status = fdc.readStatus()) & 0x10;) {
      if (status & 0x40) (status & 0x20 ? data : result).push(fdc.readData());
      else fdc.writeData(supply(sent++));
    }
    return { data, result, status: result.slice(0, 3) };
  }
  const transfer = (opcode: number, first: number, last = first, cylinder = 0) =>
    command([opcode, 0, cylinder, 0, first, 2, last, 0x2a, 0xff], (index) => index >> 2 & 0xff);
  return { floppy, fdc, command, transfer };
}

Deno.test("seeks, writes and reads back several sectors", () => {
  const { floppy, command, transfer } = driveWith();
  command([0x0f, 0, 5]);
  assert.deepEqual([command([8]).result, command([8]).result], [[0x20, 5], [0x80]]);
  assert.deepEqual(transfer(WRITE, 0xc2, 0xc3, 5).status, END_OF_CYLINDER);
  const { data, status } = transfer(READ, 0xc1, 0xc3, 5);
  assert.deepEqual([data.length, data[0], data[516], data[1535]], [1536, 0xe5, 1, 255]);
  assert.deepEqual(status, END_OF_CYLINDER);
  assert.equal(parseDsk(floppy.image()).sector(5, 0, 0xc3)!.data[0], 128);
});

Deno.test("sector IDs come round in the order that they lie in", () => {
  const { command } = driveWith();
  const records = Array.from({ length: 10 }, () => command([0x4a, 0]).result[5] - 0xc0);
  assert.deepEqual(records, [6, 2, 7, 3, 8, 4, 9, 5, 1, 6]);
});

Deno.test("reports a missing sector, the wrong track, a blank track and a drive not ready", () => {
  const { fdc, command, transfer } = driveWith();
  assert.deepEqual(transfer(READ, 0x41).status, [0x40, 0x04, 0]);
  assert.deepEqual(transfer(READ, 0xc1, 0xc1, 3).status, [0x40, 0x04, 0x10]);
  assert.deepEqual([command([4, 0]).result, command([4, 1]).result], [[0x30], [0x01]]);
  command([0x0f, 0, 41]);
  assert.deepEqual(command([0x4a, 0]).status, [0x40, 0x01, 0]);
  fdc.setMotor(false);
  assert.equal(transfer(READ, 0xc1).status[0], 0x48);
  assert.deepEqual(command([0x1f]).result, [0x80]);
});

Deno.test("deleted, damaged and weak sectors, on which copy protection relies", () => {
  const { floppy, transfer } = driveWith();
  transfer(0x49, 0xc2);
  assert.deepEqual(transfer(READ, 0xc1, 0xc3).status, [0x40, 0, 0x40]);
  assert.equal(transfer(READ | 0x20, 0xc1, 0xc3).data.length, 1024);
  assert.deepEqual(transfer(0x4c, 0xc2).status, END_OF_CYLINDER);

  const weak = floppy.sector(0, 0, 0xc5)!;
  weak.data = Uint8Array.from({ length: 1024 }, (_, index) => index >> 9);
  weak.fault = "data-crc";
  const again = driveWith(parseDsk(floppy.image()));
  const [first, second] = [again.transfer(READ, 0xc5), again.transfer(READ, 0xc5)];
  assert.deepEqual([first.status, first.data.length], [[0x40, 0x20, 0x20], 512]);
  assert.notEqual(first.data[0], second.data[0]);
  assert.equal(again.transfer(READ, 0xc2).status[2], 0x40);
});

Deno.test("formats a track, which READ TRACK gives back in order", () => {
  const { command } = driveWith();
  command([0x4d, 0, 1, 3, 0x2a, 0x77], (index) => [0, 0, 9 - (index >> 2), 1][index & 3]);
  command([WRITE, 0, 0, 0, 7, 1, 7, 0x2a, 0xff], () => 5);
  const { data } = command([0x42, 0, 0, 0, 1, 1, 3, 0x2a, 0xff]);
  assert.deepEqual([data.length, data[0], data[256], data[512]], [768, 0x77, 0x77, 5]);
});

Deno.test("a transfer that the CPU abandons ends in an overrun", () => {
  const { fdc, command } = driveWith();
  for (const byte of [READ, 0, 0, 0, 0xc1, 2, 0xc1, 0x2a, 0xff]) fdc.writeData(byte);
  for (let poll = 0; poll < 100; poll++) fdc.readStatus();
  assert.deepEqual(command([]).status, [0x40, 0x10, 0]);
});

Deno.test("any commands at all leave an image that holds what the disc does", () => {
  const small = fc.constantFrom(0, 0, 0, 1, 2, 2, 4, 7, 0xc1, 0xc2, 0xff);
  const commands = fc.array(fc.tuple(fc.nat(16), fc.array(small, { minLength: 8, maxLength: 8 })));
  fc.assert(
    fc.property(commands, (commands) => {
      const { floppy, fdc, command } = driveWith();
      for (const [opcode, parameters] of commands) {
        fdc.writeData(opcode);
        for (const byte of parameters) if (fdc.readStatus() === 0x90) fdc.writeData(byte);
        command([], (index) => parameters[index & 7]);
      }
      const copy = parseDsk(floppy.image());
      for (let cylinder = 0; cylinder < floppy.cylinders; cylinder++) {
        const [a, b] = [copy, floppy].map((disc) =>
          disc.track(cylinder, 0).map(({ data }) => data)
        );
        assert.deepEqual(a, b);
      }
    }),
    fuzzOptions(100),
  );
});

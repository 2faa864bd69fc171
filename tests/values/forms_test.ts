import assert from "node:assert/strict";
import { runFrames } from "../../emu/headless.ts";
import { readAddress, writeAddress } from "../../emu/values/place.ts";
import { calculate } from "../../player/run/formula.ts";
import { loadGame } from "../../site/folder/games.ts";
import { snapshotOf } from "../cpc/snapshots.ts";
import { FIVE_FORMS, folderFor, press, started } from "./support.ts";

const read = (bytes, form) =>
  readAddress({ peek: (at) => bytes[at] }, { address: 0, bytes: bytes.length, ...form });

Deno.test("a score is read in each form that a program keeps it", async () => {
  const memory = {
    digits: { address: "0x9000", bytes: 6, format: "digits" },
    text: { address: "0x9010", bytes: 6, format: "text", order: "high-first" },
    bcd: { address: "0x9020", bytes: 3, format: "bcd", order: "low-first" },
    word: { address: "0x9030", bytes: 2, order: "high-first" },
    sum: { value: "(q / 5 - 1) * 135" },
    scaled: { variable: "q", times: 27, plus: -135 },
  };
  const run = await started(FIVE_FORMS, { memory: { ...memory, q: { variable: "q" } } });
  assert.ok(Number.isNaN(run.value("sum")), "q has not been made yet");
  runFrames(run, 40);
  press(run, 2);
  for (const name in memory) assert.equal(run.value(name), 270, name);
});

Deno.test("each form is written as it is read", () => {
  const cases = [
    [{}, [0xd2, 0x04]],
    [{ order: "high-first" }, [0x04, 0xd2]],
    [{ format: "bcd" }, [0x34, 0x12, 0]],
    [{ format: "bcd", order: "high-first" }, [0x12, 0x34]],
    [{ format: "digits" }, [0, 1, 2, 3, 4]],
    [{ format: "digits", order: "low-first" }, [4, 3, 2, 1]],
    [{ format: "text" }, [48, 49, 50, 51, 52]],
    [{ format: "text", zero: 200 }, [201, 202, 203, 204]],
    [{ times: 10, plus: 4 }, [123]],
  ];
  for (const [form, bytes] of cases) {
    const written = [];
    const place = { address: 0, bytes: bytes.length, ...form };
    writeAddress({ poke: (at, byte) => written[at] = byte }, place, 1234);
    assert.deepEqual([written, read(bytes, form)], [bytes, 1234]);
  }
});

Deno.test("bytes that make no number are not read as one", () => {
  assert.equal(read([32, 32, 55, 48], { format: "text" }), 70);
  assert.equal(read([32, 33], { format: "text", zero: 30 }), 23, "code 32 is a digit in this font");
  const nonsense = [
    [[0x0a], "bcd"],
    [[0xa0], "bcd"],
    [[1, 10], "digits"],
    [[0, 0], "text"],
    [[32, 32], "text"],
    [[49, 32, 49], "text"],
  ];
  for (const [bytes, format] of nonsense) assert.ok(Number.isNaN(read(bytes, { format })), format);
});

Deno.test("arithmetic is exact, and is NaN where it has no answer", () => {
  const of = (formula) => calculate(formula, (name) => ({ a: 7, big: 2 ** 40, unset: NaN }[name]));
  assert.deepEqual(
    ["a / 2", "-a + 0x10", "a % 4 * 2", "(a >> 1) & 1", "big + 1", "0.1 * 30"].map(of),
    [3.5, 9, 6, 1, 2 ** 40 + 1, 3],
  );
  assert.deepEqual(["a / 0", "unset + 1", "unset & 1"].map(of), [NaN, NaN, NaN]);
});

Deno.test("a value is read and written in a bank that is not paged in", async () => {
  const program = snapshotOf(` ld bc,0x7fc6
 out (c),c
 ld a,42
 ld (0x4010),a
 ld bc,0x7fc0
 out (c),c
stay jr stay`);
  program[0x6b] = 128;
  const run = await started(["game.sna", new Uint8Array([...program, ...new Uint8Array(65536)])], {
    memory: { banked: { address: "0x4010", bank: 6 }, paged: { address: "0x4010" } },
  });
  runFrames(run, 2);
  assert.deepEqual([run.value("banked"), run.value("paged")], [42, 0]);
  run.hold("banked", 7);
  assert.deepEqual([run.value("banked"), run.value("paged")], [7, 0]);
});

Deno.test("an entry that cannot work stops the build with its field", async () => {
  const a = { address: "0x9000" };
  const picture = { x: 700, y: 0, width: 100, height: 8, digest: "00000000" };
  const faults = [
    [{ memory: { a: { value: "b + 1" } } }, /memory.a.value: "b" is not in memory/],
    [{ memory: { a: { value: "b" }, b: { value: "a" } } }, /memory.a.value: depends on itself/],
    [{ memory: { a: { value: "alert(1)" } } }, /memory.a.value: an operator is missing/],
    [{ memory: { a: { value: "(1 +" } } }, /memory.a.value: a value is missing/],
    [{ memory: { a: { ...a, value: "1" } } }, /memory.a.address: does not go with a value/],
    [{ memory: { a: { value: "1" } }, keep: ["a"] }, /keep.0: "a" is arithmetic/],
    [{ memory: { a: { variable: "q", format: "bcd" } } }, /memory.a.format: goes only with an/],
    [{ memory: { a: { ...a, bytes: 7 } } }, /memory.a.bytes: .*1 to 6/],
    [{ memory: { a: { ...a, bank: 8 } } }, /memory.a.bank: must be from 0 to 7/],
    [{ memory: { a: { ...a, zero: 1 } } }, /memory.a.zero: goes only with "text"/],
    [{ memory: { a: { ...a, times: 0 } } }, /memory.a.times: must not be 0/],
    [{ memory: { a: { ...a, default: 1 } } }, /memory.a.default: is only for a value in keep/],
    [{ settings: { a: { ...a, format: "bcd", label: "A", default: 1, max: 100 } } }, /not fit/],
    [{ cues: [{ picture }] }, /cues.0.picture: must lie within the picture/],
    [{ answers: [{ keys: [] }] }, /answers.0: needs a text or a picture/],
  ];
  for (const [declared, message] of faults) {
    await assert.rejects(loadGame(folderFor(FIVE_FORMS, declared)), message);
  }
});

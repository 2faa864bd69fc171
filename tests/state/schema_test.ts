import assert from "node:assert/strict";
import * as s from "../../emu/schema.ts";

const NOT_NUMBERS = ["1", null, NaN, Infinity, [1]];
const PAIR = { a: s.whole, b: s.flag };

/** Each schema, with values that it takes and values that it refuses. */
const CASES = {
  flag: [s.flag, [true, false], [0, "true", null]],
  text: [s.text, ["", "a"], [1, null, ["a"]]],
  real: [s.real, [0, -1.5], NOT_NUMBERS],
  whole: [s.whole, [0, -3], [0.5, 2 ** 53, ...NOT_NUMBERS]],
  nonNegative: [s.nonNegative, [0, 0.5], [-0.5, ...NOT_NUMBERS]],
  between: [s.between(4, 12, 4), [4, 8, 12], [0, 6, 16]],
  oneOf: [s.oneOf(["", 7]), ["", 7], ["7", 0, null]],
  bytes: [s.bytes(2), [new Uint8Array(2)], [new Uint8Array(3), new Uint16Array(2), [0, 0]]],
  list: [s.list(s.whole, 2), [[1, 2]], [[1], [1, "2"], Array(2), { 0: 1, 1: 2, length: 2 }]],
  listOfAtMost: [s.listOfAtMost(s.whole, 1), [[], [1]], [[1, 2], [null]]],
  fields: [
    s.fields(PAIR),
    [{ b: true, a: 1 }],
    [{ a: 1 }, { a: 1, b: 1 }, { a: 1, b: true, c: 1 }, { a: 1, b: true, toString: 1 }, null, "ab"],
  ],
  someFields: [s.someFields(PAIR), [{ a: 1, b: true, c: [] }], [{ a: 1, c: [] }]],
  record: [s.record(s.text), [{}, { a: "" }], [{ a: 1 }, null]],
  nullable: [s.nullable(s.whole), [null, 1], ["", false]],
  union: [s.union([s.whole, s.text]), [1, ""], [0.5, null]],
};

for (const [name, [schema, taken, refused]] of Object.entries(CASES)) {
  Deno.test(`the schema ${name} takes what fits it and refuses the rest`, () => {
    for (const value of taken) assert.deepEqual(s.checked(schema, value), value);
    for (const value of [undefined, ...refused]) {
      assert.throws(() => s.checked(schema, value), { reason: "damaged" }, JSON.stringify(value));
    }
  });
}

Deno.test("what is checked shares nothing with what was given, so a save can be restored twice", () => {
  const given = { rows: [{ bytes: new Uint8Array(1) }] };
  const copy = s.checked(s.fields({ rows: s.list(s.fields({ bytes: s.bytes() })) }), given);
  copy.rows[0].bytes[0] = 1;
  copy.rows.length = 0;
  assert.deepEqual(given, { rows: [{ bytes: new Uint8Array(1) }] });
});

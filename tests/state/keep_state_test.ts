import assert from "node:assert/strict";
import { StateError } from "../../emu/errors.ts";
import {
  checked,
  fields,
  keepState,
  list,
  type Migration,
  nullable,
  text,
  union,
  whole,
} from "../../emu/state.ts";

const ENTRY = union([fields({ reveal: whole }), fields({ name: text, depth: whole })]);
const SHELF = fields({ top: nullable(fields({ entries: list(ENTRY) })) });

function machineOf(migrations: Migration[] = []) {
  const part = (schema, state) => ({
    schema,
    save: () => structuredClone(state),
    restore(saved) {
      if (saved === 13) throw StateError.damaged("unlucky");
      if (saved === 14) throw new TypeError("our own fault");
      state = saved;
    },
  });
  const parts = { shelf: part(SHELF, { top: null }), count: part(whole, 0) };
  return keepState({ machine: "sam", firmware: "built-in", migrations }, parts);
}

function assertRefused(change: object, expected: object): void {
  const machine = machineOf();
  const before = machine.save();
  assert.throws(() => machine.restore({ ...before, ...change }), expected);
  assert.deepEqual(machine.save(), before);
}

const holding = (entry: object, count = 1) => ({
  parts: { shelf: { top: { entries: [{ reveal: 1 }, entry] } }, count },
});

Deno.test("a field that is renamed, added or mistyped inside a list's union is named", () => {
  const at = "shelf.top.entries.1";
  for (
    const [entry, fault] of [
      [{ name: "a", height: 1 }, `${at}.depth is missing`],
      [{ reveal: 1, more: 1 }, `${at}.more is unknown`],
      [{ reveal: NaN }, `${at}.reveal is wrong`],
    ]
  ) assertRefused(holding(entry), { reason: "damaged", message: new RegExp(fault) });
});

Deno.test("a refusal names its true cause", () => {
  assertRefused({ version: 2, parts: {} }, { reason: "newer version" });
  assertRefused({ version: 2, firmware: "ROM 9" }, { reason: "newer version" });
  assertRefused({ firmware: "ROM 3.0" }, { reason: "other firmware", message: /ROM 3\.0/ });
  assertRefused({ machine: "cpc", version: 5 }, { reason: "other machine", message: /CPC/ });
  assertRefused({ version: 0 }, { reason: "damaged", message: /version is wrong/ });
  assertRefused({ parts: null }, { reason: "damaged", message: /parts is wrong/ });
});

Deno.test("a part that throws leaves the earlier parts as they were, and its error as it is", () => {
  assertRefused(holding({ reveal: 1 }, 13), { reason: "damaged", message: /unlucky/ });
  assertRefused(holding({ reveal: 1 }, 14), TypeError);
});

Deno.test("migrations run in order from the state's own version, and are checked", () => {
  const machine = machineOf([
    ({ tally, ...parts }) => ({ ...parts, count: checked(whole, tally, "tally") }),
    (parts) => ({ ...parts, count: 10 * checked(whole, parts.count, "count") }),
  ]);
  const { parts: { shelf }, ...header } = machine.save();
  assert.equal(header.version, 3);
  const countFrom = (version: number, parts: object) => {
    machine.restore({ ...header, version, parts: { shelf, ...parts } });
    return machine.save().parts.count;
  };
  assert.equal(countFrom(1, { tally: 2 }), 20);
  assert.equal(countFrom(2, { count: 3 }), 30);
  assert.equal(countFrom(3, { count: 4 }), 4);
  assert.throws(() => countFrom(1, { count: 2 }), /tally is missing/);
  assert.throws(() => countFrom(2, { count: 2, tally: 2 }), /tally is unknown/);
});

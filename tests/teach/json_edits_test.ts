import assert from "node:assert/strict";
import fc from "fast-check";
import { parse } from "jsonc-parser";
import { insertItem, removeField, setField } from "../../player/teach/json_edits.ts";
import { fuzzOptions } from "../support/fuzz.ts";

const WRITTEN = `{
\t// The title is the cassette's.
\t"title":   "Cave",
\t"memory": { "gems": {"address":"0x10"} }, /* by hand */
\t"cues": [
\t\t// First things first.
\t\t{ "hint": "Dig" } // always
\t],
\t"machine": "cpc" // or sam
}
`;

Deno.test("an edit keeps the author's comments, spacing and indents", () => {
  let text = setField(WRITTEN, ["memory", "score"], { address: "0x20", bytes: 2 });
  text = setField(text, ["score", "current"], "score");
  text = insertItem(text, ["cues"], 0, { text: "GAME OVER", over: "Game over" });
  text = insertItem(text, ["cues"], 2, { hint: "Last" });
  assert.equal(
    text,
    `{
\t// The title is the cassette's.
\t"title":   "Cave",
\t"memory": { "gems": {"address":"0x10"}, "score": { "address": "0x20", "bytes": 2 } }, /* by hand */
\t"cues": [
\t\t{ "text": "GAME OVER", "over": "Game over" },
\t\t// First things first.
\t\t{ "hint": "Dig" }, // always
\t\t{ "hint": "Last" }
\t],
\t"machine": "cpc", // or sam
\t"score": { "current": "score" }
}
`,
  );
  for (const path of [["cues", 2], ["cues", 0], ["score"], ["memory", "score"]]) {
    text = removeField(text, path);
  }
  assert.equal(text, WRITTEN);
});

Deno.test("any edit of any layout gives the intended value and keeps every comment", () => {
  const gap = fc.constantFrom(
    "",
    " ",
    "\n  ",
    "\r\n\t",
    " /* note */ ",
    " // note\n",
    "/* note\n*/",
  );
  const edit = fc.constantFrom(
    [(text) => setField(text, ["a", "z"], [{}]), (json) => json.a.z = [{}]],
    [(text) => setField(text, ["new", "x"], '"\n'), (json) => json.new = { x: '"\n' }],
    [(text) => setField(text, ["empty", "x"], 1), (json) => json.empty.x = 1],
    [(text) => insertItem(text, ["none"], 0, 7), (json) => json.none.unshift(7)],
    ...[0, 1, 2].map((at) => [
      (text) => insertItem(text, ["list"], at, { b: 1 }),
      (json) => json.list.splice(at, 0, { b: 1 }),
    ]),
    ...[0, 1].map((at) => [
      (text) => removeField(text, ["list", at]),
      (json) => json.list.splice(at, 1),
    ]),
  );
  const tokens = '{ "a" : { "y" : 1 } , "empty" : { } , "none" : [ ] , "list" : [ 1 , 2 ? ] ? }';
  fc.assert(
    fc.property(fc.infiniteStream(gap), fc.boolean(), edit, (gaps, trails, [onText, onJson]) => {
      const text = tokens.replaceAll("?", trails ? "," : "").replace(/ /g, () => gaps.next().value);
      const wanted = parse(text, [], { allowTrailingComma: true });
      onJson(wanted);
      const [edited, faults] = [onText(text), []];
      assert.deepEqual(parse(edited, faults, { allowTrailingComma: true }), wanted, edited);
      assert.deepEqual(faults, [], edited);
      assert.equal(edited.split("note").length, text.split("note").length, edited);
    }),
    fuzzOptions(1000),
  );
});

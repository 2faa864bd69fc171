import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ownPath } from "../site/root.ts";

/** A folder may import from its own layer and those after it. */
const LAYERS = [
  ["site/cli"],
  ["site", "routes"],
  ["islands", "components"],
  ["player"],
  ["emu/files"],
  ["emu"],
];

const layerOf = (path) =>
  LAYERS.findIndex((folders) => folders.some((folder) => path.startsWith(`${folder}/`)));

const sources = LAYERS.flat().flatMap((folder) =>
  readdirSync(ownPath(folder), { recursive: true }).map((name) => join(folder, name))
).filter((path) => /\.tsx?$/.test(path));

/** `kinds` may add "type" and "lazy" imports to the ordinary ones. */
function importsOf(path, ...kinds) {
  const text = readFileSync(ownPath(path), "utf8");
  const statements = text.matchAll(/^(?:import|export) (type )?[^;(]*?"(\.\.?\/[^"]+)";/gm);
  const lazy = kinds.includes("lazy") ? text.matchAll(/\b(import)\(\s*"(\.\.?\/[^"]+)"/g) : [];
  return [...[...statements].filter(([, type]) => !type || kinds.includes("type")), ...lazy]
    .map(([, , target]) => join(dirname(path), target));
}

/** Each import that leads back to its own module, by way of any others. */
function importsInCycles(...kinds) {
  const imports = new Map(sources.map((path) => [path, importsOf(path, ...kinds)]));
  const reached = new Map(sources.map((path) => {
    const all = new Set([path]);
    for (const each of all) for (const target of imports.get(each) ?? []) all.add(target);
    return [path, all];
  }));
  assert.ok(reached.get("player/boot.ts").size > 30);
  return sources.flatMap((path) =>
    imports.get(path).filter((target) => reached.get(target)?.has(path)).map((to) => [path, to])
  );
}

Deno.test("imports run one way", () => {
  const upward = sources.flatMap((path) =>
    importsOf(path, "type", "lazy").filter((target) => layerOf(target) < layerOf(path)).map((
      target,
    ) => `${path} -> ${target}`)
  );
  assert.deepEqual(upward, []);
});

Deno.test("no module loads itself, however indirectly or late", () => {
  assert.deepEqual(importsInCycles("lazy"), []);
});

Deno.test("modules name each other's types only within one folder", () => {
  const folderOf = (path) => dirname(path).split("/").slice(0, 2).join("/");
  const across = importsInCycles("lazy", "type").filter(([a, b]) => folderOf(a) !== folderOf(b));
  assert.deepEqual(across, []);
});

Deno.test("machines use nothing that could differ between runs or engines", () => {
  const unsteady = /\bDate\b|Math\.(random|a?(sin|cos|tan)h?2?|exp\w*|log\w*|pow|cbrt|hypot)\(/;
  const offenders = sources.filter((path) =>
    path.startsWith("emu/") && unsteady.test(readFileSync(ownPath(path), "utf8"))
  );
  assert.deepEqual(offenders, []);
});

Deno.test("a game's page loads no list of machines before it asks for one", () => {
  const reached = new Set(["islands/entries/game.ts", "player/boot.ts"]);
  for (const path of reached) for (const target of importsOf(path)) reached.add(target);
  assert.ok(reached.size > 30);
  assert.deepEqual([...reached].filter((path) => /\/(machines|descriptor)\.ts$/.test(path)), []);
});

import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ownPath } from "../../site/root.ts";
import { folderOf } from "../site/support.ts";
import { PROGRAMS, zip } from "./samples.ts";

const SOURCES =
  "LICENSE main.ts deno.json deno.lock package.json components emu islands player routes site static";

/** A copy of Inlay with the toy machine's folder in emu/, and its line in the list. */
function inlayWithToy() {
  const toy = ownPath("tests/files/toy_machine");
  const root = folderOf(Object.fromEntries(
    readdirSync(toy).map((name) => [
      `emu/toy/${name}`,
      readFileSync(join(toy, name), "utf8").replaceAll("../../../emu/", "../"),
    ]),
  ));
  for (const name of SOURCES.split(" ")) {
    cpSync(ownPath(name), join(root, name), { recursive: true });
  }
  // The copy gets a cache of its own, so that it does not empty the real one.
  const modules = join(root, "node_modules");
  Deno.mkdirSync(modules);
  for (const name of readdirSync(ownPath("node_modules")).filter((name) => name !== ".cache")) {
    symlinkSync(ownPath("node_modules", name), join(modules, name));
  }
  const list = join(root, "emu/machines.ts");
  const listed = readFileSync(list, "utf8").replace(/(MACHINES = \{.*) \}/, "$1, toy }");
  writeFileSync(list, `import { toy } from "./toy/descriptor.ts";\n${listed}`);
  return join(root, "main.ts");
}

Deno.test("a machine that is added as a folder and a line gets its files, and its games build", async () => {
  const main = inlayWithToy();
  const cwd = folderOf({
    "in/Lamp.zip": zip({ "lamp.dat": "TOY\0HELLO", "other.ch8": PROGRAMS.vip }),
    "in/greeting.txt": "SAY GOOD DAY\n",
  });
  const inlay = async (...args) => {
    const { stdout, stderr } = await new Deno.Command(Deno.execPath(), {
      args: ["run", "-A", "--node-modules-dir=manual", main, ...args],
      cwd,
    }).output();
    return new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr);
  };
  const run = ["run", "in/Lamp.zip", "--program", "lamp.dat", "--text"];
  assert.equal(await inlay(...run, "--key", "SPACE@1-2"), "HELLO\nON\n");
  assert.match(await inlay(...run, "--machine", "cpc"), /a Toy program, which the CPC cannot run/);
  assert.match(
    await inlay("new", "in"),
    /Greeting, for the Toy computer\n.*Lamp, for the Toy computer\n.*Other, for the .*VIP/,
  );
  assert.equal(await inlay("run", "games/greeting", "--text"), "GOOD DAY\nOFF\n");
  assert.match(await inlay("build"), /^Built/m);
  assert.ok(existsSync(join(cwd, "dist/games/lamp/lamp.toy")));
});

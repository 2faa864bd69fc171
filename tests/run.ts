/** `deno task test`: finds or installs a browser, builds the site once, and runs every test. */

import { ownPath } from "../site/root.ts";
import { writeBatches } from "./support/batches.ts";
import { findChromium, onPath } from "./support/browser.ts";
import { buildInto } from "./support/pages.ts";
import { removeTempDirs, tempDir } from "./support/temp_dir.ts";

/** Each core gets a browser, which takes memory. */
const MOST_CORES = 4;

async function succeeds(command, args, env = {}) {
  return (await new Deno.Command(command, { args, env }).spawn().status).success;
}

async function installChromium() {
  console.log("No Chrome or Chromium was found, so one is being installed.");
  if (onPath("apt-get") && Deno.uid() === 0) {
    await succeeds("apt-get", ["update", "-qq"]);
    await succeeds("apt-get", ["install", "-y", "-qq", "chromium", "chromium-headless-shell"], {
      DEBIAN_FRONTEND: "noninteractive",
    });
  }
  if (await findChromium()) return;
  await succeeds(Deno.execPath(), ["run", "-A", "npm:playwright-core", "install", "chromium"]);
  if (await findChromium()) return;
  console.error("The browser tests cannot run. Install Chrome or Chromium, or set CHROME_PATH.");
  Deno.exit(1);
}

async function runTests() {
  const site = await buildInto(tempDir());
  const isChosen = Deno.args.some((argument) => !argument.startsWith("-"));
  const cores = Math.min(navigator.hardwareConcurrency, MOST_CORES);
  const batches = isChosen ? [] : writeBatches(tempDir(), cores);
  const options = ["-A", "--no-check", "--parallel", `--config=${ownPath("deno.json")}`];
  return await succeeds(Deno.execPath(), ["test", ...options, ...batches, ...Deno.args], {
    INLAY_SITE: site,
    DENO_JOBS: `${batches.length || 2 * cores}`,
    // A test or a browser that is stopped cannot remove its own files, so they all go in here.
    TMPDIR: tempDir(),
  });
}

if (!await findChromium()) await installChromium();
// Ctrl+C stops the tests, and this process stays to remove their files.
Deno.addSignalListener("SIGINT", () => {});
Deno.exit(await runTests().finally(removeTempDirs) ? 0 : 1);

import { readdirSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { stopBundler } from "../build/bundle.ts";
import { Rebuilder } from "../dev/rebuilder.ts";
import { devServer } from "../dev/server.ts";
import { aboutFile } from "../folder/read_file.ts";
import { HOSTING_OPTIONS, hostingHelp, openPort, readHosting } from "./hosting.ts";
import { readOptions } from "./options.ts";
import { readSiteOptions, SITE_HELP, SITE_OPTIONS } from "./site_options.ts";
import { printError } from "./terminal.ts";

/** This differs from `serve`'s port, so that the two have separate saves and service workers. */
const FIRST_PORT = 8100;
const POLL_MS = 200;

export const help =
  `Serve the site, rebuild and reload it on each change, and show faults in the page
Usage: inlay dev [options]

${SITE_HELP}
${hostingHelp(FIRST_PORT)}`;

export async function main(args: string[]): Promise<number> {
  const { values } = readOptions(args, [], { ...SITE_OPTIONS, ...HOSTING_OPTIONS });
  const options = readSiteOptions(values);
  const hosting = readHosting(values, FIRST_PORT);
  aboutFile(options.gamesDir, () => readdirSync(options.gamesDir));
  const rebuilder = new Rebuilder(options);
  try {
    const { url } = await openPort(await devServer(rebuilder), options.base, hosting);
    console.log(`Serving ${url} (Ctrl+C stops)`);
    for (;; await setTimeout(POLL_MS)) {
      const startedMs = performance.now();
      if (!await rebuilder.refresh()) continue;
      const { fault } = rebuilder.state;
      if (fault) printError(fault);
      else console.log(`Built in ${((performance.now() - startedMs) / 1000).toFixed(1)} s`);
    }
  } finally {
    await stopBundler();
  }
}

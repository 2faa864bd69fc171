import { createServer } from "node:http";
import { buildSite } from "../build/build.tsx";
import { stopBundler } from "../build/bundle.ts";
import { answerFrom } from "../dev/serve_output.ts";
import { HOSTING_OPTIONS, hostingHelp, openPort, readHosting } from "./hosting.ts";
import { readOptions } from "./options.ts";
import { readSiteOptions, SITE_HELP, SITE_OPTIONS } from "./site_options.ts";

const FIRST_PORT = 8000;

export const help = `Build the site and serve it, as it will be when published
Usage: inlay serve [options]

${SITE_HELP}
${hostingHelp(FIRST_PORT)}`;

export async function main(args: string[]): Promise<number> {
  const { values } = readOptions(args, [], { ...SITE_OPTIONS, ...HOSTING_OPTIONS });
  const hosting = readHosting(values, FIRST_PORT);
  const output = await buildSite(readSiteOptions(values)).finally(stopBundler);
  const server = createServer((request, response) => answerFrom(output, request, response));
  const { url } = await openPort(server, output.base, hosting);
  console.log(`Serving ${url} (Ctrl+C stops)`);
  return 0;
}

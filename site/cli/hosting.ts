/** The options that `serve` and `dev` share, and opening their port. */

import type { Server } from "node:http";
import { InputError } from "../../emu/errors.ts";
import { listen, LOOPBACK, type Served } from "../dev/serve.ts";
import { wholeNumber } from "./options.ts";

const PORTS_TRIED = 20;

export const HOSTING_OPTIONS = {
  port: { type: "string" },
  host: { type: "string", default: LOOPBACK },
} as const;

export function hostingHelp(firstPort: number): string {
  return `  --port N      The port (default: the first free one from ${firstPort})
  --host ADDR   The address to listen on (default: this computer only; 0.0.0.0 lets a phone in)`;
}

export interface Hosting {
  host: string;
  /** The ports to try, in order. */
  ports: number[];
}

export function readHosting(
  { port, host }: { port?: string; host: string },
  firstPort: number,
): Hosting {
  // An empty address would mean every network.
  if (!host) throw new InputError("--host takes an address, such as 0.0.0.0");
  const ports = port === undefined
    ? Array.from({ length: PORTS_TRIED }, (_, index) => firstPort + index)
    : [wholeNumber("port", port, 65_535)];
  return { host, ports };
}

export async function openPort(
  server: Server,
  base: string,
  { host, ports }: Hosting,
): Promise<Served> {
  for (const port of ports) {
    try {
      return await listen(server, base, port, host);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code !== "EADDRINUSE") {
        throw new InputError(`cannot listen on ${host}, port ${port} (${code})`);
      }
    }
  }
  const which = ports.length > 1
    ? `ports ${ports[0]} to ${ports.at(-1)} are`
    : `port ${ports[0]} is`;
  throw new InputError(`${which} in use; choose another with --port`);
}

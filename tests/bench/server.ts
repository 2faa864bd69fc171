import { existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { listen, type Served } from "../../site/dev/serve.ts";
import type { SlowLink } from "./slow_link.ts";

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export interface CountingServer extends Served {
  /** Each response body's size on the wire, by path. */
  sizes: Map<string, number>;
  /** The same for every response, in order. */
  sent: number[];
}

export interface Habits {
  /** Sends a file's `.br` copy where it has one. */
  brotli?: boolean;
  link?: SlowLink;
}

/** HTTP/1.1 on loopback, gzip level 9, no cache headers, and nothing allowed from elsewhere. */
export async function serveCounting(
  dir: string,
  { brotli, link }: Habits = {},
): Promise<CountingServer> {
  const sizes = new Map<string, number>();
  const sent: number[] = [];
  const bodies = new Map<string, Uint8Array>();
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url!, "http://localhost");
    const path = join(
      dir,
      decodeURIComponent(pathname),
      pathname.endsWith("/") ? "index.html" : "",
    );
    if (!path.startsWith(dir) || !existsSync(path) || !statSync(path).isFile()) {
      return response.writeHead(404).end();
    }
    const hasCopy = brotli && existsSync(`${path}.br`);
    const body = bodies.get(path) ??
      (hasCopy ? readFileSync(`${path}.br`) : gzipSync(readFileSync(path), { level: 9 }));
    bodies.set(path, body);
    sizes.set(pathname, body.length);
    sent.push(body.length);
    response.writeHead(200, {
      "content-type": TYPES[extname(path)] ?? "application/octet-stream",
      "content-encoding": hasCopy ? "br" : "gzip",
      "content-length": body.length,
      "content-security-policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:",
    });
    if (link) link.send(response, body);
    else response.end(body);
  });
  return { ...await listen(server, "/", 0), sizes, sent };
}

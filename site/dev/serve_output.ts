/** Answers requests from a built site, as a static host would. */

import type { IncomingMessage, ServerResponse } from "node:http";
import { unescape } from "node:querystring";
import { lookup } from "mrmime";

/** The part of a build's `Output` that serving needs. */
export interface BuiltSite {
  base: string;
  files: { get(path: string): { bytes: Uint8Array } | undefined };
}

/** `decorate` may add to the HTML of each page. */
export function answerFrom(
  { base, files }: BuiltSite,
  request: IncomingMessage,
  response: ServerResponse,
  decorate?: (html: string) => string,
): void {
  const [address] = request.url!.split("?");
  const redirect = (location: string): void => void response.writeHead(302, { location }).end();
  if (address !== base && (address === "/" || `${address}/` === base)) return redirect(base);

  const path = unescape(address.slice(base.length)).replace(/(?<=^|\/)$/, "index.html");
  const isInSite = address.startsWith(base);
  if (isInSite && files.get(`${path}/index.html`)) return redirect(`${address}/`);
  const found = isInSite && files.get(path);
  const name = found ? path : "404.html";
  const { bytes } = found || files.get(name) || { bytes: new Uint8Array() };
  const body = decorate && name.endsWith(".html")
    ? decorate(new TextDecoder().decode(bytes))
    : bytes;
  send(response, name, body, found ? 200 : 404);
}

/** Sends a response whose content type comes from the extension of `name`. */
export function send(
  response: ServerResponse,
  name: string,
  body: string | Uint8Array,
  status = 200,
): void {
  const type = lookup(name) ?? "application/octet-stream";
  response.writeHead(status, { "content-type": type, "cache-control": "no-cache" }).end(body);
}

/** Answers the Teach panel's requests, and refuses everyone else's. */

import { Buffer } from "node:buffer";
import type { IncomingMessage, ServerResponse } from "node:http";
import { isIP } from "node:net";
import { hostname } from "node:os";
import { unescape } from "node:querystring";
import * as v from "valibot";
import { InputError } from "../../emu/errors.ts";
import { applyChange, folderOfSlug, readTexts } from "./game_texts.ts";
import { type Change, TEXTS_PATH, TOKEN_HEADER } from "./protocol.ts";
import type { Rebuilder } from "./rebuilder.ts";
import { send } from "./serve_output.ts";

/**
 * The limit on a request. It has room for both files, before and after, at their largest and
 * escaped as JSON.
 */
const LARGEST_BODY_BYTES = 8 * 1024 * 1024;

const textsSchema = v.object({ gameJson: v.pipe(v.string(), v.nonEmpty()), manual: v.string() });
const changeSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ before: textsSchema, after: textsSchema }),
);

/**
 * Makes the request handler. `token` is a secret in each page that the server sends, which other
 * sites cannot read.
 */
export function textsRoute(
  rebuilder: Rebuilder,
  token: string,
): (request: IncomingMessage, response: ServerResponse) => Promise<void> {
  let writing: Promise<unknown> = Promise.resolve();
  return async (request, response) => {
    const refusal = whyRefused(request, token);
    if (refusal) return send(response, "fault.txt", refusal, 403);
    try {
      const slug = unescape(request.url!.slice(TEXTS_PATH.length));
      const dir = folderOfSlug(rebuilder.options.gamesDir, slug);
      if (request.method === "POST") {
        const change = await changeIn(request);
        await (writing = writing.catch(() => {}).then(() => applyChange(rebuilder, dir, change)));
      }
      send(response, "texts.json", JSON.stringify(readTexts(dir)));
    } catch (error) {
      const status = error instanceof InputError ? 409 : 500;
      send(response, "fault.txt", (error as Error).message, status);
    }
  };
}

function whyRefused({ headers }: IncomingMessage, token: string): string | undefined {
  const { host = "", origin = `http://${host}` } = headers;
  if (!isOwnName(host.replace(/:\d+$/, "").replace(/^\[|\]$/g, "").toLowerCase())) {
    return "to teach, open this page at localhost or at this computer's IP address";
  }
  if (origin !== `http://${host}` || headers[TOKEN_HEADER] !== token) {
    return "this page did not come from the inlay dev that is running now, so reload it";
  }
}

/** Whether a host name is this computer's. Checking stops DNS rebinding from exposing the token. */
function isOwnName(name: string): boolean {
  const computer = hostname().toLowerCase();
  return isIP(name) !== 0 || /(^|\.)localhost$/.test(name) ||
    [computer, `${computer}.local`].includes(name);
}

async function changeIn(request: IncomingMessage): Promise<Change> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Uint8Array>) {
    if ((size += chunk.length) <= LARGEST_BODY_BYTES) chunks.push(chunk);
  }
  if (size > LARGEST_BODY_BYTES) throw new InputError("that change is too large");
  const parsed = v.safeParse(changeSchema, Buffer.concat(chunks).toString());
  if (!parsed.success) throw new InputError("that is not a change to a game's texts");
  return parsed.output;
}

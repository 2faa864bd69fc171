/**
 * This folder is `inlay dev`. This file serves the latest build, with the scripts that reload pages
 * and open the Teach panel, and with no offline cache.
 */

import { randomUUID } from "node:crypto";
import { createServer, type Server } from "node:http";
import { bundleScript, bundleStyles } from "../build/bundle.ts";
import { answerFrom, send } from "./serve_output.ts";
import {
  SCRIPT_PATH,
  STATE_PATH,
  TEACH_SCRIPT_PATH,
  TEACH_STYLES_PATH,
  TEXTS_PATH,
} from "./protocol.ts";
import type { Rebuilder } from "./rebuilder.ts";
import { textsRoute } from "./texts_route.ts";

/** A service worker that replaces any real one at this address at once, and handles no requests. */
const IDLE_WORKER = `oninstall = () => skipWaiting();
onmessage = (event) => event.ports[0]?.postMessage({ kept: false });`;

const EMPTY_PAGE = `<!doctype html><html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><title>Inlay</title></head>
<body>The site will appear here once it builds.</body></html>`;

export async function devServer(rebuilder: Rebuilder): Promise<Server> {
  const [script, teachScript, teachStyles] = await Promise.all([
    bundleScript("site/dev/client.ts"),
    bundleScript("site/dev/teach.ts"),
    bundleStyles(["teach"]),
  ]);
  const token = randomUUID();
  const answerTeach = textsRoute(rebuilder, token);
  return createServer((request, response) => {
    const { output, state, options } = rebuilder;
    const decorate = (html: string): string =>
      html.replace(
        "</head>",
        `<script src="${SCRIPT_PATH}" data-build="${state.build}" data-token="${token}"></script>` +
          `<link rel="stylesheet" href="${TEACH_STYLES_PATH}">` +
          `<script src="${TEACH_SCRIPT_PATH}" defer></script>$&`,
      );
    if (request.url === SCRIPT_PATH) send(response, "dev.js", script);
    else if (request.url === TEACH_SCRIPT_PATH) send(response, "teach.js", teachScript);
    else if (request.url === TEACH_STYLES_PATH) send(response, "teach.css", teachStyles);
    else if (request.url!.startsWith(TEXTS_PATH)) answerTeach(request, response);
    else if (request.url === STATE_PATH) send(response, "state.json", JSON.stringify(state));
    else if (request.url === `${options.base}sw.js`) send(response, "sw.js", IDLE_WORKER);
    else if (output) answerFrom(output, request, response, decorate);
    else send(response, "empty.html", decorate(EMPTY_PAGE));
  });
}

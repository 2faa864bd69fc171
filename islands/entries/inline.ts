/**
 * This script is inlined in each page's head. It does what must happen before any file has loaded,
 * or even if none does.
 */

import { preloadApp, preloadReplay } from "../../player/pwa/app_preload.ts";
import { recoverPage } from "../../player/pwa/connection.ts";
import { markIfFramed } from "../../player/pwa/framed.ts";
import { delayPrecacheFor, LOADED_EVENT } from "../../player/pwa/priority.ts";

markIfFramed();
preloadReplay();

// Only the page's own script matters here. A web host may add others, which are free to fail.
addEventListener(
  "error",
  ({ target }) => (target as Element).id === "page-script" && recoverPage(),
  true,
);

const core = document.getElementById("page-core");
if (core) {
  core.onload = preloadApp;
  delayPrecacheFor(new Promise((loaded) => addEventListener(LOADED_EVENT, loaded)));
}

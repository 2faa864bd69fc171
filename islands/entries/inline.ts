/** The script in each page's head. It does what cannot wait for a file, or cannot rely on one. */

import { preloadApp } from "../../player/pwa/app_preload.ts";
import { recoverPage } from "../../player/pwa/connection.ts";
import { markIfFramed } from "../../player/pwa/framed.ts";
import { aheadOfPrecache, LOADED_EVENT } from "../../player/pwa/priority.ts";

markIfFramed();

// A host may add scripts of its own, and their failures are no concern of the site's.
addEventListener(
  "error",
  ({ target }) => (target as Element).id === "page-script" && recoverPage(),
  true,
);

const core = document.getElementById("page-core");
if (core) {
  core.onload = preloadApp;
  aheadOfPrecache(new Promise((loaded) => addEventListener(LOADED_EVENT, loaded)));
}

/**
 * Runs in each page under `inlay dev`. It reloads the page after each build, and shows build
 * errors.
 */

import { type DevState, STATE_PATH } from "./protocol.ts";

/**
 * The page polls, because a connection held open would use one of the six that all of a site's tabs
 * share.
 */
const POLL_MS = 250;
const BANNER_STYLE =
  "position:fixed;inset:0 0 auto;z-index:99;margin:0;padding:1rem;max-height:50vh;" +
  "overflow:auto;overflow-wrap:anywhere;white-space:pre-wrap;background:#8f1410;color:#fff;" +
  "font:1rem/1.4 monospace";

/** The Teach panel applies its own builds without a reload, and records that in this dataset. */
const { dataset } = document.currentScript!;
const banner = Object.assign(document.createElement("p"), { role: "alert", id: "inlay-fault" });
banner.style.cssText = BANNER_STYLE;

async function poll(): Promise<void> {
  try {
    const { build } = dataset;
    const state: DevState = await (await fetch(STATE_PATH)).json();
    const isTeaching = "writing" in dataset || build !== dataset.build;
    if (state.build !== build && !isTeaching) return location.reload();
    if (!state.fault || isTeaching) banner.remove();
    else if (!banner.isConnected || banner.textContent !== state.fault) {
      banner.textContent = state.fault;
      document.body.append(banner);
    }
  } catch {
    // The server is stopped, and may be started again.
  }
  setTimeout(poll, POLL_MS);
}

addEventListener("DOMContentLoaded", poll);
// A saved round resumes with the program that it was played with, which would hide a change.
document.documentElement.toggleAttribute("data-editing", true);

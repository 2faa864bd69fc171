/** What a page with a player loads once the game is playable. */

import type { StartApp } from "../../player/boot.ts";
import { setHost } from "../../player/current_host.ts";
import { Host } from "../../player/host.ts";
import { followLinks, followManual } from "../../player/manual.ts";
import { pageData } from "../../player/page_data.ts";
import { reviveIslands } from "./revive.ts";

export const startApp: StartApp = async (player, cartridge) => {
  const host = new Host(player, pageData().app.worklet);
  setHost(host);
  // For tests and benchmarks, which read the machine as they play.
  Object.assign(player.root, { host });
  host.session.published = cartridge;
  followManual(host);
  try {
    if (cartridge && player.run) host.session.adopt(cartridge, player.run);
    else if (cartridge) await host.session.insert(cartridge, location.hash);
  } catch (fault) {
    player.fail(fault);
  }
  followLinks(host);
  host.status.update();
  reviveIslands();
};

/** What a game's page loads once the game is playable. */

import type { StartApp } from "../../player/boot.ts";
import Original from "../original.tsx";
import Settings from "../settings.tsx";
import Source from "../source.tsx";
import { appWith } from "./with_player.ts";

export const startApp: StartApp = appWith({ Original, Settings, Source });

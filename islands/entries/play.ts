/** The app of the page for a user's own files. */

import type { StartApp } from "../../player/boot.ts";
import FileBar from "../file_bar.tsx";
import Library from "../library.tsx";
import { appWith } from "./with_player.ts";

export const startApp: StartApp = appWith({ FileBar, Library });

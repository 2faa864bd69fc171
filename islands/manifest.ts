import Controls from "./controls.tsx";
import type { Islands } from "./entries/hydrate.ts";
import FileBar from "./file_bar.tsx";
import Finder from "./finder.tsx";
import Install from "./install.tsx";
import Library from "./library.tsx";
import Offline from "./offline.tsx";
import Original from "./original.tsx";
import Settings from "./settings.tsx";
import Source from "./source.tsx";

/**
 * This folder holds the islands, which are the only components that run in the browser. This list
 * lets the build recognise them. Each script in `entries/` hydrates the islands of its own pages.
 */
export const ISLANDS: Islands = {
  Controls,
  FileBar,
  Finder,
  Install,
  Library,
  Offline,
  Original,
  Settings,
  Source,
};

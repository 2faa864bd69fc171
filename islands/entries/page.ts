/** The script of a page with no player. */

import { fillInShelf } from "../../player/home/shelf.ts";
import { reloadOnce, untilHostAnswers } from "../../player/pwa/connection.ts";
import { catchInstallPrompt } from "../../player/pwa/install_prompt.ts";
import { loadOnDemand } from "../../player/pwa/on_demand.ts";
import { restoreBlockedStyles } from "../../player/pwa/page_styles.ts";
import { browserStore } from "../../player/store/browser_store.ts";
import Finder from "../finder.tsx";
import Install from "../install.tsx";
import Offline from "../offline.tsx";
import { hydrateIslands } from "./hydrate.ts";

Object.assign(globalThis, { loadOnDemand });
restoreBlockedStyles();
catchInstallPrompt();
if (document.querySelector("[data-awaits-connection]")) untilHostAnswers().then(reloadOnce);
const shelf = document.querySelector<HTMLElement>(".shelf");
if (shelf) fillInShelf(shelf, browserStore);
hydrateIslands({ Finder, Install, Offline });

// This folder has a file for each kind of page. Each exports `pages(site)`, which lists the pages
// for the build to render. _app.tsx wraps every page in the same head.

import type { Route } from "../site/build/site.ts";
import * as notFound from "./_404.tsx";
import * as offline from "./_offline.tsx";
import * as game from "./games/[slug].tsx";
import * as home from "./index.tsx";
import * as play from "./play.tsx";

export const ROUTES: Route[] = [home, game, play, notFound, offline];

/** The script of a page with no player. */

import { reviveIslands } from "./revive.ts";

reviveIslands();

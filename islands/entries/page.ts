/** The script of a page with no player. */

import Finder from "../finder.tsx";
import Offline from "../offline.tsx";
import { reviveIslands } from "./revive.ts";

reviveIslands({ Finder, Offline });

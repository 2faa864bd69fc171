import type { ComponentType } from "preact";

/** Each island by its file's name. Its props must survive JSON. */
export const ISLANDS: Record<string, () => Promise<{ default: ComponentType<never> }>> = {
  controls: () => import("./controls.tsx"),
  file_bar: () => import("./file_bar.tsx"),
  finder: () => import("./finder.tsx"),
  library: () => import("./library.tsx"),
  offline: () => import("./offline.tsx"),
  original: () => import("./original.tsx"),
  settings: () => import("./settings.tsx"),
  source: () => import("./source.tsx"),
};

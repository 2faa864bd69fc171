/** Loads the parts of the app that a page does not start with. */

import { pageData } from "../page_data.ts";
import { loadWithRetry } from "./connection.ts";

let laterStyles: Promise<unknown> | undefined;

/** The build rewrites every `import()` into a call of this function, which pages make a global. */
export async function loadOnDemand<Module>(
  load: () => Promise<Module>,
  isComponent = false,
): Promise<Module> {
  if (isComponent) laterStyles ??= addStyles(pageData().app!.laterStyles);
  const [module] = await Promise.all([loadWithRetry(load), isComponent && laterStyles]);
  return module;
}

function addStyles(href: string): Promise<unknown> {
  return loadWithRetry(() =>
    new Promise((onload, onerror) => {
      const link = document.createElement("link");
      document.head.append(Object.assign(link, { rel: "stylesheet", href, onload, onerror }));
    })
  );
}

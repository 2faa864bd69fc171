import { type ComponentType, h, hydrate } from "preact";
import { ISLANDS } from "../manifest.ts";

/** Brings each island to life, on the markup that the build made for it. */
export function reviveIslands(): void {
  for (const element of document.querySelectorAll<HTMLElement>("inlay-island")) {
    const { name, props } = element.dataset;
    ISLANDS[name!]().then(({ default: island }) =>
      hydrate(h(island as ComponentType, JSON.parse(props!)), element)
    );
  }
}

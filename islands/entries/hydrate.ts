import { type ComponentType, h, hydrate } from "preact";
import { nextTask } from "../../player/run/next_task.ts";

/** Island components by name. An island's props must be serialisable as JSON. */
export type Islands = Record<string, ComponentType<never>>;

/** Hydrates each island on the HTML that the build rendered for it. */
export async function hydrateIslands(islands: Islands): Promise<void> {
  for (const element of document.querySelectorAll<HTMLElement>("inlay-island")) {
    const { name, props } = element.dataset;
    // Each island gets its own task, so that a running game is not held up.
    await nextTask();
    hydrate(h(islands[name!] as ComponentType, JSON.parse(props!)), element);
  }
}

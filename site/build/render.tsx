/** Renders a route's markup, marking each island so that the browser can hydrate it. */

import { type ComponentType, createContext, h, options, type VNode } from "preact";
import { useContext } from "preact/hooks";
import { renderToString } from "preact-render-to-string";
import { ISLANDS } from "../../islands/manifest.ts";

const InIsland = createContext(false);
const markers = new Map<unknown, ComponentType>();
/**
 * True while the wrapper creates the island's real element, so that the hook below does not wrap
 * that element again.
 */
let unmarked = false;

for (const [name, island] of Object.entries(ISLANDS)) {
  markers.set(island, (props) => {
    const isNested = useContext(InIsland);
    unmarked = true;
    const element = h(island as ComponentType, props);
    unmarked = false;
    // An island inside another is hydrated as part of it.
    if (isNested) return element;
    const content = <InIsland.Provider value>{element}</InIsland.Provider>;
    return h("inlay-island", { "data-name": name, "data-props": JSON.stringify(props) }, content);
  });
}

const previousHook = options.vnode;
options.vnode = (vnode) => {
  if (!unmarked) vnode.type = markers.get(vnode.type) ?? vnode.type;
  previousHook?.(vnode);
};

export function renderBody(body: VNode): string {
  return renderToString(body);
}

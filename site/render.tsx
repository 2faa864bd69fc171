/** Renders a route's markup, marking each island so that the browser can revive it. */

import { type ComponentType, createContext, h, options, type VNode } from "preact";
import { useContext } from "preact/hooks";
import { renderToString } from "preact-render-to-string";
import { ISLANDS } from "../islands/manifest.ts";

const UsedIslands = createContext<Set<string> | undefined>(undefined);
const markers = new Map<unknown, ComponentType>();
/** Set while an island's own element is made, which must not be marked a second time. */
let unmarked = false;

for (const [name, load] of Object.entries(ISLANDS)) {
  const island = (await load()).default as ComponentType;
  markers.set(island, (props) => {
    const used = useContext(UsedIslands);
    unmarked = true;
    const element = h(island, props);
    unmarked = false;
    // An island inside another is revived as part of it.
    if (!used) return element;
    used.add(name);
    const content = <UsedIslands.Provider value={undefined}>{element}</UsedIslands.Provider>;
    return h("inlay-island", { "data-name": name, "data-props": JSON.stringify(props) }, content);
  });
}

const previousHook = options.vnode;
options.vnode = (vnode) => {
  if (!unmarked) vnode.type = markers.get(vnode.type) ?? vnode.type;
  previousHook?.(vnode);
};

export function renderBody(body: VNode): { html: string; islands: string[] } {
  const used = new Set<string>();
  const html = renderToString(<UsedIslands.Provider value={used}>{body}</UsedIslands.Provider>);
  return { html, islands: [...used] };
}

import type { ComponentChildren, ComponentProps, VNode } from "preact";
import { Colophon, Masthead, OfflineRow } from "./chrome.tsx";

interface Props extends ComponentProps<typeof Masthead> {
  heading: string;
  children: ComponentChildren;
}

/** The body of the "not found" and "no connection" pages. */
export function ErrorPage({ site, heading, children }: Props): VNode {
  return (
    <div class="home">
      <Masthead site={site} />
      <main class="hero">
        <h1>{heading}</h1>
        <p>{children}</p>
        <p>
          <a class="button" href={site.url("")}>See the games</a>
        </p>
      </main>
      <Colophon site={site}>
        <OfflineRow site={site} />
      </Colophon>
    </div>
  );
}

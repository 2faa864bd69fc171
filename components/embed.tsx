import { toChildArray, type VNode } from "preact";
import { Console, type ConsoleProps } from "./console.tsx";
import { Icon } from "./icon.tsx";

interface Props {
  title: string;
  tagline?: string;
  player: ConsoleProps & Required<Pick<ConsoleProps, "poster" | "pageUrl">>;
  /** The manual's sections. */
  manual: VNode;
  /**
   * The ids of the sections that the game's cues name. If there are none, every section is
   * included.
   */
  quoted: string[];
}

/** The player alone, for a frame in someone else's page. It waits behind its poster for a tap. */
export function Embed({ title, tagline, player, manual, quoted }: Props): VNode {
  const { url, width, height } = player.poster;
  const sections = toChildArray(manual.props.children) as VNode<{ id: string }>[];
  return (
    <main class="embed">
      <button type="button" class="poster" data-poster aria-label={`Play ${title}`}>
        <img src={url} {...{ width, height }} alt="" />
        <b>{title}</b>
        {tagline && <span>{tagline}</span>}
        <i>
          <Icon name="play" /> Play
        </i>
      </button>
      <Console {...player}>
        <h1>{title}</h1>
        <a class="turn" href={player.pageUrl} target="_blank">
          Manual<Icon name="right" />
        </a>
      </Console>
      <div class="passages" hidden>
        {sections.filter(({ props }) => quoted.length === 0 || quoted.includes(props.id))}
      </div>
    </main>
  );
}

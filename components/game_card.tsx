/**
 * A game's card on the home page, drawn as a cassette. `player/home/shelf.ts` adds the visitor's
 * progress.
 */

import type { VNode } from "preact";
import { Icon } from "./icon.tsx";

export interface GameCardProps {
  slug: string;
  formerIds?: string[];
  url: string;
  title: string;
  tagline?: string;
  machine: { id: string; name: string };
  byline: string;
  tags: string[];
  poster: { src: string; width: number; height: number; loading?: "lazy" };
  /** The name under which its best score is kept. */
  bestName?: string;
  /** The word for its score, such as "points". */
  unit?: string;
  hasCourse: boolean;
  needsRoms: boolean;
  /**
   * Set for a card in a large collection: the filters that it matches, and hidden words to search
   * it by.
   */
  search?: { filters: number[]; words: string };
}

export function GameCard(props: GameCardProps): VNode {
  const { url, title, machine, byline, tags, search } = props;
  return (
    <li
      class="cassette"
      data-game={props.slug}
      data-former-ids={props.formerIds?.join(" ")}
      data-machine={machine.id}
      data-best={props.bestName}
      data-unit={props.unit}
      data-filters={search?.filters.join(" ")}
      data-words={search?.words}
    >
      <p class="label">{machine.name}</p>
      <div class="window">
        <img {...props.poster} alt={`The screen of ${title}`} />
        {props.needsRoms && <p class="needs">Needs ROMs</p>}
        <p class="badges" />
      </div>
      <h2>
        <a href={url}>{title}</a>
      </h2>
      {search && byline && <p class="byline">{byline}</p>}
      {search && tags.length > 0 && <p class="tags">{tags.join(", ")}</p>}
      {!search && <p class="tagline">{props.tagline}</p>}
      {!search && <p class="go">Play</p>}
      {search && <button type="button" class="star" aria-label={`Favourite: ${title}`} />}
      {props.hasCourse && (
        <p class="daily">
          <a href={url}>
            Today’s course<span class="unseen">{` of ${title}`}</span> <small aria-live="polite" />
          </a>
          <button type="button" aria-label={`Share today’s course of ${title}`}>
            <Icon name="share" />
          </button>
        </p>
      )}
    </li>
  );
}

/** What a manual can hold beyond plain Markdown. */

import type { ComponentChild } from "preact";
import { BarChart } from "../components/bar_chart.tsx";
import { Figure } from "../components/figure.tsx";
import { Highlighted } from "../components/highlighted.tsx";
import { MachineText } from "../components/machine_text.tsx";
import { InputError } from "../emu/errors.ts";
import { keysNamed } from "../emu/keys.ts";
import type { Rectangle } from "../emu/machine.ts";
import { SPECS } from "../emu/specs.ts";
import Settings, { type SettingControl } from "../islands/settings.tsx";
import type { GameFolder } from "./games.ts";
import { inkRuns, svgPath } from "./glyphs.ts";
import type { Picture } from "./publish_game.ts";

export interface ManualSource {
  folder: GameFolder;
  view: Rectangle;
  glyph(code: number): Uint8Array;
  figure(name: string): Picture;
  /** The URL of a picture in the game's folder. */
  picture(name: string): string;
}

const KEY = /\[\[([^|\]]+)(?:\|([^\]]+))?\]\]/;

export function renderKeys(text: string, source: ManualSource): ComponentChild {
  const match = text.match(KEY);
  if (!match) return text;
  const [whole, name, label] = match;
  const spec = SPECS[source.folder.game.machine];
  const keys = keysNamed(spec, name);
  if (!keys) throw new InputError(`the ${spec.name} has no key "${name}"`);
  return [
    text.slice(0, match.index),
    <button
      key={name}
      type="button"
      class="keycap"
      data-press={keys.at(-1)}
      data-with={keys.at(-2)}
    >
      <kbd>{name}</kbd>
      {label && ` ${label}`}
    </button>,
    renderKeys(text.slice(match.index! + whole.length), source),
  ];
}

export function renderLink(
  href: string,
  content: ComponentChild,
  { folder }: ManualSource,
): ComponentChild {
  const situation = href.match(/^#try=(.*)/)?.[1];
  if (situation === undefined) return <a href={href}>{content}</a>;
  declared(folder.file.situations, situation, "situations");
  return <a class="try" href={href}>{content}</a>;
}

export function renderImage(
  address: string,
  description: string,
  source: ManualSource,
): ComponentChild {
  const [, scheme, name] = address.match(/^(?:(\w+):)?(.*)$/)!;
  if (scheme === "figure") {
    const { labels } = declared(source.folder.file.figures, name, "figures");
    return <Figure picture={source.figure(name)} view={source.view} {...{ description, labels }} />;
  }
  if (scheme === "glyph") {
    if (!/^\d+$/.test(name) || Number(name) > 255) {
      throw new InputError(`no character has the code "${name}"`);
    }
    return (
      <svg class="glyph" viewBox="-1 -1 10 10" role="img" aria-label={description}>
        <path d={svgPath(inkRuns(source.glyph(Number(name))))} />
      </svg>
    );
  }
  const file = decodeURIComponent(name).replace(/^\.\//, "");
  if (scheme || !/^[^./\\][^/\\]*\.(png|jpe?g|gif|webp|avif|svg)$/i.test(file)) {
    throw new InputError(`"${address}" must be a picture in the game's own folder`);
  }
  return <img src={source.picture(file)} alt={description} loading="lazy" />;
}

export function renderBlock(
  info: string,
  content: string,
  { folder }: ManualSource,
): ComponentChild {
  const [kind, name] = info.split(/\s+/);
  switch (kind) {
    case "settings":
      return <Settings entries={settingControls(folder)} />;
    case "text":
      if (!name) break;
      return (
        <MachineText
          name={name}
          pages={declared(folder.texts, name, "texts")}
          columns={folder.file.texts[name].columns}
        />
      );
    case "listing": {
      const line = folder.source?.split("\n").find((each) => each.match(/^\s*(\d+)/)?.[1] === name);
      if (!line) throw new InputError(`the listing has no line ${name}`);
      return <pre class="listing"><Highlighted source={line} /></pre>;
    }
    case "bars":
      return <BarChart bars={content.trim().split("\n").map(readBar)} />;
  }
  return <pre class="listing"><code>{content.trimEnd()}</code></pre>;
}

export function settingControls({ file, game }: GameFolder): SettingControl[] {
  return Object.entries(file.settings).map(([name, { label, help, options, askAtStart }]) => (
    { name, label, help, options, askAtStart, ...game.settings[name] }
  ));
}

function readBar(row: string): { label: string; value: number; caption: string } {
  const [label, number, caption = number] = row.split("|").map((cell) => cell.trim());
  if (!(parseFloat(number) >= 0 && Number(number) >= 0)) {
    throw new InputError(`"${row}" is not label | number | caption`);
  }
  return { label, value: Number(number), caption };
}

function declared<Entry>(entries: Record<string, Entry>, name: string, field: string): Entry {
  if (!Object.hasOwn(entries, name)) {
    throw new InputError(`"${name}" is not in game.json's ${field}`);
  }
  return entries[name];
}

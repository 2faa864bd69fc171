/**
 * Renders what a manual can hold beyond plain Markdown: keys, live values, figures and special
 * blocks.
 */

import type { ComponentChild, ComponentProps } from "preact";
import { fillHint } from "../../player/run/hints.ts";
import { BarChart } from "../bar_chart.tsx";
import { Figure } from "../figure.tsx";
import { Highlighted } from "../highlighted.tsx";
import { lineNumberOf } from "../../emu/basic/line_number.ts";
import { MachineText } from "../machine_text.tsx";
import { InputError } from "../../emu/errors.ts";
import { keyNames, keysNamed } from "../../emu/keys.ts";
import type { Rectangle } from "../../emu/machine.ts";
import { asTyped } from "../../emu/listing/source.ts";
import { MACHINES } from "../../emu/machines.ts";
import Settings, { type SettingControl } from "../../islands/settings.tsx";
import type { Game } from "../../player/run/game.ts";
import type { GameFile } from "../../player/declarations/schema.ts";
import { inkRuns, svgPath } from "../glyphs.ts";
import { decodeAddress } from "./markdown.ts";

type Picture = ComponentProps<typeof Figure>["picture"];

/** The parts of a game's folder that its manual can refer to. */
interface ManualFolder {
  file: GameFile;
  game: Game;
  source?: string;
  texts: Record<string, ComponentProps<typeof MachineText>["pages"]>;
}

export interface ManualSource {
  folder: ManualFolder;
  view: Rectangle;
  glyph(code: number): Uint8Array;
  figure(name: string): Picture;
  /** A picture in the game's folder. */
  picture(name: string): Picture;
}

export type KeyWords = { name: string; label?: string };

export function renderKey(words: KeyWords, { folder }: ManualSource): ComponentChild {
  const spec = MACHINES[folder.game.machine].spec;
  const name = asTyped(words.name.trim());
  const keys = keysNamed(spec, name);
  if (!keys) {
    throw new InputError(
      `the ${spec.name} has no key "${name}"; it has ${keyNames(spec).join(" ")}`,
    );
  }
  return (
    <button type="button" class="keycap" data-press={keys.at(-1)} data-with={keys.at(-2)}>
      <kbd>{name}</kbd>
      {words.label && ` ${words.label.trim()}`}
    </button>
  );
}

/**
 * Renders a live value. `field` is `{name}` or `{name:one|many}`, and is left as text unless
 * game.json declares that name.
 */
export function renderValue(field: string, name: string, { folder }: ManualSource): ComponentChild {
  const { memory, settings } = folder.game;
  if (!Object.hasOwn({ ...memory, ...settings }, name)) return field;
  return <span data-value={field}>{fillHint(field, () => settings[name]?.default ?? 0)}</span>;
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
  if (scheme || name.startsWith("/")) {
    throw new InputError(`"${address.slice(0, 80)}" must be a picture in the game's own folder`);
  }
  const { url, width, height } = source.picture(decodeAddress(name).replaceAll("\\", "/"));
  return <img src={url} {...{ width, height }} alt={description} loading="lazy" />;
}

export function renderBlock(
  info: string,
  content: string,
  { folder }: ManualSource,
): ComponentChild {
  const [kind, name] = info.split(/\s+/);
  const rows = content.split("\n").filter((row) => row.trim());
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
      if (!name) break;
      const line = folder.source?.split("\n").find((each) => lineNumberOf(each) === Number(name));
      if (!line) throw new InputError(`the listing has no line ${name}`);
      return <pre class="listing"><Highlighted source={line} /></pre>;
    }
    case "drawing":
      return (
        <div class="table" tabIndex={0}>
          <pre><code>{content.trimEnd()}</code></pre>
        </div>
      );
    case "bars":
      return <BarChart bars={rows.map(readBar)} />;
  }
  return <pre class="listing"><code>{content.trimEnd()}</code></pre>;
}

export function settingControls({ file, game }: ManualFolder): SettingControl[] {
  return Object.entries(file.settings).map(([name, { label, help, options, askAtStart }]) => (
    { name, label, help, options, askAtStart, ...game.settings[name] }
  ));
}

function readBar(row: string): { label: string; value: number; caption: string } {
  const [label, number, caption = number] = row.split("|").map((cell) => cell.trim());
  if (!/^\d{1,15}(\.\d+)?$/.test(number)) {
    throw new InputError(`"${row}" is not label | number | caption, with a number such as 1234.5`);
  }
  return { label, value: Number(number), caption };
}

function declared<Entry>(entries: Record<string, Entry>, name: string, field: string): Entry {
  if (!Object.hasOwn(entries, name)) {
    throw new InputError(`"${name}" is not in game.json's ${field}`);
  }
  return entries[name];
}

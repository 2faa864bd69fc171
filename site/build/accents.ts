/** Turns the accent colours in site.json into CSS rules. */

import type { MachineId } from "../../emu/machine.ts";
import { byMachine } from "../../emu/machines.ts";
import { cssColour } from "./artwork.ts";
import type { SiteFile } from "../../player/declarations/schema.ts";
import { ACCENTS, type Accents, CHASSIS, legibleOn, PAPER } from "./theme.ts";

export function accentsOf({ colours }: SiteFile): Accents {
  const chosen = (name: keyof Accents): number => {
    const colour = colours[name] ?? colours.site;
    return colour ? parseInt(colour.slice(1), 16) : ACCENTS[name];
  };
  return { site: chosen("site"), ...byMachine(chosen) };
}

/** Returns the CSS for the accents. With `machine`, it leaves out the other machines' accents. */
export function accentRules(accents: Accents, machine?: MachineId): string {
  const wanted = Object.entries(accents).filter(([name]) =>
    !machine || [machine, "site"].includes(name)
  );
  const rules = wanted.map(([name, accent]) => {
    const selector = name === "site" ? ":root" : `[data-machine=${name}]`;
    const [deep, bright] = [PAPER, CHASSIS].map((ground) => cssColour(legibleOn(ground, accent)));
    return `${selector}{--accent:${cssColour(accent)};--deep:${deep};--bright:${bright}}`;
  });
  return `:root{--chassis:${cssColour(CHASSIS)};--cream:${cssColour(PAPER)}}${rules.join("")}`;
}

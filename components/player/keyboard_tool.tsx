import type { VNode } from "preact";
import type { Host } from "../../player/host.ts";
import { Tool } from "./tool.tsx";

/** Swaps the game's pad and the machine's whole keyboard. The choice is kept for each game. */
export function KeyboardTool({ host, isOn }: { host?: Host; isOn: boolean }): VNode {
  return (
    <Tool
      captioned
      icon={isOn ? "pad" : "keyboard"}
      label={isOn ? "Pad" : "Keyboard"}
      onClick={() =>
        host!.status.setPreferences({ keyboardFor: { [host!.player.run!.cartridge.id]: !isOn } })}
    />
  );
}

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { Host } from "../../player/host.ts";
import type { Preferences } from "../../player/store/preferences.ts";
import { canGlow } from "../../player/video/looks.ts";
import { RunningRomSwitch } from "../files/lazy.tsx";
import { KeyMapping } from "./key_mapping.tsx";

const SWITCHES = {
  labels: "Labels on the screen",
  persistence: "Persistence, which hides the flicker of moving sprites",
  leftHanded: "Left-handed pad",
  swipe: "Steer by swiping on the screen",
  haptics: "Vibrate on each key",
  limitFlashes: "Limit flashing (without this, some games can trigger seizures)",
} as const;

const CHOICES = {
  look: { title: "Picture", options: { sharp: "Sharp", crt: "Light CRT", green: "Green screen" } },
  padSize: { title: "Pad size", options: { small: "Small", medium: "Medium", large: "Large" } },
} satisfies {
  [Name in "look" | "padSize"]: { title: string; options: Record<Preferences[Name], string> };
};

const SPEEDS = [[1, "Full"], [0.75, "Three-quarter"], [0.5, "Half"]] as const;

export function OptionsDialog({ host }: { host: Host }): VNode {
  const { status, player } = host;
  const preferences = status.preferences.value;
  const { cartridge, machine } = player.run!;
  const toggle = (name: keyof typeof SWITCHES): VNode => (
    <label class="switch">
      <input
        type="checkbox"
        checked={preferences[name]}
        onChange={(event) => status.setPreferences({ [name]: event.currentTarget.checked })}
      />
      {SWITCHES[name]}
    </label>
  );
  const choice = (name: keyof typeof CHOICES): VNode => (
    <fieldset class="choices">
      <legend>{CHOICES[name].title}</legend>
      {Object.entries(CHOICES[name].options).map(([value, label]) => (
        <label key={value}>
          <input
            type="radio"
            name={name}
            checked={preferences[name] === value}
            onChange={() => status.setPreferences({ [name]: value })}
          />
          {label}
        </label>
      ))}
    </fieldset>
  );
  return (
    <>
      <Speed host={host} />
      <label class="slider">
        Volume
        <input
          type="range"
          min={0.1}
          max={1}
          step={0.1}
          value={preferences.volume}
          onInput={(event) => status.setPreferences({ volume: event.currentTarget.valueAsNumber })}
        />
      </label>
      {choice("look")}
      {cartridge.game.overlay && toggle("labels")}
      {canGlow(machine.spec) && toggle("persistence")}
      {toggle("limitFlashes")}
      {choice("padSize")}
      {toggle("leftHanded")}
      {toggle("swipe")}
      {toggle("haptics")}
      <RunningRomSwitch host={host} />
      <KeyMapping host={host} />
    </>
  );
}

function Speed({ host: { player } }: { host: Host }): VNode {
  const chosen = useSignal(player.speed);
  return (
    <>
      <fieldset class="choices">
        <legend>Speed</legend>
        {SPEEDS.map(([speed, label]) => (
          <label key={speed}>
            <input
              type="radio"
              name="speed"
              checked={chosen.value === speed}
              onChange={() => chosen.value = player.speed = speed}
            />
            {label}
          </label>
        ))}
      </fieldset>
      {chosen.value < 1 && <p>A round that is played slowly counts as helped.</p>}
    </>
  );
}

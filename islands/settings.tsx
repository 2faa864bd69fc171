import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { useHost } from "../components/use_host.ts";
import { hex } from "../emu/bytes.ts";
import type { Setting } from "../player/run/game.ts";

export type SettingControl = Setting & {
  name: string;
  label: string;
  help?: string;
  options?: { value: number; label: string }[];
  askAtStart?: boolean;
};

/**
 * A setting with this many values or more gets no − and + buttons, since stepping would be too
 * slow.
 */
const STEPPABLE_RANGE = 256;

/** The game's settings as live controls. With no script, it still reads as a table of defaults. */
export default function Settings({ entries }: { entries: SettingControl[] }): VNode {
  const host = useHost();
  const changed = host?.session.settings.value ?? {};
  const running = host?.session.round.value?.run.cartridge.game.settings;
  return (
    <fieldset
      class="settings"
      disabled={!host?.session.round.value ||
        host.session.cartridge.value !== host.session.published}
      aria-label="Settings"
    >
      {/* An earlier edition, or an edited listing, may have other defaults. */}
      {entries.map((entry) => ({ ...entry, ...running?.[entry.name] })).map((entry) => (
        <Control
          key={entry.name}
          entry={entry}
          value={changed[entry.name] ?? entry.default}
          change={(value) => host?.notifyAfter(host?.session.changeSetting(entry.name, value))}
        />
      ))}
      <p>
        <a
          class="button"
          href="#play"
          onClick={() => host?.status.touched.value && host?.notifyAfter(host.session.restart())}
        >
          Play with these
        </a>
        <button
          type="button"
          class="button"
          disabled={Object.keys(changed).length === 0}
          onClick={() => host?.notifyAfter(host?.session.restart({}))}
        >
          Back to the defaults
        </button>
      </p>
    </fieldset>
  );
}

interface ControlProps {
  entry: SettingControl;
  value: number;
  change(value: number): void;
}

function Control({ entry, value, change }: ControlProps): VNode {
  const { name, label, help, options, min, max } = entry;
  const refused = useSignal(false);
  // The text being typed is kept until it is accepted, so that a render does not overwrite it.
  const typed = useSignal<string | undefined>();
  const reset = (): void => {
    refused.value = false;
    typed.value = undefined;
  };
  useEffect(reset, [value]);
  const id = `setting-${name}`;
  const take = (
    { currentTarget }: { currentTarget: HTMLInputElement | HTMLSelectElement },
  ): void => {
    refused.value = !currentTarget.checkValidity();
    if (!refused.value) change(Number(currentTarget.value));
  };
  const stepper = (sign: string, word: string, next: number): VNode | false =>
    max - min < STEPPABLE_RANGE && (
      <button
        type="button"
        aria-label={`${label}: ${word}`}
        onClick={() => {
          reset();
          if (next >= min && next <= max) change(next);
        }}
      >
        {sign}
      </button>
    );
  return (
    <div class={value === entry.default ? undefined : "changed"}>
      <label for={id}>
        {label}
        <small>
          {help} {"address" in entry
            ? <code title="Address">[{hex(entry.address)}]</code>
            : <code title="Variable">[{entry.variable}]</code>}
        </small>
      </label>
      {options
        ? (
          <select id={id} value={value} onChange={take}>
            {options.map((option) => (
              <option key={option.value} value={option.value}>{option.label}</option>
            ))}
          </select>
        )
        : (
          <span>
            {stepper("−", "less", value - 1)}
            <input
              id={id}
              type="number"
              inputMode="numeric"
              required
              {...{ min, max }}
              value={typed.value ?? value}
              onInput={({ currentTarget }) => {
                typed.value = currentTarget.value;
                refused.value &&= !currentTarget.checkValidity();
              }}
              onChange={take}
              // The browser fires no change event if the refused value is typed again.
              onBlur={({ currentTarget }) => refused.value = !currentTarget.checkValidity()}
            />
            {stepper("+", "more", value + 1)}
          </span>
        )}
      {refused.value && <p role="alert">That must be a whole number from {min} to {max}.</p>}
    </div>
  );
}

/** The buttons, fields and header that the Teach panel's steps share. */

import type { ComponentChildren, VNode } from "preact";
import { Icon } from "../icon.tsx";
import type { PanelState } from "./panel_state.ts";

interface ActionProps {
  onClick(): unknown;
  primary?: boolean;
  disabled?: boolean;
  /** Whether it is the chosen one, for a button that is one of several choices. */
  pressed?: boolean;
  label?: string;
  children: ComponentChildren;
}

export function Action(
  { onClick, primary, disabled, pressed, label, children }: ActionProps,
): VNode {
  return (
    <button
      type="button"
      class={primary ? "primary" : undefined}
      aria-pressed={pressed}
      aria-label={label}
      {...{ onClick, disabled }}
    >
      {children}
    </button>
  );
}

interface HeadProps {
  panel: PanelState;
  /** What to do now. A fault, or news of the last action, takes its place. */
  prompt: string;
  /** What the Back button does. By default it goes to the first step. */
  back?(): void;
  children?: ComponentChildren;
}

/** A step's first row. */
export function Head({ panel, prompt, back = () => panel.go(), children }: HeadProps): VNode {
  return (
    <header>
      <button type="button" class="plain" aria-label="Back" onClick={back}>
        <Icon name="left" />
      </button>
      <Message {...{ panel, prompt }} />
      {children}
    </header>
  );
}

export function Message({ panel, prompt }: Pick<HeadProps, "panel" | "prompt">): VNode {
  const { text = prompt, isFault = false } = panel.news.value ?? {};
  return <p role="status" class={isFault ? "fault" : undefined}>{text}</p>;
}

interface FieldProps {
  label: string;
  value: string;
  onInput(value: string): void;
  /** Called on Enter, which matters on a phone because its keyboard hides the panel's buttons. */
  onEnter?(): void;
  longest?: number;
}

export function Field({ label, value, onInput, onEnter, longest = 80 }: FieldProps): VNode {
  return (
    <input
      aria-label={label}
      placeholder={label}
      value={value}
      maxLength={longest}
      autocomplete="off"
      enterKeyHint="done"
      onInput={({ currentTarget }) => onInput(currentTarget.value)}
      onKeyDown={({ key, isComposing }) => key === "Enter" && !isComposing && onEnter?.()}
    />
  );
}

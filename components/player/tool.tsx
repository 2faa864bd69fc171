import type { ComponentProps, VNode } from "preact";
import { Icon, type IconName } from "../icon.tsx";

type Props = Omit<ComponentProps<"button">, "label"> & {
  icon: IconName;
  label: string;
  /** Shows the label under the icon. */
  captioned?: boolean;
};

/** A button with an icon. */
export function Tool({ icon, label, captioned, ...button }: Props): VNode {
  const naming = captioned ? {} : { "aria-label": label, title: label };
  return (
    <button type="button" {...naming} {...button}>
      <Icon name={icon} />
      {captioned && label}
    </button>
  );
}

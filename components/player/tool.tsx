import type { ComponentProps, VNode } from "preact";
import { Icon, type IconName } from "../icon.tsx";

type Props = Omit<ComponentProps<"button">, "label"> & {
  icon: IconName;
  label: string;
  captioned?: boolean;
};

/** A button in the toolbar or the tray. */
export function Tool({ icon, label, captioned, ...button }: Props): VNode {
  const naming = captioned ? {} : { "aria-label": label, title: label };
  return (
    <button type="button" {...naming} {...button}>
      <Icon name={icon} />
      {captioned && label}
    </button>
  );
}

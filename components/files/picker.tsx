import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";

interface Props {
  /** Receives the chosen files. It is undefined until the page is live. */
  take?(files: File[]): unknown;
  primary?: boolean;
  /** True to pick a whole folder. */
  folder?: boolean;
  children: ComponentChildren;
}

/** A button that picks files. It sets no `accept`, because iOS would then grey out disc images. */
export function Picker({ take, primary, folder, children }: Props): VNode {
  const input = useRef<HTMLInputElement>(null);
  const handOver = (): void => {
    const files = [...input.current!.files!];
    if (!take || files.length === 0) return;
    input.current!.value = "";
    take(files);
  };
  // The user may have chosen before the scripts arrived.
  useEffect(handOver, [take === undefined]);
  return (
    <label class={primary ? "button picker primary" : "button picker"}>
      {children}
      <input
        ref={input}
        type="file"
        multiple
        class="unseen"
        {...folder && { webkitdirectory: true }}
        onChange={handOver}
      />
    </label>
  );
}

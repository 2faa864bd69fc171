import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Player } from "../../player/player.ts";
import { Tool } from "./tool.tsx";

interface Props {
  player: Player;
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal dialog that is open for as long as it is rendered. It pauses the game. */
export function Sheet({ player, title, onClose, children }: Props): VNode {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    player.setPaused("dialog", true);
    element.current!.showModal();
    return () => player.setPaused("dialog", false);
  }, []);
  const close = (): void => element.current!.close();
  return (
    <dialog
      ref={element}
      class="sheet"
      aria-label={title}
      onClose={onClose}
      onClick={({ target }) => target === element.current && close()}
    >
      <div>
        <header>
          <h2>{title}</h2>
          <Tool icon="close" label="Close" onClick={close} />
        </header>
        {children}
      </div>
    </dialog>
  );
}

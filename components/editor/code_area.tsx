/**
 * A real textarea laid over a highlighted copy of its text, so that native selection and undo work.
 */

import type { RefObject, VNode } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { Highlighted } from "../highlighted.tsx";

interface Props {
  text: string;
  assembler: boolean;
  /** The row to mark as faulty, counted from 1. */
  faultyRow?: number;
  area: RefObject<HTMLTextAreaElement | null>;
  accepts(text: string): boolean;
  onEdit(text: string): void;
  onCaret(row: number): void;
  onRun(): void;
}

export function CodeArea(
  { text, assembler, faultyRow, area, accepts, onEdit, onCaret, onRun }: Props,
): VNode {
  const rows = useRows(text, assembler, faultyRow);
  // Preact would set these as boolean properties, for which the string "off" counts as true.
  useLayoutEffect(() => {
    area.current!.setAttribute("autocorrect", "off");
    area.current!.setAttribute("writingsuggestions", "false");
  }, []);
  const noteCaret = (
    { currentTarget: { value, selectionStart } }: { currentTarget: HTMLTextAreaElement },
  ): void => onCaret(value.slice(0, selectionStart).split("\n").length);
  return (
    <div class={assembler ? "code listing numbered" : "code listing"}>
      <div>
        <div class="rows" aria-hidden="true">{rows}</div>
        <textarea
          ref={area}
          value={text}
          aria-label="Source"
          aria-describedby="editor_status"
          aria-invalid={faultyRow !== undefined}
          spellcheck={false}
          autocapitalize="off"
          autocomplete="off"
          translate={false}
          onBeforeInput={(event) => {
            const { value, selectionStart, selectionEnd } = event.currentTarget;
            const result = value.slice(0, selectionStart) + event.data + value.slice(selectionEnd);
            if (event.data && !accepts(result)) event.preventDefault();
          }}
          onInput={(event) => (onEdit(event.currentTarget.value), noteCaret(event))}
          onClick={noteCaret}
          onKeyUp={noteCaret}
          onKeyDown={({ key, ctrlKey, metaKey }) =>
            key === "Enter" && (ctrlKey || metaKey) && onRun()}
        />
      </div>
    </div>
  );
}

/** Rebuilds only the rows between the unchanged top and bottom, so that Preact skips the others. */
function useRows(text: string, assembler: boolean, faultyRow?: number): VNode<RowProps>[] {
  const last = useMemo(() => ({ rows: [] as VNode<RowProps>[], nextKey: 0 }), []);
  const old = last.rows;
  const wanted = text.split("\n").map((row, index) => ({
    row,
    assembler,
    isFaulty: index + 1 === faultyRow,
  }));
  const isSame = (at: number): boolean =>
    old.at(at)!.props.row === wanted.at(at)!.row &&
    old.at(at)!.props.isFaulty === wanted.at(at)!.isFaulty;
  const shared = Math.min(old.length, wanted.length);
  let [top, bottom] = [0, 0];
  while (top < shared && isSame(top)) top++;
  while (top + bottom < shared && isSame(-1 - bottom)) bottom++;
  const replaced = old.slice(top, old.length - bottom);
  const made = wanted.slice(top, wanted.length - bottom)
    .map((props, index) => <Row key={replaced[index]?.key ?? last.nextKey++} {...props} />);
  return last.rows = old.toSpliced(top, replaced.length, ...made);
}

interface RowProps {
  row: string;
  assembler: boolean;
  isFaulty: boolean;
}

function Row({ row, assembler, isFaulty }: RowProps): VNode {
  return (
    <div class={isFaulty ? "faulty" : undefined}>
      <Highlighted source={row} assembler={assembler} />
    </div>
  );
}

/** Puts the caret on a row, counted from 1, and brings it into view. */
export function goToRow(area: HTMLTextAreaElement, row: number): void {
  const start = area.value.split("\n", row - 1).reduce((sum, each) => sum + each.length + 1, 0);
  area.setSelectionRange(start, start);
  area.focus({ preventScroll: true });
  area.previousElementSibling!.children[row - 1]?.scrollIntoView({ block: "center" });
}

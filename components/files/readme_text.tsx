import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { type Block, readPlainText } from "../../emu/files/plain_text.ts";
import { fileNameOf } from "../../emu/files/paths.ts";
import type { Readme } from "../../emu/files/program.ts";
import { download } from "../../player/links/share.ts";

/** A plain text, wrapped again for the screen. Nothing in it becomes a link or markup. */
export function ReadmeText({ text }: { text: string }): VNode {
  return useMemo(() => <>{readPlainText(text).map(partFor)}</>, [text]);
}

function partFor(block: Block, key: number): VNode {
  switch (block.kind) {
    case "heading":
      return (
        <p key={key}>
          <strong>{block.text}</strong>
        </p>
      );
    case "paragraph":
      return <p key={key} class="lines">{block.lines.join("\n")}</p>;
    case "item":
      return (
        <p key={key} class="lines item">
          {block.number === undefined ? "•" : `${block.number}.`} {block.lines.join("\n")}
        </p>
      );
    case "table":
      return (
        <div key={key} class="table" tabIndex={0}>
          <table>
            <tbody>
              {block.rows.map((cells, row) => (
                <tr key={row}>{cells.map((cell, column) => <td key={column}>{cell}</td>)}</tr>
              ))}
            </tbody>
          </table>
        </div>
      );
    case "drawing":
      return <pre key={key} class="drawing" tabIndex={0}>{block.rows.join("\n")}</pre>;
  }
}

/**
 * Says which code page was guessed for a readme, and offers the original file in case it is wrong.
 */
export function ReadmeOriginal({ readme: { name, original } }: { readme: Readme }): VNode | null {
  if (!original) return null;
  const save = (): void => download(fileNameOf(name), new Blob([original.bytes.slice()]));
  return (
    <p>
      This text is not UTF-8, and was read as {original.codePage}.{" "}
      <button type="button" class="button" onClick={save}>Download the original</button>
    </p>
  );
}

import type { VNode } from "preact";

interface Props {
  name: string;
  columns: number;
  pages: { heading: boolean; rows: string[] }[][];
}

/** Shows text in the machine's font and colours. It keeps the machine's line breaks if they fit. */
export function MachineText({ name, columns, pages }: Props): VNode {
  return (
    <div class="machine-text" data-text={name}>
      <label>
        <input type="checkbox" /> Show the exact {columns} columns
      </label>
      {pages.map((page, index) => (
        <div key={index}>
          {page.map(({ heading, rows }) => (
            <p key={rows[0]} class={heading ? "heading" : undefined}>
              {rows.map((row) => <span key={row}>{`${row} `}</span>)}
            </p>
          ))}
        </div>
      ))}
    </div>
  );
}

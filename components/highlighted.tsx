import type { VNode } from "preact";

/** Each group's name is its CSS class. Any word in capitals counts as a keyword. */
const BASIC =
  /(?<remark>(?:\bREM\b|').*)|(?<string>"[^"\n]*"?)|(?<keyword>\b[A-Z]{2,}\b\$?|\?)|(?<number>&[\dA-F]+|\b\d+(?:\.\d+)?)/g;
const ASSEMBLER =
  /(?<remark>;.*)|(?<string>^[\w.]+:)|(?<keyword>(?<=^[ \t]+)\w+)|(?<number>\b\d\w*)/gm;

export function Highlighted({ source, assembler }: { source: string; assembler?: boolean }): VNode {
  const pieces: (string | VNode)[] = [];
  let done = 0;
  for (const { 0: text, index, groups } of source.matchAll(assembler ? ASSEMBLER : BASIC)) {
    const kind = Object.keys(groups!).find((name) => groups![name] !== undefined);
    pieces.push(source.slice(done, index), <span class={kind}>{text}</span>);
    done = index + text.length;
  }
  return <code>{pieces}{source.slice(done)}</code>;
}

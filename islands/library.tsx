import type { VNode } from "preact";

export default function Library(): VNode | null {
  return null;
}

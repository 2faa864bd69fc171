import type { VNode } from "preact";
import type { MachineId } from "../emu/machine.ts";

export default function Original(_props: { machine: MachineId }): VNode | null {
  return null;
}

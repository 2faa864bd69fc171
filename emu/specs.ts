import { spec as cpc } from "./cpc/spec.ts";
import type { MachineId, MachineSpec } from "./machine.ts";
import { spec as sam } from "./sam/spec.ts";
import { spec as vip } from "./vip/spec.ts";

export const SPECS: Record<MachineId, MachineSpec> = { vip, cpc, sam };

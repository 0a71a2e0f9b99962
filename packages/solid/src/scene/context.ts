import { SinewError } from "@sinew/core";
import { createContext, useContext } from "solid-js";
import type { Context } from "solid-js";
import type { Simulation } from "./simulation.js";

export const SimulationContext: Context<Simulation | null> = /* @__PURE__ */ createContext<Simulation | null>(null);

/** The enclosing simulation. `user` is the component or primitive that needs it. */
export function useSimulation(user: string): Simulation {
  const simulation = useContext(SimulationContext);
  if (!simulation) throw new SinewError("no-scene", `${user} must be used inside <Scene> or <Physics>`);
  return simulation;
}

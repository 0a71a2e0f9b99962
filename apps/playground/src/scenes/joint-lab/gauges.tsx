import { deg } from "@sinew/solid";
import type { D6Joint } from "@sinew/solid";
import type { Accessor, JSX } from "solid-js";
import { Vector3 } from "three";
import { Plot, createHistory } from "../../controls/Plot.js";
import { Readout } from "../../controls/index.js";
import { times } from "../kit/shapes.js";

/** Plots of a joint's angles and load, and the function that samples them after a step. */
export function createGauges(source: Accessor<D6Joint | undefined>): [gauges: JSX.Element, sample: () => void] {
  const histories = times(5, createHistory);
  const sample = (): void => {
    const joint = source();
    if (!joint?.alive) return;
    const force = new Vector3().copy(joint.getForce()).add(joint.getDriveForce());
    const torque = new Vector3().copy(joint.getTorque()).add(joint.getDriveTorque());
    const angles = [joint.getTwist(), joint.getSwingY(), joint.getSwingZ()].map((angle) => angle / deg(1));
    [...angles, force.length(), torque.length()].forEach((value, i) => histories[i][1](value));
  };
  const series = (from: number, to: number): (readonly number[])[] => histories.slice(from, to).map(([read]) => read());
  const latest = (i: number): number => Math.round(histories[i][0]().at(-1) ?? 0);

  const gauges = (
    <div class="overlay gauges">
      <div>
        <Readout label="Angles">
          <i>{latest(0)}°</i> <i>{latest(1)}°</i> <i>{latest(2)}°</i>
        </Readout>
        <Plot label="Twist, swing y and swing z" series={series(0, 3)} least={30} />
      </div>
      <div>
        <Readout label="Load">
          <i>{latest(3)} N</i> <i>{latest(4)} N·m</i>
        </Readout>
        <Plot label="Force and torque" series={series(3, 5)} least={40} />
      </div>
    </div>
  );
  return [gauges, sample];
}

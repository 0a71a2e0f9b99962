import { Index, createMemo, createSignal } from "solid-js";
import type { Accessor, JSX } from "solid-js";
import "./controls.css";

const SAMPLES: number = 180;

/** The latest samples of a quantity, oldest first, and the way to add one. */
export function createHistory(): [samples: Accessor<readonly number[]>, add: (sample: number) => void] {
  const [samples, setSamples] = createSignal<readonly number[]>([]);
  return [samples, (sample) => setSamples((before) => [...before.slice(1 - SAMPLES), sample])];
}

/** Lines that scroll to the left. The scale takes in zero and every sample, and spans at least `least`. */
export function Plot(props: { label: string; series: readonly (readonly number[])[]; least: number }): JSX.Element {
  const scale = createMemo(() => {
    const all = props.series.flat();
    const [low, high] = [Math.min(0, ...all), Math.max(0, ...all)];
    return { low, span: Math.max(high - low, props.least) };
  });
  const height = (value: number): string => (95 - (90 * (value - scale().low)) / scale().span).toFixed(1);
  const points = (samples: readonly number[]): string =>
    samples.map((value, i) => `${SAMPLES - samples.length + i},${height(value)}`).join(" ");

  return (
    <svg class="plot" role="img" aria-label={props.label} viewBox={`0 0 ${SAMPLES} 100`} preserveAspectRatio="none">
      <path d={`M0 ${height(0)}H${SAMPLES}`} />
      <Index each={props.series}>{(samples) => <polyline points={points(samples())} />}</Index>
    </svg>
  );
}

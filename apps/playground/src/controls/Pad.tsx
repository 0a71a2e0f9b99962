import { For, createEffect, createSignal, onCleanup } from "solid-js";
import type { JSX } from "solid-js";
import "./controls.css";

/** What is held down. `x` is 1 to the right and `y` is 1 forwards. */
export interface PadState {
  x: number;
  y: number;
  action: boolean;
}

export const IDLE: PadState = { x: 0, y: 0, action: false };

const BUTTONS = [
  { name: "Forward", face: "↑", codes: ["ArrowUp", "KeyW"] },
  { name: "Left", face: "←", codes: ["ArrowLeft", "KeyA"] },
  { name: "Back", face: "↓", codes: ["ArrowDown", "KeyS"] },
  { name: "Right", face: "→", codes: ["ArrowRight", "KeyD"] },
  { name: "Action", face: undefined, codes: ["Space"] },
] as const;

type Name = (typeof BUTTONS)[number]["name"];

/** Whether the focused control has its own use for this key. */
function isTaken({ target, code }: KeyboardEvent): boolean {
  const owners = code === "Space" ? "input, pre, button" : "input[type=range], input[type=radio], pre";
  return target instanceof Element && target.matches(owners) && !code.startsWith("Key");
}

/** Arrow keys, WASD and the space bar, and the same as buttons for fingers. `action` names what the space bar does. */
export function Pad(props: { action: string; onChange: (state: PadState) => void }): JSX.Element {
  const [held, setHeld] = createSignal<readonly Name[]>([]);
  const hold = (name: Name, down: boolean): void =>
    void setHeld((names) => [...names.filter((other) => other !== name), ...(down ? [name] : [])]);
  const level = (name: Name): number => Number(held().includes(name));
  createEffect(() =>
    props.onChange({
      x: level("Right") - level("Left"),
      y: level("Forward") - level("Back"),
      action: level("Action") > 0,
    }),
  );

  const onKey = (event: KeyboardEvent): void => {
    const button = BUTTONS.find(({ codes }) => codes.some((code) => code === event.code));
    if (!button) return;
    if (event.type === "keyup") return hold(button.name, false);
    if (isTaken(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    hold(button.name, true);
  };
  const listeners = new AbortController();
  addEventListener("keydown", onKey, listeners);
  addEventListener("keyup", onKey, listeners);
  addEventListener("blur", () => setHeld([]), listeners);
  onCleanup(() => listeners.abort());

  return (
    <div class="overlay pad" onContextMenu={(event) => event.preventDefault()}>
      <For each={BUTTONS}>
        {({ name, face }) => (
          <button
            tabindex="-1"
            style={{ "grid-area": name }}
            aria-label={face ? name : props.action}
            aria-pressed={level(name) > 0}
            onMouseDown={(event) => event.preventDefault()}
            onPointerDown={() => hold(name, true)}
            onPointerUp={() => hold(name, false)}
            onPointerLeave={() => hold(name, false)}
          >
            {face ?? props.action}
          </button>
        )}
      </For>
    </div>
  );
}

import type { D6Settings } from "@sinew/core";
import { deg } from "@sinew/solid";

const IN_RADIANS: RegExp =
  /^(twistLimit|swingLimit|targetAngles|targetAngularVelocity)(?!.*(stiffness|damping|restitution))/;

/** The characters that fit across the panel. */
const WIDTH: number = 32;

/** An object that is too wide for its line, key included, takes a line for each field. */
function print(value: unknown, path: string): string {
  if (Array.isArray(value)) return `[${value.map((item) => print(item, path)).join(", ")}]`;
  if (typeof value === "object") {
    const fields = Object.entries(value!).map(([key, field]) => `${key}: ${print(field, `${path}.${key}`)}`);
    const line = `{ ${fields.join(", ")} }`;
    const keys = path.split(".");
    const indent = "  ".repeat(keys.length);
    if (`${indent}${keys.at(-1)}={${line}}`.length <= WIDTH && !line.includes("\n")) return line;
    return `{\n${fields.map((field) => `${indent}  ${field},\n`).join("")}${indent}}`;
  }
  return typeof value === "number" && value !== 0 && IN_RADIANS.test(path)
    ? `deg(${Math.round(value / deg(1))})`
    : JSON.stringify(value);
}

/** The JSX of the lab's joint. */
export function printJoint(settings: D6Settings): string {
  const props = Object.entries(settings).map(([name, value]) => `  ${name}={${print(value, name)}}\n`);
  return `<D6Joint\n  bodyB="arm"\n  anchor={[0, 0, 0]}\n${props.join("")}/>`;
}

/** Plain data as exact text. A handle is named by its `userData`, so that two worlds' events can be compared. */
export function describeValue(value: unknown): string {
  if (typeof value === "function") return "function";
  if (typeof value !== "object" || value === null) return String(value);
  if ("alive" in value && "userData" in value) {
    return value.userData === undefined && "body" in value ? describeValue(value.body) : `<${String(value.userData)}>`;
  }
  if (value instanceof Error) return value.message;
  return `{${Object.values(value).map(describeValue).join(" ")}}`;
}

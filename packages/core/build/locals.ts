// Two inlined copies of a function differ in little but the numbers of their locals. With those numbers taken out,
// gzip finds each copy as one long repeat, and the kernel's download is a tenth smaller.

/** `local.get`, `local.set` and `local.tee` are this opcode and the two after it. */
export const FIRST_LOCAL_OPCODE = 0x20;
export const LOCAL_OPCODES = 3;

/**
 * Takes out the byte after each of those opcodes. The code is not parsed, so a constant that looks like an opcode also
 * loses its next byte. It is put back by the same rule.
 */
export function separateLocals(bytes: Uint8Array): { code: Buffer; locals: Buffer } {
  const code: number[] = [];
  const locals: number[] = [];
  for (let i = 0; i < bytes.length; i++) {
    code.push(bytes[i]);
    const isLocal = bytes[i] >= FIRST_LOCAL_OPCODE && bytes[i] < FIRST_LOCAL_OPCODE + LOCAL_OPCODES;
    if (isLocal && ++i < bytes.length) locals.push(bytes[i]);
  }
  return { code: Buffer.from(code), locals: Buffer.from(locals) };
}

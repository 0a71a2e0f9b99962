// Two inlined copies of a function differ in little but the numbers of their locals and the offsets of their loads and
// stores. With those taken out, gzip finds each copy as one long repeat, and the kernel's download is a sixth smaller.

/** The first opcode of a range, and how many it holds. */
export type Opcodes = readonly [first: number, count: number];

/** `local.get`, `local.set` and `local.tee`. */
export const LOCAL_ACCESSES: Opcodes = [0x20, 3];

/** Loads and stores. Each is followed by its alignment, and then by its offset. */
export const SCALAR_ACCESSES: Opcodes = [0x28, 17];
export const VECTOR_ACCESSES: Opcodes = [0, 12];

export const VECTOR_PREFIX = 0xfd;
export const WORD_ALIGNMENT = 2;

/**
 * Takes out each local and offset: one byte, or two if the first is 128 or more. The code is not parsed, so a constant
 * that looks like such an instruction also loses what follows it. That is put back by the same rule.
 */
export function separateOperands(bytes: Uint8Array): { code: Buffer; offsets: Buffer; locals: Buffer } {
  const code: number[] = [];
  const offsets: number[] = [];
  const locals: number[] = [];
  for (let i = 0; i < bytes.length;) {
    code.push(bytes[i++]);
    const operands = isAmong(LOCAL_ACCESSES, code.at(-1)) ? locals : lacksOffset(code) ? offsets : undefined;
    operands?.push(...bytes.subarray(i, (i += bytes[i] < 128 ? 1 : 2)));
  }
  return { code: Buffer.from(code), offsets: Buffer.from(offsets), locals: Buffer.from(locals) };
}

function lacksOffset(code: readonly number[]): boolean {
  if (isAmong(VECTOR_ACCESSES, code.at(-2))) return code.at(-3) === VECTOR_PREFIX;
  return isAmong(SCALAR_ACCESSES, code.at(-2)) && code.at(-1) === WORD_ALIGNMENT;
}

function isAmong([first, count]: Opcodes, byte: number | undefined): boolean {
  return byte !== undefined && byte >= first && byte < first + count;
}

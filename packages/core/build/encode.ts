// Bytes as text that compresses as well as they do. Base64 spreads each byte over two characters, in three different
// ways, which hides repeats from gzip and costs a third more. Here each byte has a symbol of its own, and so do
// the commonest runs of bytes, which shortens the text to be parsed and lets gzip's window reach farther back.
import binaryen from "assemblyscript/binaryen";
import {
  LOCAL_ACCESSES,
  SCALAR_ACCESSES,
  VECTOR_ACCESSES,
  VECTOR_PREFIX,
  WORD_ALIGNMENT,
  separateOperands,
} from "./operands.js";
import type { Opcodes } from "./operands.js";

const FIRST_DIGIT = 40;
const DIGIT_RANGE = 87;

/** Printable ASCII that needs no escape in any kind of string, and cannot end a script element. */
const DIGITS: readonly string[] = Array.from({ length: DIGIT_RANGE }, (_, i) =>
  String.fromCharCode(FIRST_DIGIT + i),
).filter((digit) => !"<\\`".includes(digit));

/** A symbol is a digit, alone or after a prefix. Those are every second character from 33, and come before all digits. */
const PREFIXES: readonly string[] = ["", "!", "#", "%"];
const SYMBOLS: readonly string[] = PREFIXES.flatMap((prefix) => DIGITS.map((digit) => prefix + digit));

export interface Encoded {
  text: string;
  decoder: number[];
}

/** The code's runs take every symbol that the bytes leave. More runs of operands make the gzipped kernel no smaller. */
const CODE_RUNS = SYMBOLS.length - 256;
const OPERAND_RUNS = 16;

/** The decoder stores two vectors for each symbol, which is room for a shuffle and the instructions around it. */
const LONGEST_RUN = 32;

/** The decoder's table has an entry for each prefix and each character in the digits' range. */
const ENTRIES = PREFIXES.length * DIGIT_RANGE;

interface Stream {
  text: string;
  /** For each entry, the number of bytes that its symbol stands for, and then those bytes. */
  table: number[];
  byteLength: number;
}

export function encode(bytes: Uint8Array): Encoded {
  const { code, offsets, locals } = separateOperands(bytes);
  const streams = [spell(code, CODE_RUNS), spell(offsets, OPERAND_RUNS), spell(locals, OPERAND_RUNS)];
  return { text: streams.map(({ text }) => text).join(""), decoder: [...makeDecoder(streams)] };
}

/** The commonest bytes and runs get one character, and the rest two. */
function spell(bytes: Uint8Array, runs: number): Stream {
  const { tokens, meanings } = mergePairs(bytes, runs);
  const counts = new Uint32Array(meanings.length);
  for (const token of tokens) counts[token]++;
  const symbols: string[] = [];
  const entries = Array.from({ length: ENTRIES }, (): number[] => []);
  for (const [rank, token] of [...new Set(tokens)].sort((a, b) => counts[b] - counts[a]).entries()) {
    symbols[token] = SYMBOLS[rank];
    const digit = DIGITS[rank % DIGITS.length].charCodeAt(0) - FIRST_DIGIT;
    entries[Math.floor(rank / DIGITS.length) * DIGIT_RANGE + digit] = meanings[token];
  }
  return {
    text: Array.from(tokens, (token) => symbols[token]).join(""),
    table: entries.flatMap((entry) => [entry.length, ...entry]),
    byteLength: bytes.length,
  };
}

/** Gage's byte pair encoding: the commonest pair of tokens becomes a new token, again and again. */
function mergePairs(bytes: Uint8Array, runs: number): { tokens: Uint16Array; meanings: number[][] } {
  const meanings = Array.from({ length: 256 }, (_, byte) => [byte]);
  let tokens = Uint16Array.from(bytes);
  for (let run = 0; run < runs; run++) {
    const known = meanings.length;
    const counts = new Uint32Array(known * known);
    let [first, second, most] = [0, 0, 0];
    for (let i = 1; i < tokens.length; i++) {
      const count = ++counts[tokens[i - 1] * known + tokens[i]];
      if (count <= most || meanings[tokens[i - 1]].length + meanings[tokens[i]].length > LONGEST_RUN) continue;
      [first, second, most] = [tokens[i - 1], tokens[i], count];
    }
    if (most === 0) break;
    let length = 0;
    for (let i = 0; i < tokens.length; i++) {
      const isPair = tokens[i] === first && tokens[i + 1] === second;
      tokens[length++] = isPair ? known : tokens[i];
      if (isPair) i++;
    }
    tokens = tokens.subarray(0, length);
    meanings.push([...meanings[first], ...meanings[second]]);
  }
  return { tokens, meanings };
}

/**
 * A module that turns the text at the start of its memory into bytes, which follow it, and returns where they end. The
 * same loops in JavaScript would end before they were optimized, and take several times as long.
 */
function makeDecoder(streams: readonly Stream[]): Uint8Array {
  const texts = boundsOf(
    0,
    streams.map(({ text }) => text.length),
  );
  const [codeLength, ...operandLengths] = streams.map(({ byteLength }) => byteLength);
  const start = texts[streams.length];
  // The result is written over the code, which starts just far enough ahead never to be overtaken.
  const codeStart = start + operandLengths[0] + operandLengths[1] + LONGEST_RUN;
  const end = codeStart - LONGEST_RUN + codeLength;
  const expanded = boundsOf(codeStart, [codeLength, ...operandLengths]);
  const tables = boundsOf(
    expanded[streams.length] + LONGEST_RUN,
    streams.map(({ table }) => table.length),
  );
  const index = tables[streams.length];
  const data = Buffer.from(streams.flatMap(({ table }) => table));

  const expand = (i: number): string => `
    (call $indexTable (i32.const ${tables[i]}))
    (call $expand (i32.const ${texts[i]}) (i32.const ${texts[i + 1]}) (i32.const ${expanded[i]}))`;
  // Each tests the byte that lies `back` before each of the next 16. A signed comparison is the one that x64 has.
  const load = (back: number): string => `(v128.load (i32.sub (local.get $from) (i32.const ${back})))`;
  const splat = (byte: number): string => `(i8x16.splat (i32.const ${byte}))`;
  const equal = (byte: number, back: number): string => `(i8x16.eq ${load(back)} ${splat(byte)})`;
  const among = ([first, count]: Opcodes, back: number): string =>
    `(i8x16.lt_s (i8x16.add ${load(back)} ${splat(128 - first)}) ${splat(count - 128)})`;
  const moveOperand = (from: string): string => `
    (i32.store16 (local.get $to) (i32.load16_u (local.get ${from})))
    (local.set $length (i32.add (i32.shr_u (i32.load8_u (local.get ${from})) (i32.const 7)) (i32.const 1)))
    (local.set ${from} (i32.add (local.get ${from}) (local.get $length)))
    (local.set $to (i32.add (local.get $to) (local.get $length)))`;

  const module = binaryen.parseText(`(module
    (memory (export "memory") ${Math.ceil((index + 4 * ENTRIES) / 65536)})
    (data (i32.const ${tables[0]}) "${data.toString("hex").replaceAll(/../g, "\\$&")}")

    ;; Lists where each entry of a table starts.
    (func $indexTable (param $entry i32) (local $place i32)
      (loop $next
        (i32.store offset=${index} (local.get $place) (local.get $entry))
        (local.set $entry (i32.add (i32.add (local.get $entry) (i32.load8_u (local.get $entry))) (i32.const 1)))
        (local.set $place (i32.add (local.get $place) (i32.const 4)))
        (br_if $next (i32.lt_u (local.get $place) (i32.const ${4 * ENTRIES})))))

    ;; Turns a stream's symbols into its bytes.
    (func $expand (param $from i32) (param $end i32) (param $to i32) (local $code i32) (local $entry i32)
      (loop $next
        (if (i32.ge_u (local.get $from) (local.get $end)) (then (return)))
        (local.set $code (i32.load8_u (local.get $from)))
        (if (i32.lt_u (local.get $code) (i32.const ${FIRST_DIGIT})) (then
          (local.set $from (i32.add (local.get $from) (i32.const 1)))
          (local.set $code (i32.add
            (i32.mul (i32.shr_u (i32.sub (local.get $code) (i32.const 31)) (i32.const 1)) (i32.const ${DIGIT_RANGE}))
            (i32.load8_u (local.get $from))))))
        (local.set $entry (i32.load offset=${index - 4 * FIRST_DIGIT} (i32.shl (local.get $code) (i32.const 2))))
        (v128.store (local.get $to) (v128.load offset=1 (local.get $entry)))
        (v128.store offset=16 (local.get $to) (v128.load offset=17 (local.get $entry)))
        (local.set $from (i32.add (local.get $from) (i32.const 1)))
        (local.set $to (i32.add (local.get $to) (i32.load8_u (local.get $entry))))
        (br $next)))

    ;; Finds the instructions that lack an operand in each block of 16 bytes, and copies the code between them.
    (func $restoreOperands (param $from i32) (param $offset i32) (param $local i32) (param $to i32)
      (local $block i32) (local $locals i32) (local $found i32) (local $last i32) (local $length i32)
      (loop $nextBlock
        (local.set $block (local.get $from))
        (local.set $locals (i8x16.bitmask ${among(LOCAL_ACCESSES, 0)}))
        (local.set $found (i32.or (local.get $locals) (i8x16.bitmask (v128.or
          (v128.and ${equal(VECTOR_PREFIX, 2)} ${among(VECTOR_ACCESSES, 1)})
          (v128.and ${among(SCALAR_ACCESSES, 1)} ${equal(WORD_ALIGNMENT, 0)})))))
        (loop $nextOperand
          (local.set $last (i32.ctz (i32.or (local.get $found) (i32.const 0x8000))))
          (local.set $length (i32.sub (i32.add (local.get $block) (i32.add (local.get $last) (i32.const 1))) (local.get $from)))
          (v128.store (local.get $to) (v128.load (local.get $from)))
          (local.set $from (i32.add (local.get $from) (local.get $length)))
          (local.set $to (i32.add (local.get $to) (local.get $length)))
          (if (local.get $found) (then
            (if (i32.and (i32.shr_u (local.get $locals) (local.get $last)) (i32.const 1))
              (then ${moveOperand("$local")})
              (else ${moveOperand("$offset")}))
            (local.set $found (i32.and (local.get $found) (i32.sub (local.get $found) (i32.const 1))))
            (br $nextOperand))))
        (br_if $nextBlock (i32.lt_u (local.get $to) (i32.const ${end})))))

    (func (export "translate") (result i32)
      ${streams.map((_, i) => expand(i)).join("")}
      (call $restoreOperands
        (i32.const ${codeStart}) (i32.const ${expanded[1]}) (i32.const ${expanded[2]}) (i32.const ${start}))
      (i32.const ${end})))`);
  const wasm = module.emitBinary();
  module.dispose();
  return wasm;
}

/** Where blocks of these lengths start if each follows the last, and then where they end. */
function boundsOf(start: number, lengths: readonly number[]): number[] {
  const bounds = [start];
  for (const [i, length] of lengths.entries()) bounds.push(bounds[i] + length);
  return bounds;
}

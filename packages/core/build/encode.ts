// Bytes as text that compresses as well as they do. Base64 spreads each byte over two characters, in three different
// ways, which hides repeats from gzip and costs a third more. Here each byte has a symbol of its own, and so do
// the commonest runs of bytes, which shortens the text to be parsed and lets gzip's window reach farther back.
import binaryen from "assemblyscript/binaryen";
import { FIRST_LOCAL_OPCODE, LOCAL_OPCODES, separateLocals } from "./locals.js";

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

/** More runs than this make the gzipped kernel no smaller. */
const RUNS = 48;

/** An entry of the decoder's table holds a symbol's bytes, and their number in its last byte. */
const ENTRY_BYTES = 8;

/** The decoder stores a whole entry or vector at a time, so the last store may run past the end by less than this. */
const OVERRUN_BYTES = 32;

/** The commonest bytes and runs get one character, and the rest two. */
export function encode(bytes: Uint8Array): Encoded {
  const { code, locals } = separateLocals(bytes);
  const { tokens, meanings } = mergePairs(Buffer.concat([code, locals]));
  const counts = new Uint32Array(meanings.length);
  for (const token of tokens) counts[token]++;
  const symbols: string[] = [];
  const table = new Uint8Array(PREFIXES.length * DIGIT_RANGE * ENTRY_BYTES);
  for (const [rank, token] of [...counts.keys()].sort((a, b) => counts[b] - counts[a]).entries()) {
    symbols[token] = SYMBOLS[rank];
    const digit = DIGITS[rank % DIGITS.length].charCodeAt(0) - FIRST_DIGIT;
    const entry = (Math.floor(rank / DIGITS.length) * DIGIT_RANGE + digit) * ENTRY_BYTES;
    table.set(meanings[token], entry);
    table[entry + ENTRY_BYTES - 1] = meanings[token].length;
  }
  const text = Array.from(tokens, (token) => symbols[token]).join("");
  return { text, decoder: [...makeDecoder(table, text.length, code.length, bytes.length)] };
}

/** Gage's byte pair encoding: the commonest pair of tokens becomes a new token, again and again. */
function mergePairs(bytes: Uint8Array): { tokens: Uint16Array; meanings: number[][] } {
  const meanings = Array.from({ length: 256 }, (_, byte) => [byte]);
  let tokens = Uint16Array.from(bytes);
  for (let run = 0; run < RUNS; run++) {
    const known = meanings.length;
    const counts = new Uint32Array(known * known);
    let [first, second, most] = [0, 0, 0];
    for (let i = 1; i < tokens.length; i++) {
      const count = ++counts[tokens[i - 1] * known + tokens[i]];
      if (count <= most || meanings[tokens[i - 1]].length + meanings[tokens[i]].length >= ENTRY_BYTES) continue;
      [first, second, most] = [tokens[i - 1], tokens[i], count];
    }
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
function makeDecoder(table: Uint8Array, textLength: number, codeLength: number, byteLength: number): Uint8Array {
  const end = textLength + byteLength;
  // The result is written over the code, which starts just far enough ahead never to be overtaken.
  const codeStart = end - codeLength + OVERRUN_BYTES;
  const tableStart = codeStart + byteLength + OVERRUN_BYTES;
  const module = binaryen.parseText(`(module
    (memory (export "memory") ${Math.ceil((tableStart + table.length) / 65536)})
    (data (i32.const ${tableStart}) "${Buffer.from(table).toString("hex").replaceAll(/../g, "\\$&")}")

    ;; Turns the symbols into the code, followed by its locals.
    (func $expand (param $from i32) (param $to i32) (local $code i32)
      (loop $next
        (if (i32.ge_u (local.get $from) (i32.const ${textLength})) (then (return)))
        (local.set $code (i32.load8_u (local.get $from)))
        (if (i32.lt_u (local.get $code) (i32.const ${FIRST_DIGIT})) (then
          (local.set $from (i32.add (local.get $from) (i32.const 1)))
          (local.set $code (i32.add
            (i32.mul (i32.shr_u (i32.sub (local.get $code) (i32.const 31)) (i32.const 1)) (i32.const ${DIGIT_RANGE}))
            (i32.load8_u (local.get $from))))))
        (local.set $code (i32.mul (i32.sub (local.get $code) (i32.const ${FIRST_DIGIT})) (i32.const ${ENTRY_BYTES})))
        (i64.store (local.get $to) (i64.load offset=${tableStart} (local.get $code)))
        (local.set $from (i32.add (local.get $from) (i32.const 1)))
        (local.set $to (i32.add (local.get $to) (i32.load8_u offset=${tableStart + ENTRY_BYTES - 1} (local.get $code))))
        (br $next)))

    ;; Copies 16 bytes of code at a time, and keeps them up to the first opcode that lacks its local.
    (func $restoreLocals (param $from i32) (param $local i32) (param $to i32) (local $found i32) (local $kept i32)
      (loop $next
        (v128.store (local.get $to) (v128.load (local.get $from)))
        (local.set $found (i8x16.bitmask (i8x16.lt_u
          (i8x16.sub (v128.load (local.get $from)) (i8x16.splat (i32.const ${FIRST_LOCAL_OPCODE})))
          (i8x16.splat (i32.const ${LOCAL_OPCODES})))))
        (local.set $kept (i32.add (i32.ctz (i32.or (local.get $found) (i32.const 0x8000))) (i32.const 1)))
        (local.set $from (i32.add (local.get $from) (local.get $kept)))
        (local.set $to (i32.add (local.get $to) (local.get $kept)))
        (if (local.get $found) (then
          (i32.store8 (local.get $to) (i32.load8_u (local.get $local)))
          (local.set $local (i32.add (local.get $local) (i32.const 1)))
          (local.set $to (i32.add (local.get $to) (i32.const 1)))))
        (br_if $next (i32.lt_u (local.get $to) (i32.const ${end})))))

    (func (export "translate") (result i32)
      (call $expand (i32.const 0) (i32.const ${codeStart}))
      (call $restoreLocals (i32.const ${codeStart}) (i32.const ${codeStart + codeLength}) (i32.const ${textLength}))
      (i32.const ${end})))`);
  const wasm = module.emitBinary();
  module.dispose();
  return wasm;
}

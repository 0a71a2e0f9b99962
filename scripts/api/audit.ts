// The rules that every public name must meet.
import ts from "typescript";
import { descendants, docOf, nameOf, ownMembers } from "./surface.js";
import type { Entry, Surface } from "./surface.js";

/** Coordinates need no comments, and `Resolved…` only narrows the types of settings, which have theirs. */
const PLAIN_MEMBERS: RegExp = /^(Vec3|Quat|Resolved\w+)$/;
/** Absent, these are simply absent. */
const NO_DEFAULT: RegExp = /^(on[A-Z].*|ref|children|name|userData)$/;
/** Types that hold a quantity, and the ways that a comment gives its unit or says that it has none. */
const QUANTITY: RegExp = /^(Accessor<)?(Readonly<)?(number|Vec3|Vec3Like)>*$/;
const UNIT: RegExp =
  /(^|[^\w'])(m|s|ms|kg|N|rad)\b|metres|seconds|radians|degrees|newtons|pixel|bytes|bits|unit vector|any length|from [\d.]+( \(\w+\))? to|how (many|much)|coefficient|multiplies|ratio\b|index/i;

function problemsOfMember(member: ts.Declaration, owner: string): string[] {
  const doc = docOf(member);
  if (!doc) return ["has no doc comment"];
  if (!ts.isPropertySignature(member)) return [];

  const problems = [];
  const isOutput = member.modifiers?.some(({ kind }) => kind === ts.SyntaxKind.ReadonlyKeyword);
  if (member.questionToken && !isOutput && !NO_DEFAULT.test(nameOf(member)) && !/default|required/i.test(doc))
    problems.push("is optional, and its comment gives no default");
  // A unit that all the members share may be given once, on their type.
  const isQuantity = QUANTITY.test(member.type?.getText() ?? "") && !["id", "index"].includes(nameOf(member));
  if (isQuantity && !UNIT.test(doc) && !UNIT.test(owner))
    problems.push("is a quantity, and its comment gives no unit or range");
  return problems;
}

function problemsOf({ name, exported, declarations }: Entry): string[] {
  const problems = [];
  if (exported && !declarations.some(docOf)) problems.push(`${name} has no doc comment`);
  if (declarations.flatMap(descendants).some(({ kind }) => kind === ts.SyntaxKind.AnyKeyword))
    problems.push(`${name} uses any`);
  for (const member of PLAIN_MEMBERS.test(name) ? [] : declarations.flatMap(ownMembers)) {
    for (const problem of problemsOfMember(member, docOf(member.parent)))
      problems.push(`${name}.${nameOf(member)} ${problem}`);
  }
  return problems;
}

export function audit({ entries }: Surface): string[] {
  return entries.flatMap(problemsOf);
}

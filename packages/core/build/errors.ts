import { NodeKind } from "assemblyscript";
import type { ClassDeclaration, DeclarationStatement, Node, Range, VariableStatement } from "assemblyscript";

/** Names a place in the source as "file:line declaration". */
export function locate(range: Range): string {
  const { source, start } = range;
  const place = `${source.normalizedPath}:${source.lineAt(start)}`;
  const name = declarationAt(source.statements, start);
  return name ? `${place} ${name}` : place;
}

/** Stops the build at a place in the kernel's source. */
export function reject(range: Range, reason: string): never {
  throw new KernelError(`${locate(range)}: ${reason}`);
}

/** A fault in the kernel's source, as opposed to one in the build step. */
export class KernelError extends Error {}

function declarationAt(nodes: readonly Node[], position: number): string | undefined {
  const node = nodes.find(({ range }) => range.start <= position && position < range.end);
  if (node?.kind === NodeKind.Variable) {
    const { declarations } = node as VariableStatement;
    return declarationAt(declarations, position) ?? declarations[0].name.text;
  }
  const name = (node as DeclarationStatement | undefined)?.name?.text;
  if (node?.kind !== NodeKind.ClassDeclaration && node?.kind !== NodeKind.NamespaceDeclaration) return name;
  const member = declarationAt((node as ClassDeclaration).members, position);
  return member ? `${name}.${member}` : name;
}

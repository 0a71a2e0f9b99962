// Reads what a package shows its users: its exports, and the unexported types that those are written in terms of.
import ts from "typescript";
import { declarationsOf } from "../packages/declarations.js";

/** A top-level name. One that is both a component and a type has two declarations. */
export interface Entry {
  readonly name: string;
  readonly exported: boolean;
  readonly declarations: readonly ts.Declaration[];
}

export class Surface {
  readonly entries: Entry[] = [];
  /** The names that it passes on from another package. */
  readonly passedOn: string[] = [];
  readonly #folder: string;
  readonly #checker: ts.TypeChecker;

  /** Of the package in `packages/<name>`, once its declarations have been emitted. */
  constructor(name: string) {
    this.#folder = declarationsOf(name).replaceAll("\\", "/");
    const index = `${this.#folder}/index.d.ts`;
    const paths = { "@sinew/core": [`${declarationsOf("core")}/index.d.ts`] };
    const program = ts.createProgram([index], { strict: true, skipLibCheck: true, types: [], paths });
    this.#checker = program.getTypeChecker();
    const module = this.#checker.getSymbolAtLocation(program.getSourceFile(index)!)!;
    const exports = this.#checker.getExportsOfModule(module).map((symbol) => this.#unalias(symbol));
    this.passedOn = exports.filter((symbol) => !this.#owns(symbol)).map(({ name }) => name);

    const reached = new Set(exports.filter((symbol) => this.#owns(symbol)));
    for (const symbol of reached) {
      const declarations = symbol.declarations!;
      this.entries.push({ name: symbol.name, exported: exports.includes(symbol), declarations });
      for (const node of declarations.flatMap(descendants)) {
        const target = this.#target(node);
        if (target && this.#owns(target) && !(target.flags & ts.SymbolFlags.TypeParameter)) reached.add(target);
      }
    }
    this.entries.sort((a, b) => a.name.localeCompare(b.name, "en"));
  }

  /** The members of an interface, its inherited ones included, as they were declared. */
  membersOf(declaration: ts.InterfaceDeclaration): ts.Declaration[] {
    const properties = this.#checker.getTypeAtLocation(declaration).getProperties();
    return properties.flatMap(({ declarations }) => declarations?.[0] ?? []);
  }

  /** The source of `node` without its doc comment. Types go by their own names, whatever they were imported as. */
  print(node: ts.Node): string {
    const start = node.getStart();
    let text = node.getText();
    for (const reference of descendants(node).reverse()) {
      const target = this.#target(reference);
      if (!target || !ts.isTypeReferenceNode(reference)) continue;
      const { typeName } = reference;
      text = text.slice(0, typeName.getStart() - start) + target.name + text.slice(typeName.end - start);
    }
    return text.replace(/^(export )?(declare )?/, "");
  }

  #target(node: ts.Node): ts.Symbol | undefined {
    let name: ts.Node | undefined;
    if (ts.isTypeReferenceNode(node)) name = node.typeName;
    if (ts.isExpressionWithTypeArguments(node)) name = node.expression;
    const symbol = name && this.#checker.getSymbolAtLocation(name);
    return symbol && this.#unalias(symbol);
  }

  #unalias(symbol: ts.Symbol): ts.Symbol {
    const target = symbol.flags & ts.SymbolFlags.Alias ? this.#checker.getAliasedSymbol(symbol) : symbol;
    if (this.#checker.isUnknownSymbol(target)) throw new Error(`${symbol.name} cannot be resolved, so it would be any`);
    return target;
  }

  #owns({ declarations }: ts.Symbol): boolean {
    return declarations?.[0].getSourceFile().fileName.startsWith(this.#folder) ?? false;
  }
}

/** `node` and everything in it, in the order of the source. */
export function descendants(node: ts.Node): ts.Node[] {
  const all = [node];
  node.forEachChild((child) => void all.push(...descendants(child)));
  return all;
}

/** The doc comment, as Markdown. */
export function docOf(node: ts.Node): string {
  const comment = ts.getJSDocCommentsAndTags(node).findLast(ts.isJSDoc)?.comment;
  return ts.getTextOfJSDocComment(comment) ?? "";
}

export function nameOf(node: ts.Node): string {
  return ts.getNameOfDeclaration(node as ts.Declaration)?.getText() ?? "constructor";
}

/** What an interface or a class declares itself, leaving out what is private. */
export function ownMembers(declaration: ts.Declaration): ts.Declaration[] {
  if (!ts.isInterfaceDeclaration(declaration) && !ts.isClassDeclaration(declaration)) return [];
  const isPrivate = (member: ts.Declaration): boolean =>
    nameOf(member).startsWith("#") || (ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Private) !== 0;
  return [...declaration.members].filter((member) => !isPrivate(member));
}

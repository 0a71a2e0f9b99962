// A package's page of the manual, from its doc comments.
import ts from "typescript";
import { docOf, nameOf, ownMembers } from "./surface.js";
import type { Entry, Surface } from "./surface.js";

const link = (name: string, page: string = ""): string => `[\`${name}\`](${page}#${name.toLowerCase()})`;
const oneLine = (text: string): string => text.replace(/\s+/g, " ").replace(/;( }|$)/g, "$1");
const isValue = (node: ts.Node): boolean => !ts.isInterfaceDeclaration(node) && !ts.isTypeAliasDeclaration(node);

/** Lists what it declares and what its unexported bases do, and links to its exported bases. */
function describeMembers(surface: Surface, declaration: ts.InterfaceDeclaration | ts.ClassDeclaration): string[] {
  const listed = ownMembers(declaration);
  const bases = new Set<string>();
  for (const member of ts.isInterfaceDeclaration(declaration) ? surface.membersOf(declaration) : []) {
    const owner = nameOf(member.parent);
    if (owner === nameOf(declaration)) continue;
    const entry = surface.entries.find(({ declarations }) => declarations.includes(member.parent as ts.Declaration));
    if (entry && !entry.exported) listed.push(member);
    else bases.add(link(owner, entry ? "" : "core.md"));
  }
  const items = listed.map((member) => `- \`${oneLine(surface.print(member))}\`<br>${oneLine(docOf(member))}`);
  return [
    ...(declaration.heritageClauses ?? []).map((clause) => `\`${oneLine(clause.getText())}\``),
    bases.size > 0 ? `See also ${[...bases].join(", ")}.` : "",
    items.join("\n").replace(/<br>$/gm, ""),
  ];
}

function describe(surface: Surface, { name, declarations }: Entry): string[] {
  const valueFirst = declarations.toSorted((a, b) => Number(isValue(b)) - Number(isValue(a)));
  const blocks = valueFirst.flatMap((declaration) => {
    if (ts.isInterfaceDeclaration(declaration) || ts.isClassDeclaration(declaration))
      return [docOf(declaration), ...describeMembers(surface, declaration)];
    const keyword = ts.isVariableDeclaration(declaration) ? "const " : "";
    return [docOf(declaration), `\`\`\`ts\n${keyword}${surface.print(declaration)}\n\`\`\``];
  });
  return [`### ${name}`, ...blocks.filter(Boolean)];
}

export function renderReference(name: string, surface: Surface): string {
  const { entries, passedOn } = surface;
  const values = entries.filter(({ exported, declarations }) => exported && declarations.some(isValue));
  const types = entries.filter((entry) => entry.exported && !values.includes(entry));
  const section = (title: string, group: Entry[], ...introduction: string[]): string[] => [
    `## ${title}`,
    ...introduction,
    group.map((entry) => link(entry.name)).join(" · "),
    ...group.flatMap((entry) => describe(surface, entry)),
  ];
  const blocks = [
    `# @sinew/${name}`,
    "Generated from the doc comments by `npm run api`.",
    passedOn.length > 0 && `It also exports the core's ${passedOn.map((each) => link(each, "core.md")).join(", ")}.`,
    ...section("Values", values),
    ...section("Types", types),
    ...section(
      "Supporting types",
      entries.filter(({ exported }) => !exported),
      "These appear in the signatures above. They cannot be imported, and their names may change.",
    ),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

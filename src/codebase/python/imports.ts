import type { ImportForm } from "../../model/code-index.js";
import type { WrittenImport } from "../outline/outline.js";
import { dottedName } from "../outline/walk.js";
import type { SyntaxNode } from "../tree-sitter.js";
import { type Around, links, listedNames, literalOf, type PythonWalk, type Visit } from "./nodes.js";

/** The statements and calls that import, and the conditions that they may stand under. */

export const visitImport: Visit = (walk, node, context) => {
  const { scope, place, owner, optional } = context;
  const module = node.child("module_name")?.text.replace(/[\s\\]/g, "");
  for (const item of node.children.filter(({ field, type }) => field === "name" || type === "wildcard_import")) {
    const name = (item.child("name") ?? item).text.replace(/[\s\\]/g, "");
    const local = item.child("alias")?.text ?? name;
    const from = module ?? name;
    // Of `import a.b`, only `a` comes into scope.
    const isLocal = place !== "module" || undefined;
    const written = { from, takes: module && name, binds: local, isLocal, forms: formsOf(from, context) };
    const imported = walk.outline.imports.push({ ...written, ...item.position, optional, owner }) - 1;
    if (isLocal) scope.bind(local.replace(/\..*/, ""), { imported });
  }
};

function formsOf(from: string, { typeChecking }: Around): ImportForm[] {
  return [...(from.startsWith(".") ? (["relative"] as const) : []), ...(typeChecking ? (["type"] as const) : [])];
}

export const visitCall: Visit = (walk, node, context) => {
  const callee = dottedName(node.children[0], links)?.join(".") ?? "";
  if (callee === "globals") walk.outline.makesNames = true;
  else if (/^__all__\.(?:extend|append)$/.test(callee))
    context.file.exports.push(listedNames(node.child("arguments")?.children[1]));
  else if (/(?:import_module|__import__)$/.test(callee) || walk.outline.imports.some(isLoaderCalled(callee)))
    noteDynamicImport(walk, node, callee, context);
  walk.visitChildren(node, context.inAnnotation ? { ...context, inAnnotation: false } : context);
};

function isLoaderCalled(callee: string): (written: WrittenImport) => boolean {
  return ({ from, takes, binds }) => takes === "import_module" && from === "importlib" && binds === callee;
}

function noteDynamicImport(walk: PythonWalk, call: SyntaxNode, callee: string, context: Around): void {
  const { imports } = walk.outline;
  const [first = ""] = callee.split(".");
  const origins = context.scope.find(first, call.start)?.map(({ imported = -1 }) => imports[imported]);
  const isImportlib = (origins ?? imports.filter(({ binds }) => binds?.split(".")[0] === first)).some((written) =>
    /^importlib\b/.test(written?.from ?? ""),
  );
  if (!isImportlib && (callee !== "__import__" || origins)) return;
  const [name, anchor] = (call.child("arguments")?.children ?? [])
    .filter(({ type }) => !["(", ",", ")"].includes(type))
    .map((argument) => (argument.type === "keyword_argument" ? argument.child("value") : argument));
  const from = anchored(literalOf(name), anchor);
  const { optional, owner } = context;
  if (from === undefined) walk.noteComputedImport(name ?? call);
  else
    imports.push({ from, forms: [...formsOf(from, context), "dynamic"], optional, owner, ...(name ?? call).position });
}

/** A relative name counts from the package that is given beside it. */
function anchored(name: string | undefined, anchor: SyntaxNode | undefined): string | undefined {
  if (!name?.startsWith(".") || anchor?.text === "__package__") return name || undefined;
  const parts = literalOf(anchor)?.split(".");
  const rest = name.replace(/^\.+/, "");
  return parts && [...parts.slice(0, parts.length + 1 - (name.length - rest.length)), rest].filter(Boolean).join(".");
}

export const visitCondition: Visit = (walk, node, context) => {
  const condition = node.child("condition")?.text ?? "";
  const guards = /^(?:\w+\.)?TYPE_CHECKING(?:$|\s+and\b(?![\s\S]*\bor\b))/.test(condition);
  const excludes = /^not\s+(?:\w+\.)?TYPE_CHECKING$/.test(condition);
  for (const child of node.children) {
    const isForTypes = child.field === "consequence" ? guards : child.field === "alternative" && excludes;
    walk.visit(child, isForTypes ? { ...context, typeChecking: true } : context);
  }
};

export const visitTry: Visit = (walk, node, context) => {
  const optional = node.children.some(
    (clause) =>
      clause.type === "except_clause" && /\b(?:Import|ModuleNotFound)Error\b/.test(clause.child("value")?.text ?? ""),
  );
  for (const child of node.children) {
    walk.visit(child, optional && child.field === "body" ? { ...context, optional } : context);
  }
};

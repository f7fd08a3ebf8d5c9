import type { CodeSymbol } from "../../../model/code-index.js";
import { type TS, ts } from "../compiler.js";
import { holdsValues } from "./declaration-visitors.js";
import { boundNames, hasModifier, isGlobalBlock, nameText, unwrapped } from "./nodes.js";

/** One declaration of a top-level symbol. A symbol may have several. */
export interface Declaration {
  readonly name: string;
  readonly kind: CodeSymbol["kind"];
  /** All of its code. */
  readonly node: TS.Node;
  /** Its name, where it has one. */
  readonly at: TS.Node;
  readonly members: readonly Member[];
  /** The names of what it extends or implements. */
  readonly supertypes: readonly TS.Node[];
  readonly erased: boolean;
  readonly exportedAs?: string;
  readonly isGlobal: boolean;
}

export interface Member {
  readonly name: string;
  readonly node: TS.Node;
  readonly at: TS.Node;
}

/** What a statement declares. `anonymous` names a default export that has no name. */
export function declarationsIn(statement: TS.Statement, anonymous: string): Declaration[] {
  if (isGlobalBlock(statement)) {
    const inner = statementsOf(statement).flatMap((each) => declarationsIn(each, anonymous));
    return inner.map((declaration) => ({ ...declaration, exportedAs: undefined, isGlobal: true }));
  }
  const isExported = hasModifier(statement, ts.SyntaxKind.ExportKeyword);
  if (ts.isVariableStatement(statement)) {
    return statement.declarationList.declarations.flatMap((node) =>
      boundNames(node.name).map((at): Declaration => {
        const shape = at === node.name ? shapeOfValue(node.initializer, node.type) : shapeOfValue();
        // Only a variable that is named like a class is likely to be extended.
        const bases = at === node.name && /^\p{Lu}/u.test(at.text) ? basesIn(node.initializer) : [];
        return declared(
          {
            ...shape,
            kind: shape.kind === "function" ? "variable" : shape.kind,
            supertypes: shape.supertypes.concat(bases),
          },
          at.text,
          node,
          at,
          isExported ? at.text : undefined,
        );
      }),
    );
  }
  const shape = shapeOfStatement(statement);
  if (!shape) return [];
  const at = (statement as TS.DeclarationStatement).name;
  const name = at?.text ?? anonymous;
  const exportedAs = hasModifier(statement, ts.SyntaxKind.DefaultKeyword) ? "default" : name;
  return [declared(shape, name, statement, at ?? statement, isExported ? exportedAs : undefined)];
}

export function declared(shape: Shape, name: string, node: TS.Node, at: TS.Node, exportedAs?: string): Declaration {
  const { kind, members, supertypes, erased } = shape;
  return { name, kind, node, at, members, supertypes, erased, exportedAs, isGlobal: false };
}

type Shape = Pick<Declaration, "kind" | "members" | "supertypes" | "erased">;

function shape(kind: Shape["kind"], members: readonly Member[] = [], supertypes: readonly TS.Node[] = []): Shape {
  return { kind, members, supertypes, erased: kind === "interface" || kind === "type" };
}

function shapeOfStatement(node: TS.Statement): Shape | undefined {
  if (ts.isFunctionDeclaration(node)) return shape("function", [], mixedInBy(node));
  if (ts.isClassDeclaration(node)) return shapeOfClass(node);
  if (ts.isInterfaceDeclaration(node)) return shape("interface", membersAmong(node.members), heritageOf(node));
  if (ts.isEnumDeclaration(node)) return shape("enum", membersAmong(node.members));
  if (ts.isTypeAliasDeclaration(node)) {
    const parts = partsOfType(node.type);
    const members = parts.flatMap((part) => (ts.isTypeLiteralNode(part) ? membersAmong(part.members) : []));
    return shape("type", members, parts.flatMap(namedType));
  }
  if (!ts.isModuleDeclaration(node) || !ts.isIdentifier(node.name)) return undefined;
  const inner: TS.NamedDeclaration[] = [];
  for (const each of statementsOf(node)) {
    if (ts.isVariableStatement(each)) for (const variable of each.declarationList.declarations) inner.push(variable);
    else inner.push(each as TS.DeclarationStatement);
  }
  return { kind: "namespace", members: membersAmong(inner), supertypes: [], erased: !holdsValues(node) };
}

/** Of a variable or an exported expression. Its stated type is what it implements. */
export function shapeOfValue(value?: TS.Node, type?: TS.TypeNode): Shape {
  const stated = type ? [type] : [];
  const inner = value && unwrapped(value, (cast) => stated.push(cast));
  if (inner && ts.isClassExpression(inner)) return shapeOfClass(inner);
  const types = stated.flatMap(partsOfType).flatMap(namedType);
  if (inner && (ts.isArrowFunction(inner) || ts.isFunctionExpression(inner))) {
    return shape("function", [], [...types, ...mixedInBy(inner)]);
  }
  const members = inner && ts.isObjectLiteralExpression(inner) ? membersAmong(inner.properties) : [];
  return shape(inner && ts.isFunctionLike(inner) ? "function" : "variable", members, types);
}

function shapeOfClass(node: TS.ClassLikeDeclaration): Shape {
  const members = node.members.flatMap((member): Member[] => {
    if (!ts.isConstructorDeclaration(member)) return membersAmong([member]);
    const properties = member.parameters.filter((parameter) => ts.isParameterPropertyDeclaration(parameter, member));
    return [{ name: "constructor", node: member, at: member }, ...membersAmong(properties)];
  });
  return shape("class", members, heritageOf(node));
}

function membersAmong(nodes: readonly TS.NamedDeclaration[]): Member[] {
  const members: Member[] = [];
  for (const node of nodes) {
    const name = nameText(node.name);
    if (name !== undefined && node.name) members.push({ name, node, at: node.name });
  }
  return members;
}

function heritageOf({ heritageClauses }: TS.ClassLikeDeclaration | TS.InterfaceDeclaration): TS.Node[] {
  return heritageClauses?.flatMap(({ types }) => types.flatMap(({ expression }) => basesIn(expression))) ?? [];
}

/** The names that a class gains by extending the value. `Mixin(Base)` gives `Base`, and whatever `Mixin` adds. */
function basesIn(value: TS.Node | undefined): TS.Node[] {
  const inner = value && unwrapped(value);
  if (!inner) return [];
  if (ts.isCallExpression(inner)) return [inner.expression, ...inner.arguments.flatMap(basesIn)];
  return ts.isIdentifier(inner) || ts.isPropertyAccessExpression(inner) ? [inner] : [];
}

/** What the class that a function returns extends and implements, apart from what the function is given. */
function mixedInBy({ body, parameters, typeParameters }: TS.FunctionLikeDeclaration): TS.Node[] {
  const statements = body && ts.isBlock(body) ? body.statements : [];
  const last = statements.at(-1);
  const result = last && ts.isReturnStatement(last) ? last.expression : body;
  const inner = result && unwrapped(result);
  if (!inner) return [];
  const made = ts.isIdentifier(inner)
    ? statements.find((each) => ts.isClassDeclaration(each) && each.name?.text === inner.text)
    : inner;
  if (!made || !ts.isClassLike(made)) return [];
  const given = new Set([...parameters, ...(typeParameters ?? [])].map(({ name }) => nameText(name)));
  return heritageOf(made).filter((base) => !ts.isIdentifier(base) || !given.has(base.text));
}

/** `A`, `B` and `C` of `A & (B & C)`. */
function partsOfType(type: TS.TypeNode): TS.TypeNode[] {
  if (ts.isParenthesizedTypeNode(type)) return partsOfType(type.type);
  return ts.isIntersectionTypeNode(type) ? type.types.flatMap(partsOfType) : [type];
}

function namedType(type: TS.TypeNode): TS.Node[] {
  if (ts.isImportTypeNode(type) && !type.isTypeOf) return [type];
  return ts.isTypeReferenceNode(type) && !ts.isConstTypeReference(type)
    ? [(type as TS.TypeReferenceNode).typeName]
    : [];
}

/** The body of `namespace A.B {}` is the one statement `namespace B {}`. */
function statementsOf({ body }: TS.ModuleDeclaration): readonly TS.Statement[] {
  if (body && ts.isModuleBlock(body)) return body.statements;
  return body && ts.isModuleDeclaration(body) ? [body] : [];
}

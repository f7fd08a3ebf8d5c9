import { type Expression, form, SpecProblem } from "../tla/syntax.js";

type Node<Kind extends Expression["kind"]> = Extract<Expression, { kind: Kind }>;

/** The operators on which the checker agrees with TLC. Whatever is neither here nor rewritten below is refused. */
const infix = new Set(String.raw`/\ \/ <=> = # < > <= >= + - * ^ .. \subseteq \cup \cap \ \o :> @@`.split(" "));
const prefix = new Set(["~", "SUBSET", "UNION", "DOMAIN"]);
const standard = new Set("TRUE FALSE BOOLEAN Cardinality Len Append Head Tail SubSeq Assert Permutations".split(" "));

const longestText = 4_000_000;

/** The checker has no escapes, so it holds a string's as they were written, with `\'` for the `\"` that would end it. */
function stringForChecker(text: string): string {
  return text.replace(/\\./g, (escaped) => (escaped === '\\"' ? "\\'" : escaped));
}

/** A string that no spec can write, and so equal to nothing but itself. */
export function modelValue(name: string): string {
  return `"\\=${name}"`;
}

/** A value as the checker shows it, back in TLA+. */
export function valueFromChecker(shown: string): string {
  return shown.replace(/"[^"]*"|\b(?:true|false)\b(?! \|->)/g, (part) => {
    if (!part.startsWith('"')) return part.toUpperCase();
    if (part.startsWith('"\\=')) return part.slice(3, -1);
    return part.replace(/\\./g, (escaped) => (escaped === "\\'" ? '\\"' : escaped));
  });
}

/** An unfolded expression for the checker: on one line and fully parenthesised, so layout and precedence cannot matter. */
export function print(expression: Expression): string {
  const text = printNode(expression);
  if (text.length > longestText) throw new SpecProblem("unsupported", "definitions that unfold to this size");
  return text;
}

function printNode(expression: Expression): string {
  switch (expression.kind) {
    case "literal":
      if (/^(\\|\d+\.|\d{16})/.test(expression.text)) throw unsupported(`the number ${expression.text}`, expression);
      return stringForChecker(expression.text);
    case "name":
      return call(expression.name, expression.operands.map(print));
    case "form":
      return printForm(expression);
    case "binder":
      return printBinder(expression);
    default:
      throw new Error(`A ${expression.kind} was left after unfolding.`);
  }
}

function printForm(node: Node<"form">): string {
  const { form: name, operands } = node;
  const [left, right] = operands;
  if (left && right) {
    if (name === "\\in") return membership(print(left), right);
    if (name === "\\notin") return `(~${membership(print(left), right)})`;
    if (name === "\\subseteq" && isInfinite(right)) return membership(print(left), form(node.at, "SUBSET", right));
  }
  const parts = operands.map(print);
  const [a, b, c] = parts;
  if (infix.has(name)) return `(${parts.join(` ${name} `)})`;
  if (prefix.has(name)) return `(${name} ${a})`;
  if (standard.has(name)) return call(name, parts);
  switch (name) {
    case "negate":
      return `(0 - ${a})`;
    // The checker rounds towards zero, and TLA+ rounds down.
    case "%":
      return `(((${a} % ${b}) + ${b}) % ${b})`;
    case "\\div":
      return `((${a} - (((${a} % ${b}) + ${b}) % ${b})) \\div ${b})`;
    // As a condition, its right side may assign variables.
    case "=>":
      return `(IF ${a} THEN ${b} ELSE TRUE)`;
    case "IF":
      return `(IF ${a} THEN ${b} ELSE ${c})`;
    case "CASE":
      return `(CASE ${pairs(parts, (guard, value) => `${guard} -> ${value}`).join(" [] ")})`;
    case "set":
      return `{${parts.join(", ")}}`;
    case "tuple":
      return `<< ${parts.join(", ")} >>`;
    case "record":
    case "records":
      return `[${pairs(parts, (key, value) => `${key.slice(1, -1)} ${name === "record" ? "|->" : ":"} ${value}`).join(", ")}]`;
    case "functions":
      return `[(${a}) -> ${b}]`;
    case "apply":
      return `(${a})[${b}]`;
    case "except":
      return `[(${a}) EXCEPT ![${parts.slice(2).join("][")}] = ${b}]`;
    case "\\X": {
      // The checker would nest pairs.
      const names = parts.map((_, index) => `factor${index}`);
      return `{<< ${names.join(", ")} >> : ${parts.map((set, index) => `${names[index]} \\in ${set}`).join(", ")}}`;
    }
    case "SelectSeq":
      return `SelectSeq(${a}, LAMBDA ${b} : ${c})`;
    case "Print":
      return `(${b})`;
    case "PrintT":
    // Infinite sets have been refused by now.
    case "IsFiniteSet":
      return "TRUE";
    default:
      throw unsupported(isInfinite(node) ? `the infinite set ${name}, other than to test membership` : name, node);
  }
}

function printBinder({ form: name, bounds, body }: Node<"binder">): string {
  const ranges = bounds.map(({ names, set }) => `${names.map(({ text }) => text).join()} \\in ${print(set)}`);
  if (name === "map") return `{(${print(body)}) : ${ranges.join(", ")}}`;
  if (name === "filter") return `{${ranges.join()} : ${print(body)}}`;
  if (name === "function") return `[${ranges.join()} |-> ${print(body)}]`;
  return ranges.reduceRight((inner, range) => `(${name} ${range} : ${inner})`, print(body));
}

/** The checker's `Nat` is `0..100`, so membership of an infinite set is spelled out. */
function membership(element: string, set: Expression, depth: number = 0): string {
  if (set.kind !== "form" || !isInfinite(set)) return `(${element} \\in ${print(set)})`;
  const [first, second] = set.operands;
  const each = `member${depth}`;
  const inner = (part: string, range: Expression): string => membership(part, range, depth + 1);
  const values = (range: Expression): string =>
    `(\\A ${each} \\in (DOMAIN ${element}) : ${inner(`(${element})[${each}]`, range)})`;
  if (set.form === "Nat") return `(${element} >= 0)`;
  if (set.form === "Int") return `((${element} + 0) = ${element})`;
  if (first && set.form === "SUBSET") return `(\\A ${each} \\in ${element} : ${inner(each, first)})`;
  if (first && set.form === "Seq") return `(((DOMAIN ${element}) = (1 .. Len(${element}))) /\\ ${values(first)})`;
  if (set.form === "records") {
    const keys = set.operands.filter((_, index) => index % 2 === 0).map(print);
    const fields = keys.map((key, index) => inner(`(${element})[${key}]`, set.operands[2 * index + 1] ?? set));
    return `(((DOMAIN ${element}) = {${keys.join(", ")}}) /\\ ${fields.join(" /\\ ")})`;
  }
  if (first && second) {
    if (set.form === "functions") return `(((DOMAIN ${element}) = ${print(first)}) /\\ ${values(second)})`;
    if (set.form === "\\") return `(${inner(element, first)} /\\ (~${inner(element, second)}))`;
    if (set.form === "\\cup") {
      const [sooner, later] = isInfinite(first) ? [second, first] : [first, second];
      return `(IF ${inner(element, sooner)} THEN TRUE ELSE ${inner(element, later)})`;
    }
  }
  throw unsupported("membership of this infinite set", set);
}

function isInfinite(set: Expression): boolean {
  if (set.kind !== "form") return false;
  if (["Nat", "Int", "Real", "STRING", "Seq"].includes(set.form)) return true;
  return ["SUBSET", "functions", "records", "\\", "\\cup"].includes(set.form) && set.operands.some(isInfinite);
}

function call(name: string, parts: readonly string[]): string {
  return parts.length === 0 ? name : `${name}(${parts.join(", ")})`;
}

function pairs(parts: readonly string[], join: (first: string, second: string) => string): string[] {
  return parts.flatMap((part, index) => (index % 2 === 0 ? [join(part, parts[index + 1] ?? "")] : []));
}

function unsupported(what: string, { at }: Expression): SpecProblem {
  return new SpecProblem("unsupported", what, at);
}

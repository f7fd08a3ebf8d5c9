import { Cursor } from "./cursor.js";
import { type Bound, type Definition, type Expression, form, type Node, SpecProblem } from "./syntax.js";
import type { Token } from "./tokens.js";
import { infixOperators, type Precedence, postfixOperators, prefixOperators } from "./tokens.js";

interface Enclosing extends Precedence {
  /** Absent for a prefix operator. */
  readonly symbol?: string;
}

/** Reads TLA+ expressions and definitions. */
export class Parser extends Cursor {
  /** Every token that names something, which leaves out the keys of records. */
  readonly mentions: Set<Token> = new Set();
  /** The names that a quantifier, a `LET` or a parameter list introduces. */
  readonly introduced: Set<string> = new Set();

  /** Each use of a name that the text read so far introduces nowhere. */
  get free(): Token[] {
    return [...this.mentions].filter(({ text }) => !this.introduced.has(text));
  }

  expression(enclosing?: Enclosing): Expression {
    return this.nested(() => {
      let left = this.operand();
      for (let chain: Expression[] = [], previous = ""; ; ) {
        const at = this.peek();
        const operator = infixOperators.get(at.text);
        if (!operator || !this.bindsTighter(at, operator, enclosing)) return left;
        this.next();
        const right = this.expression({ ...operator, symbol: at.text });
        // `A \X B \X C` is a set of triples, not of nested pairs.
        if (previous === at.text && ["\\X", "/\\", "\\/"].includes(at.text)) chain.push(right);
        else chain = [left, right];
        left = { kind: "form", at, form: at.text, operands: chain };
        previous = at.text;
      }
    });
  }

  definition(): Definition {
    if (this.seesName(2) && this.sees("==", 3) && infixOperators.has(this.peek(1).text)) {
      const [left, name, right] = [this.introduce(), this.next(), this.introduce()];
      this.expect("==");
      return { name, parameters: [left, right], body: this.expression() };
    }
    if ((this.sees("-") && this.sees(".", 1)) || postfixOperators.includes(this.peek(1).text)) {
      throw new SpecProblem("unsupported", "defining a prefix or postfix operator", this.peek());
    }
    const name = this.introduce();
    if (this.accept("[")) {
      const bounds = this.closedBy("]", this.bounds());
      this.expect("==");
      return {
        name,
        parameters: [],
        body: { kind: "binder", at: name, form: "function", bounds, body: this.expression() },
      };
    }
    const parameters = this.accept("(") ? this.closedBy(")", this.declarations()) : [];
    this.expect("==");
    return { name, parameters, body: this.sees("INSTANCE") ? this.instance() : this.expression() };
  }

  /** `a, Op(_, _)`. */
  declarations(): Token[] {
    return this.separated(() => {
      if (this.sees("_") || this.sees("-")) throw new SpecProblem("unsupported", "declaring a symbol", this.peek());
      const name = this.introduce();
      if (this.accept("("))
        this.closedBy(
          ")",
          this.separated(() => this.expect("_")),
        );
      return name;
    });
  }

  instance(): Node<"instance"> {
    const at = this.expect("INSTANCE");
    const module = this.name();
    const substitution = (): Definition => ({ name: this.next(), parameters: [], body: this.after("<-") });
    return { kind: "instance", at, module, substitutions: this.accept("WITH") ? this.separated(substitution) : [] };
  }

  private bindsTighter(at: Token, operator: Precedence, enclosing: Enclosing | undefined): boolean {
    if (!enclosing || operator.low > enclosing.high) return true;
    if (operator.high < enclosing.low || enclosing.symbol === undefined) return false;
    if (operator.chains && at.text === enclosing.symbol) return false;
    throw new SpecProblem(
      "invalid",
      `"${enclosing.symbol}" and "${at.text}" need parentheses to say which comes first`,
      at,
    );
  }

  private operand(): Expression {
    const at = this.peek();
    const isArgument = [",", ")"].includes(this.peek(1).text) && ["(", ",", "<-"].includes(this.peek(-1).text);
    if (isArgument && infixOperators.has(at.text)) {
      return { kind: "opaque", at: this.next(), what: `passing ${at.text} as an argument` };
    }
    if (at.text === "/\\" || at.text === "\\/") return this.bulletList(at);
    const prefix = prefixOperators.get(at.text);
    if (prefix) return form(this.next(), at.text === "-" ? "negate" : at.text, this.expression(prefix));
    let value = this.primary();
    for (;;) {
      const suffix = this.peek();
      if (suffix.text === "[" || suffix.text === ".") value = form(suffix, "apply", value, this.selector());
      else if (postfixOperators.includes(suffix.text)) value = form(this.next(), suffix.text, value);
      else return value;
    }
  }

  private bulletList(first: Token): Expression {
    const items: Expression[] = [];
    while (this.sees(first.text) && this.peek().indent === first.indent) {
      this.next();
      items.push(this.nested(() => this.expression(), first.indent));
    }
    return { kind: "form", at: first, form: first.text, operands: items };
  }

  private primary(): Expression {
    if (this.seesName()) return this.reference();
    const at = this.next();
    if (at.kind === "string" || at.kind === "number") return { kind: "literal", at, text: at.text };
    switch (at.text) {
      case "(":
        return this.closedBy(")", this.expression());
      case "{":
        return this.closedBy("}", this.set(at));
      case "[":
        return this.brackets(at);
      case "<<": {
        const operands = this.sees(">>") ? [] : this.list();
        return this.accept(">>_") ? this.temporal(at) : this.closedBy(">>", form(at, "tuple", ...operands));
      }
      case "@":
        return { kind: "name", at, name: "@", operands: [] };
      case "IF":
        return form(at, "IF", this.expression(), this.after("THEN"), this.after("ELSE"));
      case "CASE":
        return form(at, "CASE", ...this.separated(() => this.arm(), "[]").flat());
      case "LET":
        return this.letIn(at);
      case "LAMBDA":
        return { kind: "lambda", at, parameters: this.declarations(), body: this.after(":") };
      case "\\A":
      case "\\E":
      case "CHOOSE":
        return { kind: "binder", at, form: at.text, bounds: this.bounds(), body: this.after(":") };
      case "\\AA":
      case "\\EE":
        this.declarations();
        this.expect(":");
        return this.temporal(at, () => this.expression());
      case "WF_":
      case "SF_":
        return this.temporal(at, () => [this.sees("<<") ? this.primary() : this.name(), this.primary()]);
    }
    this.position--;
    throw this.unexpected("an expression");
  }

  /** A `qualified` name follows a `!`, and belongs to another module. */
  private reference(qualified: boolean = false): Expression {
    const at = this.name();
    const operands = this.accept("(") ? this.closedBy(")", this.list()) : [];
    // A label means nothing to a checker.
    if (this.accept("::")) return this.expression();
    if (!qualified) this.mentions.add(at);
    const named: Expression = { kind: "name", at, name: at.text, operands };
    if (!this.accept("!")) return named;
    if (!this.seesName()) throw new SpecProblem("unsupported", "naming a subexpression", at);
    return { kind: "qualified", at, instance: named, member: this.nested(() => this.reference(true)) };
  }

  private temporal(at: Token, rest: () => unknown = () => this.primary()): Expression {
    rest();
    return { kind: "opaque", at, what: "a temporal formula" };
  }

  private set(at: Token): Expression {
    if (this.sees("}")) return form(at, "set");
    if (this.seesBound() && this.firstAtThisLevel([":", ","]) === ":") {
      return { kind: "binder", at, form: "filter", bounds: this.bounds(), body: this.after(":") };
    }
    const body = this.expression();
    if (this.accept(":")) return { kind: "binder", at, form: "map", bounds: this.bounds(), body };
    return { kind: "form", at, form: "set", operands: this.accept(",") ? [body, ...this.list()] : [body] };
  }

  private brackets(at: Token): Expression {
    const separator = this.peek(1).text;
    if (this.seesName() && (separator === "|->" || separator === ":")) {
      const operands = this.separated(() => [this.key(), this.after(separator)]).flat();
      return this.closedBy("]", form(at, separator === ":" ? "records" : "record", ...operands));
    }
    if (this.firstAtThisLevel(["|->"])) {
      return this.closedBy("]", {
        kind: "binder",
        at,
        form: "function",
        bounds: this.bounds(),
        body: this.after("|->"),
      });
    }
    let value = this.expression();
    if (this.accept("]_")) return this.temporal(at);
    if (!this.accept("EXCEPT")) return this.closedBy("]", form(at, "functions", value, this.after("->")));
    do {
      const path = [];
      this.expect("!");
      do path.push(this.selector());
      while (!this.sees("="));
      value = form(at, "except", value, this.after("="), ...path);
    } while (this.accept(","));
    return this.closedBy("]", value);
  }

  /** `.key`, `[x]` or `[x, y]`, as the one argument of a function. */
  private selector(): Expression {
    if (this.accept(".")) return this.key();
    const at = this.expect("[");
    const first = this.expression();
    return this.closedBy("]", this.accept(",") ? form(at, "tuple", first, ...this.list()) : first);
  }

  private key(): Expression {
    if (this.peek().kind !== "word") throw this.unexpected("the name of a field");
    const at = this.next();
    return { kind: "literal", at, text: `"${at.written}"` };
  }

  private arm(): Expression[] {
    const guard: Expression = this.sees("OTHER")
      ? { kind: "literal", at: this.next(), text: "OTHER" }
      : this.expression();
    return [guard, this.after("->")];
  }

  private letIn(at: Token): Expression {
    const definitions: Definition[] = [];
    do {
      if (this.accept("RECURSIVE")) this.declarations();
      else definitions.push(this.definition());
    } while (!this.accept("IN"));
    return { kind: "let", at, definitions, body: this.expression() };
  }

  private bounds(): Bound[] {
    return this.separated(() => {
      const tuple = this.accept("<<");
      const names = this.separated(() => this.introduce());
      if (tuple) this.expect(">>");
      const set: Expression = this.sees(":")
        ? { kind: "opaque", at: this.peek(), what: "a quantifier or CHOOSE without a set" }
        : this.after("\\in");
      return tuple ? [{ names, tuple, set }] : names.map((name) => ({ names: [name], tuple, set }));
    }).flat();
  }

  private seesBound(): boolean {
    if (!this.sees("<<")) return this.seesName() && this.sees("\\in", 1);
    let ahead = 1;
    while (this.seesName(ahead) && this.sees(",", ahead + 1)) ahead += 2;
    return this.seesName(ahead) && this.sees(">>", ahead + 1) && this.sees("\\in", ahead + 2);
  }

  /** Which of the symbols comes first, outside inner brackets and before the present ones close. */
  private firstAtThisLevel(symbols: readonly string[]): string | undefined {
    for (let ahead = 0, depth = 0; depth >= 0 && this.peek(ahead).kind !== "end"; ahead++) {
      const { text } = this.peek(ahead);
      if (depth === 0 && symbols.includes(text)) return text;
      if (["(", "[", "{", "<<"].includes(text)) depth++;
      if ([")", "]", "]_", "}", ">>", ">>_"].includes(text)) depth--;
    }
    return undefined;
  }

  private introduce(): Token {
    const name = this.name();
    this.mentions.add(name);
    this.introduced.add(name.text);
    return name;
  }

  private list(): Expression[] {
    return this.separated(() => this.expression());
  }

  private after(symbol: string): Expression {
    this.expect(symbol);
    return this.expression();
  }

  private closedBy<Inner>(closer: string, inner: Inner): Inner {
    this.expect(closer);
    return inner;
  }
}

import { IntentGrammar } from "../../../generated/langium/grammar.js";
import {
  before,
  commentsAndStrings,
  type Grammar,
  keywordsOf,
  name,
  number,
  path,
  property,
  type Rule,
  reference,
  sequence,
  words,
} from "./rules.js";

const ruleVerbs = keywordsOf(IntentGrammar(), /^Rule$/, "verb").filter((verb) => verb !== "only");
const relations = keywordsOf(IntentGrammar(), /^Rule$/, "relation");
/** A verb such as `must_not` takes a relation; after `must_depend_on` the same word would be a name. */
const phrases = ruleVerbs.flatMap((verb) =>
  /^must_(not|only|be)$/.test(verb) ? relations.map((it) => `${verb} ${it}`) : [],
);
const measures = keywordsOf(IntentGrammar(), /^Rule$/, "measure").map((measure) => `must_have ${measure}`);
const verbs = words("must_be reachable from", ...phrases, ...measures, ...ruleVerbs, "accesses", "within", "except");
const startOfSelector = String.raw`["\[*]|(?!${verbs})${name}`;

function keyword(match: string): Rule {
  return { name: "keyword.control", match };
}

/** TLA+, in which a backslash starts an operator and escapes nothing. No rule here may pass the closing backtick. */
const formula: Rule = {
  name: "meta.embedded.inline.tlaplus",
  begin: "(`)",
  end: "(`)",
  captures: { 1: { name: "string.quoted.other" } },
  patterns: [
    { name: "comment.line", match: String.raw`\\\*[^\x60]*` },
    { name: "string.quoted.double", match: '"[^"`]*"' },
    { name: "constant.language", match: words("TRUE", "FALSE", "BOOLEAN") },
    keyword(words("IF", "THEN", "ELSE", "CASE", "OTHER", "LET", "IN", "CHOOSE", "EXCEPT")),
    keyword(words("DOMAIN", "SUBSET", "UNION", "UNCHANGED", "ENABLED")),
    { name: "keyword.operator", match: String.raw`\\[A-Za-z]+|/\\|\\/|[-+*=<>#~'|\\]+` },
    { name: "constant.numeric", match: "[0-9]+" },
    { name: "variable.other", match: String.raw`\w+` },
  ],
};

export const intentGrammar: Grammar = {
  scopeName: "source.intent",
  patterns: [
    ...commentsAndStrings,
    formula,
    sequence(["punctuation.separator", ":"], ["support.type", words("int", "duration", "string")]),
    property,
    sequence(
      ["storage.type", words("concern", "scope", "layer", "constraint", "pattern")],
      ["entity.name.type", `(?!${verbs})${name}${before("[{(]|/[/*]|$")}`],
    ),
    sequence(
      ["storage.type", words("invariant", "step", "reachable")],
      ["entity.name.function", `(?!${verbs})${name}${before("`|$")}`],
    ),
    keyword(words("layers exhaustive", "decided because", "rejected alternatives", "revisit when", "ignoring types")),
    keyword(words("as written", "by module", "severity warning", "severity error")),
    keyword(words("includeTests true", "includeTests false")),
    keyword(String.raw`${words("includeTests")}(?!\s*(?:${verbs}|[,\]]))`),
    sequence(["keyword.control", words("for each")], ["variable.parameter", name], ["keyword.control", words("in")]),
    keyword(`(?<=[0-9]\\s)${words("in")}`),
    keyword(`${words("if count")}${before("\\(")}`),
    number("(?:ms|s|m|h)?"),
    // Alone in a list, even a verb is a name.
    { name: "variable.other", match: `${name}${before("[,\\])]")}` },
    { name: "keyword.operator.word", match: verbs },
    sequence(["keyword.control", words("use", "apply", "to", "as")], ["variable.other", `(?!${verbs})${path}`]),
    keyword(words("only", "optional", "allow") + before(startOfSelector)),
    keyword(words(...keywordsOf(IntentGrammar(), /Selector$/, "kind"), "refines") + before('"')),
    keyword(words("workspace", "tagged", "decorated", "dependency", "license", "imported") + before('"')),
    keyword(words("because", "until") + before('"')),
    keyword(words("driver", "traces", "code") + before('"')),
    keyword(words("in ms", "in s", "in m", "in h") + before("[,)=]|$")),
    keyword(words("observes") + before("\\[")),
    keyword(words("with") + before("\\{")),
    keyword(words("transitively")),
    { name: "string.regexp", match: String.raw`[\w$]*\*[\w$*]*` },
    { name: "keyword.operator.arrow", match: "->" },
    { name: "keyword.operator.comparison", match: "[<>]=?|==" },
    reference,
  ],
};

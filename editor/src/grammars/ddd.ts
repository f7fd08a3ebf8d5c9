import { DddGrammar } from "../../../generated/langium/grammar.js";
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

const declaring = words(
  ...["requirement", "solution", "testCase"],
  ...["system", "subdomain", "context", "aggregate", "valueobject", "domainService"],
  ...["event", "repository", "workflow", "view", "operation", "api", "deployable"],
);

function keyword(match: string): Rule {
  return { name: "keyword.control", match };
}

function valuesOf(propertyName: string, ...values: readonly string[]): Rule {
  return sequence(
    ["variable.other.property", propertyName],
    ["punctuation.separator", ":"],
    ["constant.language", words(...values)],
  );
}

/** Of a full application model. Its holes are code again, and may hold strings and templates. */
const template: Rule = {
  name: "string.template",
  begin: "`",
  end: "`",
  patterns: [
    { name: "constant.character.escape", match: String.raw`\\.` },
    { name: "meta.template.expression", begin: "\\{", end: "\\}", patterns: [{ include: "#hole" }] },
  ],
};

export const dddGrammar: Grammar = {
  scopeName: "source.ddd",
  repository: {
    template,
    hole: {
      patterns: [
        ...commentsAndStrings,
        { include: "#template" },
        { begin: "\\{", end: "\\}", patterns: [{ include: "#hole" }] },
      ],
    },
  },
  patterns: [
    ...commentsAndStrings,
    { include: "#template" },
    valuesOf("type", "UserStory", "UseCase", "AcceptanceCriteria", "BusinessReq"),
    valuesOf("status", "Draft", "Approved", "InProgress", "Done"),
    property,
    {
      begin: `(${words("entitles", "covers")})\\s*\\[`,
      end: "\\]",
      captures: { 1: { name: "keyword.control" } },
      patterns: [...commentsAndStrings, keyword(words("code") + before('"')), reference],
    },
    sequence(["storage.type", declaring], ["entity.name.type", name]),
    sequence(["keyword.control", words("parent", "for", "verifies", "against", "concern")], ["variable.other", path]),
    sequence(
      ["keyword.control", words("stale after", "valid for")],
      ["constant.numeric", "[0-9]+"],
      ["keyword.control", words("days", "day")],
    ),
    { name: "storage.type", match: words("requirement", "solution", "testCase") + before('"') },
    keyword(words("parent", "for", "verifies") + before('"')),
    keyword(`${words("import")}\\s+${name}${before('"')}`),
    keyword(words("import", "test e2e", ...keywordsOf(DddGrammar(), /Evidence$/, "kind")) + before('"|$')),
    keyword(words(...keywordsOf(DddGrammar(), /Evidence$/)) + before('"')),
    keyword(words("attributes", "evidence", "proof", "as") + before("\\{|$")),
    keyword(words("gates", "artifacts", "entitles", "covers") + before("\\[|$")),
    keyword(words("tagged", "critical")),
    number(),
    reference,
  ],
};

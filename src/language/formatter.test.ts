import fc from "fast-check";
import { expect, test } from "vitest";
import { fullIntent, fullModel, services, TextFiles } from "./language.fixture.js";

function format(language, text) {
  const document = services.shared.workspace.DocumentLoader.read(
    new TextFiles({ [language]: text }),
    language,
    language,
  );
  return services[language].lsp.Formatter.format(document);
}

test.each([
  [
    "ddd",
    `requirement  A{type:UseCase title : "t"}testCase T verifies A{covers[a . b,c]}`,
    `requirement A { type: UseCase  title: "t" }\ntestCase T verifies A { covers [ a.b, c ] }\n`,
  ],
  [
    "ddd",
    `\n\nrequirement A\n{\n\n type: UseCase, title: "t" }\n\n\n\n// end  `,
    `requirement A {\n  type: UseCase,\n  title: "t"\n}\n\n// end\n`,
  ],
  [
    "ddd",
    `requirement A {\r\n// why\r\ntype: UseCase   // aligned\r\ntitle: "a\r\n b"}`,
    `requirement A {\r\n  // why\r\n  type: UseCase   // aligned\r\n  title: "a\r\n b"\r\n}\r\n`,
  ],
  [
    "ddd",
    `context C {\n\taggregate   A {\n\t\ta:int   // odd\n test "t"{ ui .go( ) }\n}\n}`,
    `context C {\n\taggregate A {\n\t\ta:int   // odd\n\t\ttest "t" { ui .go( ) }\n\t}\n}\n`,
  ],
  [
    "intent",
    `concern A{\nscope s{[ a,\nb ]within c}\napply P( a:1 )\nto X.y}`,
    `concern A {\n    scope s {\n        [a,\n            b] within c\n    }\n    apply P(a: 1)\n        to X.y\n}\n`,
  ],
  [
    "intent",
    "pattern P {\n step S `/\\ a\n         /\\ b`\n step  T `c` }",
    "pattern P {\n step S `/\\ a\n         /\\ b`\n    step T `c`\n}\n",
  ],
  [
    "intent",
    "concern A { scope s {\nonly a accesses b } }",
    "concern A {\n    scope s {\n        only a accesses b\n    }\n}\n",
  ],
  ["intent", "", ""],
])("formats %s: %j", (language, written, formatted) => {
  expect(format(language, written)).toBe(formatted);
});

test("leaves a full application model's foreign text as it is", () => {
  const untidy = fullModel.replace("amount: decimal", "amount  :decimal").replace("  user {", "user   {");
  expect(format("ddd", untidy)).toContain("\n  amount  :decimal\n  invariant amount >= 0\n");
  expect(format("ddd", untidy)).toContain("\nuser   { id: string  role: string }\n");
});

test.each([
  ["ddd", fullModel],
  ["intent", fullIntent],
])("changes only white space in any layout of a %s file, and a second pass changes nothing", (language, text) => {
  const scan = (source) => services[language].parser.Lexer.scan(source);
  const images = (source) => [scan(source).tokens, scan(source).comments].map((list) => list.map(({ image }) => image));
  const { tokens } = scan(text);
  const gaps = fc.constantFrom(
    " ",
    "   ",
    "\n",
    "\n\n\n\t",
    " // note\n",
    " /* a */ ",
    "\n/* a\n b */\n",
    " /* a\n b */ ",
  );
  const holds = fc.property(
    fc.array(fc.tuple(fc.nat(tokens.length - 1), gaps), { maxLength: 60, size: "max" }),
    (edits) => {
      const written = edits
        .map(([at, gap]) => [tokens[at].startOffset, gap])
        .sort(([a], [b]) => b - a)
        .reduce((now, [offset, gap]) => now.slice(0, offset) + gap + now.slice(offset), text);
      const formatted = format(language, written);
      expect(images(formatted)).toEqual(images(written));
      expect(format(language, formatted)).toBe(formatted);
    },
  );
  fc.assert(holds, { seed: 9, numRuns: 60 });
});

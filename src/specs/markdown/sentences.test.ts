import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseMarkdown } from "./parse.js";
import { Source, written } from "./prose.js";
import { splitSentences } from "./sentences.js";

function split(markdown, known = []) {
  const [passage] = parseMarkdown(new Source("doc.md", markdown)).passages;
  return splitSentences(passage.parts[0].prose, ({ text }) => known.includes(text)).map(written);
}

describe("splitting", () => {
  test.each([
    [["I add 5.", "The total is 5!", "Is it?", "it is"]],
    [["It costs 1.50 at shop.example.com.", "Fine."]],
    [["I run `a. B` now.", "Done."]],
    [['I type "Stop. Go!" twice.', "Done."]],
    [["I type “Stop. Go” and 'a. B' and «c. D».", "Done."]],
    [["It's Ann's.", "The users' carts aren't."]],
    [['A 5" nail.', 'A 6" nail.']],
    [['An "open quote.', "Next."]],
    [["Ask Dr. Who, e.g. Monday, i.e. Now.", "Done."]],
    [["Cups, mugs, etc. are at 9 a.m. sharp.", "Done."]],
    [["Order No. 5 ships z. B. Montag.", "Fertig."]],
    [["Wait... and see.", "Done."]],
    [["मैं 5 जोड़ता हूँ।", "कुल 5 है।"]],
  ])("%j", (sentences) => {
    expect(split(sentences.join(" "))).toEqual(sentences);
  });

  test("a full-width stop needs no space after it, and a line wrap adds none", () => {
    expect(split("5を足\nす。合計は5です。")).toEqual(["5を足す。", "合計は5です。"]);
  });

  test("a backtick inside a code span does not end it", () => {
    expect(split("Use ``a`. B`` here. Done.")).toHaveLength(2);
  });

  test("the steps decide whether an initial ends a sentence", () => {
    expect(split("I pick plan B. Shipping is free.", ["Shipping is free."])).toHaveLength(2);
    expect(split("I pick plan B. It is cheap.", ["I pick plan B."])).toHaveLength(2);
    expect(split("I greet J. Smith.", ["I greet J.", "I greet J. Smith."])).toHaveLength(1);
  });

  test("a stop inside a closing quote can end the sentence", () => {
    expect(split('I say "Hi." The total is 5.', ["The total is 5."])).toEqual(['I say "Hi."', "The total is 5."]);
  });
});

describe("on generated text", () => {
  const settings = { seed: 6, numRuns: 500 };

  test("nothing is lost, repeated or moved, whatever the text and the steps", () => {
    const piece = fc.constantFrom(
      ...`. . ! ? " ' “ ” « » ( ) … 。 \uFDD0 \\ a B 5 e.g etc Dr 😀`.split(" "),
      " ",
      " ",
      " ",
    );
    fc.assert(
      fc.property(fc.array(piece, { size: "medium" }), fc.func(fc.boolean()), (pieces, isStep) => {
        const text = pieces.join("");
        const offsets = Array.from({ length: text.length }, (_, index) => index);
        const sentences = splitSentences({ text, offsets }, isStep);
        const visible = (offset) => text[offset] !== " ";
        expect(sentences.flatMap((sentence) => sentence.offsets).filter(visible)).toEqual(offsets.filter(visible));
        for (const sentence of sentences) expect(sentence.text).toMatch(/^\S(.*\S)?$/);
      }),
      settings,
    );
  });

  test("sentences come back as they were written, however they are wrapped", () => {
    const word = fc.constantFrom("cart", "3.14", '"a. B"', "`x? Y`", "e.g. Tea", "Mr. Lee", "it's", "“No! Go”", "café");
    const sentence = fc
      .tuple(fc.array(word, { maxLength: 5 }), fc.constantFrom(".", "!", "?"))
      .map(([words, stop]) => `${["The", ...words, "ends"].join(" ")}${stop}`);
    fc.assert(
      fc.property(fc.array(sentence, { minLength: 1 }), fc.func(fc.boolean()), (sentences, wraps) => {
        const wrapped = sentences.join(" ").replace(/ /g, (_, at) => (wraps(at) ? "\n" : " "));
        expect(split(wrapped)).toEqual(sentences);
      }),
      { ...settings, numRuns: 200 },
    );
  });
});

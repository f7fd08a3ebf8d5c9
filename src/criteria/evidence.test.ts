import { expect, test } from "vitest";
import { OutputSearch } from "./evidence.js";

test("a text is found wherever the chunks divide it, through colours, line ends and accents", () => {
  const bytes = Buffer.from("x \x1b[32m0\x1b[0m cafe\u0301s\r\nleft ✓ y");
  for (let cut = 0; cut <= bytes.length; cut++) {
    const search = new OutputSearch(["0 cafés\nleft ✓", "absent"]);
    search.read(bytes.subarray(0, cut), "stdout");
    search.read(Buffer.from("noise"), "stderr");
    search.read(bytes.subarray(cut), "stdout");
    expect([search.found("0 cafés\nleft ✓"), search.found("absent")]).toEqual([true, false]);
  }
});

test("the two streams do not make a text between them", () => {
  const search = new OutputSearch(["passed"]);
  search.read(Buffer.from("pas"), "stdout");
  search.read(Buffer.from("sed"), "stderr");
  expect(search.found("passed")).toBe(false);
});

import { expect, test } from "vitest";
import { totalLine } from "../src/pages/basket.js";

test("shows the total in dollars", () => {
  expect(totalLine(1250)).toBe("Total: $12.50");
});

import type { Paint } from "../output/text.js";
import { columns, linesOf } from "../output/text.js";
import type { InitReport } from "./starter.js";

export function renderInit({ runner, files, nextCommand }: InitReport, paint: Paint): string {
  return linesOf([
    ...columns([
      ...(runner === undefined ? [] : [["found", runner]]),
      ...files.map(({ action, file }) => [action, file]),
    ]),
    "",
    `Next: ${paint("bold", nextCommand)}`,
  ]);
}

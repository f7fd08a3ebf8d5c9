import { dollars } from "../money/format.js";

export function totalLine(cents: number): string {
  return `Total: ${dollars(cents)}`;
}

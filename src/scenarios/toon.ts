import { encode } from "@toon-format/toon";

export function toon(document: unknown): string {
  return `${encode(document)}\n`;
}

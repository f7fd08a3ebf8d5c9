import type { Section } from "./report.js";

/** Every name that selects a section: its heading, alone or after some of its parents, as in "Pricing > Discounts". */
export function namesOf({ headings }: Section): string[] {
  return headings.map((_, index) => headings.slice(index).join(" > "));
}

/** A name as the model has it, in the form that headings are read to. */
export function sectionName(typed: string): string {
  return typed.normalize().replaceAll("`", "").replace(/\s+/g, " ").trim();
}

export function isUnder(headings: readonly string[], section: Section): boolean {
  return section.headings.every((heading, index) => headings[index] === heading);
}

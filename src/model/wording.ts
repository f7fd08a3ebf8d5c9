/** `1 file`, `2 files`. */
export function counted(count: number, singular: string, plural: string = `${singular}s`): string {
  return `${count} ${count === 1 ? singular : plural}`;
}

/** `a`, `a or b`, `a, b or c`. */
export function listed(items: readonly string[], conjunction: "and" | "or" = "and"): string {
  if (items.length < 2) return items.join("");
  return `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** `a, b, c and 7 more`: a list that stays readable however long it is. */
export function abridged(items: readonly string[], most: number = 5): string {
  return items.length <= most ? items.join(", ") : `${items.slice(0, most).join(", ")} and ${items.length - most} more`;
}

/** A user's text in double quotes, on one line. */
export function quoted(text: string): string {
  return JSON.stringify(text);
}

/** The sentence that ends a message about an unknown name, with its leading space; empty without a suggestion. */
export function didYouMean(suggestion: string | undefined): string {
  return suggestion === undefined ? "" : ` Did you mean ${quoted(suggestion)}?`;
}

/** With its fraction, and below zero if `from` is later. */
export function daysBetween(from: string, to: Date): number {
  return (to.getTime() - Date.parse(from)) / (24 * 60 * 60 * 1000);
}

import { configurationKeywords, keywords, standardNames } from "./tla/vocabulary.js";

/** Hands out TLA+ names that nothing else has, as close as possible to the ones wanted. */
export class Names {
  private readonly taken: Set<string>;

  constructor(taken: Iterable<string>) {
    this.taken = new Set([...keywords, ...configurationKeywords, ...standardNames, ...taken]);
  }

  fresh(wanted: string): string {
    const base = identifier(wanted);
    let name = base;
    for (let suffix = 1; this.taken.has(name); suffix++) name = `${base}_${suffix}`;
    this.taken.add(name);
    return name;
  }
}

/** The nearest thing to a user's text that TLA+ takes as a name. */
export function identifier(text: string): string {
  const plain = text.normalize("NFD").replace(/\p{M}/gu, "").replace(/\W+/g, "_");
  return /^(?![WS]F_)[A-Za-z]/.test(plain) ? plain : `X${plain}`;
}

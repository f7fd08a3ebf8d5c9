import { tokensOf, untilClosed, withoutComments } from "../model/code-text.js";
import { appendTo } from "../model/collections.js";

// Code that names one thing in place of another has renamed nothing: `toThrow(Error)` for `toThrow(RangeError)` asks
// for less. So a name counts as renamed only where it is declared.

const declaring = /^(?:const|let|var|function|class|def|func|fn)$/;
const importStatement = /^[ \t]*(?:import|from|use)\s(?:[^;\n{(]|\{[^}]*\}|\([^)]*\))*/gm;

/** So that a file in which every name is new costs no more than another. */
const mostSuccessors = 20;

/** As "old new": a name that is new to a file, and is declared between the same tokens as one that stood there. */
export function renamesIn(path: string, before: string, after: string, isTestCode: boolean): string[] {
  // Rust keeps its tests at the end of the source.
  const [was = "", is = ""] = [before, after].map((text) => withoutComments(text, path).split("#[cfg(test)]")[0]);
  const [old, now] = [tokensOf(was), tokensOf(is)];
  const around = (tokens: string[], at: number): string => `${tokens[at - 1]} ${tokens[at + 1]}`;
  const known = new Set([...old, ...tokensOf(is.match(importStatement)?.join("\n") ?? "")]);
  const standing = new Set(now.map((token, at) => `${around(now, at)} ${token}`));
  const fresh = new Map<string, string[]>();
  for (const [at, token] of now.entries()) {
    const mayDeclare = isTestCode ? declaring.test(now[at - 1] ?? "") : !isOnlyUsed(now, at);
    if (mayDeclare && !known.has(token)) appendTo(fresh, around(now, at), token);
  }
  return old.flatMap((token, at) => {
    const successors = standing.has(`${around(old, at)} ${token}`) ? [] : (fresh.get(around(old, at)) ?? []);
    return successors.slice(0, mostSuccessors).map((successor) => `${token} ${successor}`);
  });
}

/** Members are declared in too many ways to list, so this tells the places where none can be. */
function isOnlyUsed(code: readonly string[], at: number): boolean {
  const lead = code[at - 1] ?? "";
  if (lead === ".") return code[at + 1] !== "=" || code[at + 2] === "=";
  return /^(?:new|return|raise|throw|=)$/.test(lead) || (lead === ":" && code[at - 2] === ":");
}

/** Tells a name that left some tokens for one that is new to them, and is declared as it was. */
export function localRenames(
  before: readonly string[],
  after: readonly string[],
): (was: string, is: string) => boolean {
  const has = (code: readonly string[], name: string): boolean =>
    code.some((token, at) => token === name && mayBeVariable(code, at));
  return (was, is) => !has(after, was) && !has(before, is) && isDeclaredIn(before, was) && isDeclaredIn(after, is);
}

/** It is no member, and no key of an object or name of an argument. */
export function mayBeVariable(code: readonly string[], at: number): boolean {
  const isKey = /^[{(,][:=][^:=>]/.test(`${code[at - 1]}${code[at + 1]}${code[at + 2]}`);
  return code[at - 1] !== "." && !isKey;
}

/** How many tokens on each side of a name are read to tell whether it is declared there. */
const reach = 60;

function isDeclaredIn(code: readonly string[], name: string): boolean {
  const at = code.indexOf(name);
  if (at < 0 || code[at - 1] === ".") return false;
  const lead = code.slice(Math.max(0, at - reach), at).join(" ");
  const rest = code.slice(at + 1, at + reach).join(" ");
  const isVariable = /\b(?:const|let|var|mut|for|as)(?: [([{]| \S+ ,)*$/.test(lead);
  const isParameter =
    /\b(?:def|void|fn|func|function|catch)(?: \S+)? \([^()]*$/.test(lead) ||
    /^\s*\) [=-] >/.test(rest.slice(untilClosed(rest).length));
  // In Python's `approx(1, abs=0.1)`, `abs` is no variable.
  const isArgument = /\((?:[^(){}]|\([^()]*\))*$/.test(lead) && /[(,]$/.test(lead);
  const isAssigned = /^(?:, \S+ )*(?:: (?:\S+ )?)?= (?!=)/.test(rest) && !isArgument;
  return isVariable || isParameter || isAssigned || declaring.test(code[at - 1] ?? "");
}

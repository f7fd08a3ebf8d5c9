import { isTypeScript } from "../file-kinds.js";
import type { ModuleRequest } from "../summary.js";
import type { ParsedFile } from "./parse.js";

const comments = /(?<=^|[\s(])\/\*\*\s.*?(?:\*\/|$)/gs;
const tags = /(?<=[\s*])@(?:(import)\s|\w+\s*\{)(?:[^@]|(?<![\s*])@)*/g;
const specifiers = { statement: /(?<=\bfrom\s*)["']([^"'\n]+)["']/g, inType: /(?<=\bimport\(\s*)["']([^"'\n]+)["']/g };

/**
 * The modules that a JavaScript file takes types from, by `@import` or `{import("…").Type}`. They are found in the
 * text, since parsing JSDoc would slow every file for the few rules that ask.
 */
export function jsdocImports(file: ParsedFile): ModuleRequest[] {
  const found: ModuleRequest[] = [];
  for (const comment of isTypeScript(file.path) ? [] : file.tree.text.matchAll(comments)) {
    for (const tag of comment[0].includes("import") ? comment[0].matchAll(tags) : []) {
      for (const { 1: specifier = "", index } of tag[0].matchAll(tag[1] ? specifiers.statement : specifiers.inType)) {
        const { line, column } = file.positionOf(comment.index + tag.index + index);
        found.push({ kind: "import", specifier, line, column, forms: ["type", "jsdoc"] });
      }
    }
  }
  return found;
}

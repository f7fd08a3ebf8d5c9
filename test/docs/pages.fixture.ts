import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fromMarkdown } from "mdast-util-from-markdown";
import { repository } from "../support/sandbox.js";

export const pages = [
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync(join(repository, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

const trees = new Map(pages.map((page) => [page, fromMarkdown(readFileSync(join(repository, page), "utf8"))]));

/** A page's nodes of one type, in order. A code block's `title="…"` becomes its `file`. */
export function nodesOf(page, type) {
  const descend = (node) => [...(node.type === type ? [node] : []), ...(node.children ?? []).flatMap(descend)];
  return descend(trees.get(page)).map((node) => ({
    ...node,
    at: `${page}:${node.position.start.line}`,
    file: /title="(.+?)"/.exec(node.meta ?? "")?.[1],
  }));
}

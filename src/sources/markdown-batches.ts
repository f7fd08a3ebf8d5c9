import type { Root } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { frontmatterFromMarkdown } from "mdast-util-frontmatter";
import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { frontmatter } from "micromark-extension-frontmatter";
import { gfmTable } from "micromark-extension-gfm-table";

const batchLines = 300;
const opensBlock = /^(?:#{1,6}|[-*+]|\d+[.)]) /;

/**
 * The parser's time grows with the square of the number of lists, so a long file is parsed in batches. Each ends before
 * a heading or list item at the margin. The lines in its tree count from `linesBefore`.
 */
export function* parseInBatches(lines: readonly string[]): Generator<{ root: Root; linesBefore: number }> {
  for (let start = 0, size = batchLines; start < lines.length; ) {
    let cut = start + size;
    while (cut < lines.length && !opensBlock.test(lines[cut] ?? "")) cut++;
    // With the line after the cut, so that the parser can say whether it is what it looks like, or in a code fence.
    const root = parse(lines.slice(start, cut + 1).join("\n"));
    if (cut < lines.length && !dropBlockAt(root, cut - start + 1)) size = 2 * (cut - start);
    else {
      yield { root, linesBefore: start };
      [start, size] = [cut, batchLines];
    }
  }
}

/** Removes the heading or list item that starts on the last line, if one does. */
function dropBlockAt(root: Root, line: number): boolean {
  const last = root.children.at(-1);
  const siblings = last?.type === "list" ? last.children : last?.type === "heading" ? root.children : [];
  return siblings.at(-1)?.position?.start.line === line && siblings.pop() !== undefined;
}

function parse(text: string): Root {
  const root = fromMarkdown(text, {
    extensions: [gfmTable(), frontmatter()],
    mdastExtensions: [gfmTableFromMarkdown(), frontmatterFromMarkdown()],
  });
  // A document that opens with a rule is not front matter, though it parses as such.
  const [first] = root.children;
  const opensWithRule = first?.type === "yaml" && !/^\s*(#.*\s+)*[\w"'-]+:/.test(first.value);
  return opensWithRule
    ? fromMarkdown(text, { extensions: [gfmTable()], mdastExtensions: [gfmTableFromMarkdown()] })
    : root;
}

import type { DraftLayer } from "../../model/architecture.js";
import { abridged, counted } from "../../model/wording.js";
import { linesOf } from "../../output/text.js";

/** The text of a concern with these layers. */
export function renderDraft(concern: string, layers: readonly DraftLayer[]): string {
  const modules = new Set(layers.flatMap((layer) => layer.modules));
  // A layer's name would hide a module of the same name.
  const nameOf = (name: string): string => (modules.has(name) ? nameOf(`${name}_`) : name);
  const layerLines = layers.flatMap((layer, index) => [
    ...layer.tangles.map(
      (tangle) => `// A tangle: ${abridged(tangle, 12)} depend on each other, so they share a layer.`,
    ),
    `layer ${nameOf(`level_${layers.length - index}`)} { [${layer.modules.join(", ")}] }`,
  ]);
  return linesOf([
    "// Drafted from the code as it is: no layer depends on one above it.",
    "// Name the layers for what they are, merge those that belong together, and say why.",
    `concern ${concern} {`,
    ...[...layerLines, "layers exhaustive"].map((line) => `    ${line}`),
    "",
    '    decided because { "The code had this order when the concern was drafted." }',
    "}",
  ]);
}

export function renderDraftSummary(file: string, layers: readonly DraftLayer[]): string {
  const modules = layers.flatMap((layer) => layer.modules).length;
  return linesOf([
    `Wrote ${file}: ${counted(modules, "module")} in ${counted(layers.length, "layer")}.`,
    ...layers.flatMap(({ tangles }) => tangles).map((tangle) => `A tangle shares one layer: ${abridged(tangle, 12)}.`),
    "Next: name the layers and give your reasons there, then run `intent check`.",
  ]);
}

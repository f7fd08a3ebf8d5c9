import type { Impact, Touched } from "../model/impact.js";
import { abridged, counted } from "../model/wording.js";
import { columns, linesOf } from "../output/text.js";

export function renderImpact(impact: Impact): string {
  const kinds: [string, readonly Touched[]][] = [
    ["Requirements", impact.requirements],
    ["Test cases", impact.testCases],
    ["Concerns", impact.concerns],
    ["Proofs", impact.proofs],
  ];
  const sections = kinds
    .filter(([, touched]) => touched.length > 0)
    .flatMap(([heading, touched]) => [
      "",
      heading,
      ...columns(touched.map(({ id, reasons }) => [`  ${id}`, abridged(reasons, 3)])),
    ]);
  const files = `Changes to ${counted(impact.files.length, "file")}`;
  return linesOf(
    sections.length > 0 ? [`${files} touch:`, ...sections] : [`${files} touch no requirement or concern.`],
  );
}

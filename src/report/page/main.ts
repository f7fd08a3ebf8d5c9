import { dataElementId, type ReportData } from "../report-data.js";
import { answer } from "./answer.js";
import { architectureSection } from "./architecture.js";
import { coverageSection } from "./coverage.js";
import { append, button, html } from "./dom.js";
import { Matrix } from "./matrix.js";
import { navigate } from "./navigation.js";
import { notesSection } from "./notes.js";
import { printInFull } from "./paper.js";
import { proofsSection } from "./proofs.js";
import { provenanceSection } from "./provenance.js";
import { RequirementsSection } from "./requirements.js";
import { reviewSections } from "./review.js";

const data: ReportData = JSON.parse(document.getElementById(dataElementId)?.textContent ?? "");
const { main, sections, tree, matrix } = contents();

append(document.body, [
  html(
    "nav",
    { "aria-label": "Sections" },
    html("a", { class: "brand", href: "#" }, "Throughline"),
    sections.map(({ id, ariaLabel }) => html("a", { href: `#${id}` }, ariaLabel ?? "")),
    button("◐", switchTheme, { "aria-label": "Switch between light and dark" }),
  ),
  main,
]);
navigate(main, tree && matrix ? [tree, matrix] : [], (id) => tree?.reveal(id) ?? false);
printInFull(main, () => contents().main);
addEventListener("keydown", (event) => {
  if (!tree || event.key !== "/" || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  tree.filters.search.focus();
});

interface Contents {
  readonly main: HTMLElement;
  readonly sections: readonly HTMLElement[];
  readonly tree?: RequirementsSection;
  readonly matrix?: Matrix;
}

function contents(): Contents {
  const { requirements, architecture, review } = data;
  const tree = requirements && new RequirementsSection(requirements, architecture);
  const matrix = requirements && new Matrix(requirements);
  const sections = [
    ...(review ? reviewSections(review) : []),
    tree?.element,
    requirements && matrix && coverageSection(requirements, matrix.element),
    architecture && architectureSection(architecture),
    requirements && proofsSection(requirements),
    requirements && provenanceSection(requirements),
    notesSection(data),
  ].filter((section) => section !== undefined);
  return { main: html("main", {}, answer(data), sections), sections, tree, matrix };
}

function switchTheme(): void {
  const { style } = document.documentElement;
  const dark =
    style.colorScheme === "" ? matchMedia("(prefers-color-scheme: dark)").matches : style.colorScheme === "dark";
  style.colorScheme = dark ? "light" : "dark";
}

import type { ModuleEdge, ModuleGraph } from "../../model/architecture.js";
import { counted } from "../../model/wording.js";
import type { Arrow, Box, Drawing } from "../report-data.js";
import { type Content, html, svg } from "./dom.js";
import { disclosure, longList, mark, scroller } from "./parts.js";

const legend = "An arrow points at what a module depends on. A dashed one with a cross breaks a rule.";
const captions: Readonly<Record<Drawing["shows"], string>> = {
  everything: legend,
  "no short cuts": `${legend} Lawful arrows that only cut a longer way short are left out: point at a module, or tab to it, to mark all that it uses.`,
  violations:
    "The whole graph is too large to draw. Only its first violations are drawn; the lists have every dependency.",
};

/** The modules as a drawing, and their dependencies again as lists for those who cannot see it. */
export function graphFigure({ nodes, edges }: ModuleGraph, drawing: Drawing): HTMLElement {
  const names = new Map(nodes.map(({ id, name }) => [id, name]));
  const describe = ({ from, to, files, violates, toleratedBy }: ModuleEdge): string =>
    [
      `${names.get(from)} → ${names.get(to)} (${counted(files, "file")})`,
      violates.length > 0 && `breaks ${violates.join(", ")}`,
      toleratedBy && `${violates.length > 0 ? "and " : ""}is tolerated by ${toleratedBy.join(", ")}`,
    ]
      .filter(Boolean)
      .join(" ");
  const unlawful = edges.filter((edge) => kindOf(edge) !== "lawful").sort((a, b) => bySeverity(b, a));
  const findings: Content[] = [
    ...nodes.flatMap(({ name, violates }) =>
      violates ? [[mark("fail"), `${name} breaks ${violates.join(", ")}`]] : [],
    ),
    ...unlawful.map((edge) => [mark(kindOf(edge) === "violating" ? "fail" : "tolerated"), describe(edge)]),
  ];
  const lawful = edges.filter((edge) => kindOf(edge) === "lawful");
  return html(
    "figure",
    { class: "card padded graph" },
    drawing.boxes.length > 0 && scroller(picture(drawing, edges, describe)),
    html(
      "figcaption",
      { class: "quiet" },
      captions[drawing.shows],
      unlawful.some((edge) => kindOf(edge) === "tolerated") &&
        " A dotted one with a “!” breaks a rule that tolerates it.",
    ),
    longList("plain findings", findings, (finding) => finding),
    lawful.length > 0 &&
      disclosure(`Lawful dependencies (${lawful.length})`, false, longList("plain", lawful, describe)),
  );
}

const kinds = ["lawful", "tolerated", "violating"] as const;

/** A tolerated dependency breaks a rule without failing it, through `allow`, `severity warning` or the baseline. */
function kindOf({ violates, toleratedBy }: ModuleEdge): (typeof kinds)[number] {
  if (violates.length > 0) return "violating";
  return toleratedBy ? "tolerated" : "lawful";
}

function bySeverity(a: ModuleEdge, b: ModuleEdge): number {
  return kinds.indexOf(kindOf(a)) - kinds.indexOf(kindOf(b));
}

function picture(
  { width, height, bands, boxes, arrows }: Drawing,
  edges: readonly ModuleEdge[],
  describe: (edge: ModuleEdge) => string,
): SVGElement {
  const broken = edges.filter((edge) => kindOf(edge) === "violating");
  const guilty = new Set(broken.flatMap(({ from, to }) => [from, to]));
  // What is drawn last lies on top: violations over lawful arrows, and their crosses over all.
  const lines = new Map(
    arrows
      .toSorted((a, b) => bySeverity(a.edge, b.edge))
      .map((arrow) => [arrow.edge, lineOf(arrow, describe(arrow.edge))]),
  );
  const modules = new Map(
    boxes.map((box) => [box.node.id, moduleOf(box, guilty.has(box.node.id) || box.node.violates !== undefined)]),
  );
  for (const [id, element] of modules) {
    const light = (on: boolean) => (): void => {
      const used = edges.flatMap(({ from, to }) => (from === id ? (modules.get(to) ?? []) : []));
      const touching = [...lines].flatMap(([{ from, to }, line]) => (from === id || to === id ? [line] : []));
      for (const part of [element, ...used, ...touching]) part.classList.toggle("lit", on);
    };
    for (const event of ["mouseenter", "focus"]) element.addEventListener(event, light(true));
    for (const event of ["mouseleave", "blur"]) element.addEventListener(event, light(false));
  }
  return svg(
    "svg",
    {
      viewBox: `0 0 ${width} ${height}`,
      style: `--width:${width}px`,
      role: "group",
      "aria-label": "Modules and their dependencies",
    },
    bands.map(({ label, y, height }) =>
      svg(
        "g",
        { class: "band" },
        svg("rect", { y: y + 3, width, height: height - 6, rx: 8 }),
        svg("text", { x: 10, y: y + 20 }, label),
      ),
    ),
    [...lines.values(), ...modules.values()],
    arrows.filter(({ edge }) => kindOf(edge) !== "lawful").map(crossOf),
  );
}

function lineOf({ edge, line, head }: Arrow, title: string): SVGElement {
  return svg(
    "g",
    { class: `edge ${kindOf(edge)}` },
    svg("title", {}, title),
    svg("path", { class: "line", d: line }),
    svg("path", { class: "head", d: head }),
  );
}

function crossOf({ edge, middle: { x, y } }: Arrow): SVGElement {
  return svg(
    "g",
    { class: `cross ${kindOf(edge)}`, "aria-hidden": "true" },
    svg("circle", { cx: x, cy: y, r: 8 }),
    svg("text", { x, y: y + 3.5 }, kindOf(edge) === "violating" ? "✕" : "!"),
  );
}

function moduleOf({ node: { name, kind, files }, ...box }: Box, guilty: boolean): SVGElement {
  const x = box.x + box.width / 2;
  return svg(
    "g",
    { class: `node ${kind}${guilty ? " guilty" : ""}`, tabindex: 0, role: "img", "aria-label": name },
    svg("rect", { ...box, rx: 7 }),
    svg("text", { x, y: box.y + (kind === "module" ? 18 : 25) }, name),
    kind === "module" && svg("text", { class: "size", x, y: box.y + 33 }, counted(files, "file")),
  );
}

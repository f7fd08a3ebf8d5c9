import type { ModuleEdge, ModuleGraph } from "../../model/architecture.js";
import { appendTo } from "../../model/collections.js";
import { counted } from "../../model/wording.js";
import { type GraphLayout, layOut, route, shortCuts } from "../graph-layout.js";
import { html, svg } from "./dom.js";
import { longList, scroller } from "./parts.js";

/** The modules as a drawing, and their dependencies again as a list for those who cannot see it. */
export function graphFigure(graph: ModuleGraph): HTMLElement {
  const names = new Map(graph.nodes.map(({ id, name }) => [id, name]));
  const describe = ({ from, to, files, violates }: ModuleEdge): string =>
    `${names.get(from)} → ${names.get(to)} (${counted(files, "file")})${violates.length > 0 ? ` breaks ${violates.join(", ")}` : ""}`;
  // Violations come last, so that they are drawn on top.
  const edges = graph.edges.toSorted((a, b) => a.violates.length - b.violates.length);
  const layout = layOut(graph);
  const hidden = shortCuts(graph, layout);
  return html(
    "figure",
    { class: "card padded graph" },
    scroller(drawing({ ...graph, edges }, layout, hidden, describe)),
    html(
      "figcaption",
      { class: "quiet" },
      "An arrow points at what a module depends on. A dashed one with a cross breaks a rule.",
      hidden.size > 0 && " Arrows that cut a longer way short appear when you point at a module or tab to it.",
    ),
    html("details", {}, html("summary", {}, "Dependencies as a list"), longList("plain", edges.toReversed(), describe)),
  );
}

function drawing(
  graph: ModuleGraph,
  layout: GraphLayout,
  hidden: ReadonlySet<ModuleEdge>,
  describe: (edge: ModuleEdge) => string,
): SVGElement {
  const arrowsOf = new Map<string, SVGElement[]>();
  const arrows = graph.edges.map((edge) => {
    const element = arrow(edge, layout, describe(edge));
    element.classList.toggle("short-cut", hidden.has(edge));
    for (const end of [edge.from, edge.to]) appendTo(arrowsOf, end, element);
    return element;
  });
  const bands = layout.bands.map(({ label, ...box }) =>
    svg("g", { class: "band" }, svg("rect", { ...box, rx: 8 }), svg("text", { x: 10, y: box.y + 15 }, label)),
  );
  const nodes = graph.nodes.flatMap(({ id, name, kind, files }) => {
    const box = layout.boxes.get(id);
    if (!box) return [];
    const x = box.x + box.width / 2;
    const node = svg(
      "g",
      { class: `node ${kind}`, tabindex: 0, role: "img", "aria-label": name },
      svg("rect", { ...box, rx: 7 }),
      svg("text", { x, y: box.y + (kind === "module" ? 18 : 25) }, name),
      kind === "module" && svg("text", { class: "size", x, y: box.y + 33 }, counted(files, "file")),
    );
    const light = (on: boolean) => (): void => {
      for (const element of arrowsOf.get(id) ?? []) element.classList.toggle("lit", on);
    };
    for (const event of ["mouseenter", "focus"]) node.addEventListener(event, light(true));
    for (const event of ["mouseleave", "blur"]) node.addEventListener(event, light(false));
    return [node];
  });
  const heads = ["lawful", "violating"].map((kind) =>
    svg(
      "marker",
      {
        id: `/${kind}`,
        class: kind,
        viewBox: "0 0 10 10",
        refX: 9,
        refY: 5,
        markerUnits: "userSpaceOnUse",
        markerWidth: 9,
        markerHeight: 9,
        orient: "auto",
      },
      svg("path", { d: "M0,0 L10,5 L0,10 z" }),
    ),
  );
  const { width, height } = layout;
  return svg(
    "svg",
    {
      viewBox: `0 0 ${width} ${height}`,
      style: `max-width:${1.15 * width}px;min-width:${0.7 * width}px`,
      role: "group",
      "aria-label": "Modules and their dependencies",
    },
    svg("defs", {}, heads),
    bands,
    arrows,
    nodes,
  );
}

function arrow(edge: ModuleEdge, { boxes, width }: GraphLayout, title: string): SVGElement {
  const [from, to] = [boxes.get(edge.from), boxes.get(edge.to)];
  const kind = edge.violates.length > 0 ? "violating" : "lawful";
  const group = svg("g", { class: `edge ${kind}` }, svg("title", {}, title));
  if (!from || !to) return group;
  const { path, middle } = route(from, to, width);
  group.append(svg("path", { d: path, "marker-end": `url(#/${kind})` }));
  if (kind === "violating")
    group.append(
      svg("circle", { cx: middle.x, cy: middle.y, r: 8 }),
      svg("text", { x: middle.x, y: middle.y + 3.5 }, "✕"),
    );
  return group;
}

import { dataElementId, type ReportData } from "../report-data.js";
import { answer } from "./answer.js";
import { architectureSection } from "./architecture.js";
import { coverageSection } from "./coverage.js";
import { append, button, html } from "./dom.js";
import { notesSection } from "./notes.js";
import { proofsSection } from "./proofs.js";
import { RequirementsSection } from "./requirements.js";

const data: ReportData = JSON.parse(document.getElementById(dataElementId)?.textContent ?? "");
const requirements = data.requirements && new RequirementsSection(data.requirements);
const sections = [
  requirements?.element,
  data.requirements && coverageSection(data.requirements),
  data.architecture && architectureSection(data.architecture),
  data.requirements && proofsSection(data.requirements),
  notesSection(data),
].filter((section) => section !== undefined);

append(document.body, [
  html(
    "nav",
    { "aria-label": "Sections" },
    html("a", { class: "brand", href: "#" }, "Throughline", html("code", {}, data.subject)),
    sections.map(({ id, ariaLabel }) => html("a", { href: `#${id}` }, ariaLabel ?? "")),
    button("◐", switchTheme, { "aria-label": "Switch between light and dark" }),
  ),
  html("main", {}, answer(data), sections),
]);
addEventListener("hashchange", followAddress);
followAddress();

function followAddress(): void {
  const [id = ""] = new URLSearchParams(location.hash.slice(1)).keys();
  if (id.startsWith("/")) document.getElementById(id)?.scrollIntoView();
  else requirements?.reveal(id);
}

function switchTheme(): void {
  const { style } = document.documentElement;
  const dark =
    style.colorScheme === "" ? matchMedia("(prefers-color-scheme: dark)").matches : style.colorScheme === "dark";
  style.colorScheme = dark ? "light" : "dark";
}

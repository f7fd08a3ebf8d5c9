import { sandbox } from "../support/sandbox.js";
import { results } from "../verify/models.fixture.js";

export const report = ".loom/verification.html";

/** The report of a model and its results, which are rows of `[name, status, suite]` or whole results. */
export function reportOf(model, ...rows) {
  const project = sandbox({ "m.ddd": model, "r.json": Array.isArray(rows[0]) ? results(...rows) : { results: rows } });
  return verifiedReport(project, "--results", "r.json");
}

export function verifiedReport(project, ...flags) {
  const { status, stderr } = project.ddd("verify", ...flags);
  if (status > 1) throw new Error(stderr);
  return project.path(report);
}

export const shownIds = (page) => page.locator(".tree > li:visible > details > summary code").allTextContents();

/** The text of the header, or of an opened requirement, on one line and without the marks. */
const plain = async (locator) =>
  (await locator.innerText())
    .replace(/[✓✕!–]/g, "")
    .replace(/\s+/g, " ")
    .trim();
export const headerOf = (page) => plain(page.locator(".answer"));

export async function evidenceOf(page, id) {
  await page.evaluate((id) => location.assign(`#${encodeURIComponent(id)}`), id);
  return plain(page.locator("details:has(> summary:focus)", { hasText: id }).locator(".evidence"));
}

export const numbers = (count) => Array.from({ length: count }, (_, n) => n);

import { builtinModules } from "node:module";
import { type Diagnostic, diagnostic } from "../../model/diagnostic.js";
import type { Selector } from "../../model/intent.js";
import { compareText } from "../../model/location.js";
import { editDistance } from "../../model/suggestion.js";
import type { CodeLookup } from "../selectors/lookup.js";
import { packageMatcher, spelled } from "../selectors/packages.js";
import { partsOf } from "../selectors/select.js";

/**
 * A rule may well name a package that nobody uses, to keep it so. It is suspect only when it matches nothing, and one
 * slip would turn it into a package that a manifest declares.
 */
export function mistypedPackages(lookup: CodeLookup, selectors: readonly Selector[]): Diagnostic[] {
  const reached = new Set(selectors);
  for (const next of reached) if (next.kind !== "optional") for (const part of partsOf(next)) reached.add(part);
  const packages = [...reached].flatMap((it) => (it.kind === "package" && !it.pattern.includes("{") ? [it] : []));
  if (packages.length === 0) return [];

  const { index } = lookup;
  const manifests = new Set(index.files.map((file) => index.dependenciesOf(file)));
  const declared = [...new Set([...manifests].flatMap((it) => it?.declared ?? []))].sort(compareText);
  return packages.flatMap(({ pattern, text, location }) => {
    const isNamed = packageMatcher(pattern);
    const [name = "", ...rest] = spelled(pattern).match(/^@[^/]*\/[^/]*|[^/]+/g) ?? [];
    const isKnown = declared.some(packageMatcher(name)) || builtinModules.some((it) => isNamed(`node:${it}`));
    const [meant] = isKnown ? [] : declared.flatMap((candidate) => corrected(name, candidate) ?? []);
    if (meant === undefined || index.files.some((file) => index.reachOf(file).packages.some(isNamed))) return [];
    return [diagnostic("mistyped-package", { selector: text, suggestion: [meant, ...rest].join("/") }, location)];
  });
}

/** `@aws-sdk/*` for `@aws-skd/*`, when the candidate is `@aws-sdk/client-s3`. */
function corrected(name: string, candidate: string): string | undefined {
  const sought = name.endsWith("/*") ? candidate.replace(/\/.*/, "/*") : candidate;
  return editDistance(name.toLowerCase(), spelled(sought).toLowerCase(), 1) <= 1 ? sought : undefined;
}

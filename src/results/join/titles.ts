/** How runners decorate the names and suites that a model declares. */

/** `pays against web_app`: an api test, replayed against one deployable. */
export function splitReplay(title: string): { name: string; slug: string } | undefined {
  const separator = " against ";
  const at = title.lastIndexOf(separator);
  return at < 0 ? undefined : { name: title.slice(0, at), slug: title.slice(at + separator.length) };
}

const mostBaseNames = 8;

/**
 * The names that a parameterised row may be a row of, longest first: `test_pay[visa]`, `pay(card: "visa")`,
 * `TestPay/visa`. Prose is left alone: `pays (slowly)` and `read/write works` are names in their own right.
 */
export function baseNames(title: string): string[] {
  const bracketed = title.endsWith("]") || title.endsWith(")");
  const nested = title.includes("/") && !/\s/.test(title);
  if (!bracketed && !nested) return [];
  const names: string[] = [];
  for (const { index, 0: mark } of title.matchAll(/(?<=\S)[[(/]/g)) {
    if (mark === "/" ? nested : bracketed) names.unshift(title.slice(0, index));
    if (names.length === mostBaseNames) break;
  }
  return names;
}

/** `OrderTest` of `com.shop.OrderTest`, in the notations of Java, .NET, Python, PHP, Rust and Go. */
export function lastSegment(className: string): string {
  return className.split(/::|[./\\$+]/).at(-1) ?? className;
}

/** `Shop e2e` for `e2e/Shop.ui.spec.ts`, the file that Playwright reports as the suite of a ui test. */
export function suiteOfUiSpec(suite: string): string | undefined {
  const extension = ".ui.spec.ts";
  return suite.endsWith(extension) ? `${suite.slice(0, -extension.length).split(/[\\/]/).at(-1)} e2e` : undefined;
}

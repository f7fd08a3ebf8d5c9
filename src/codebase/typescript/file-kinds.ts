const scriptExtensions: readonly string[] = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"];
export const componentExtensions: readonly string[] = [".vue", ".svelte"];
export const sourceExtensions: readonly string[] = [...scriptExtensions, ...componentExtensions];

const sourceSuffix = /(?:\.d\.[cm]?ts|\.[cm]?[jt]s|\.[jt]sx|\.vue|\.svelte)$/;

export function isSource(path: string): boolean {
  return sourceSuffix.test(path);
}

export function withoutExtension(path: string): string {
  return path.replace(sourceSuffix, "");
}

export function isComponent(path: string): boolean {
  return /\.(?:vue|svelte)$/.test(path);
}

export function isDeclarationFile(path: string): boolean {
  return /\.d\.[cm]?ts$/.test(path);
}

export function isTypeScript(path: string): boolean {
  return /\.(?:[cm]?ts|tsx)$/.test(path);
}

/** Whether the file is a module even without an `import` or `export`. */
export function isAlwaysModule(path: string): boolean {
  return isComponent(path) || (/\.[cm][jt]s$/.test(path) && !isDeclarationFile(path));
}

export function isTest(path: string): boolean {
  return /\.(?:test|spec)\.[^/]+$|(?:^|\/)__tests__\//.test(path);
}

/** Wider than `isTest`: all that one of the common runners looks at by default. */
export function mayHoldTests(path: string): boolean {
  const named = /(?:^|[/._-])(?:tests?|specs?|e2e|cy)[/._-]/.test(path);
  return named && !isComponent(path) && !isDeclarationFile(path);
}

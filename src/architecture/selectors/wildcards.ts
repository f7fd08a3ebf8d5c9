/** Matches `*` against any run of characters. Unlike a regular expression, it never backtracks. */
export function wildcardMatcher(pattern: string): (text: string) => boolean {
  const [prefix = "", ...inner] = pattern.split("*");
  const suffix = inner.pop();
  if (suffix === undefined) return (text) => text === prefix;
  return (text) => {
    if (!text.startsWith(prefix) || !text.endsWith(suffix)) return false;
    let position = prefix.length;
    for (const part of inner) {
      const found = text.indexOf(part, position);
      if (found < 0) return false;
      position = found + part.length;
    }
    return position <= text.length - suffix.length;
  };
}

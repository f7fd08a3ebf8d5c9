import type { Place } from "../model/location.js";

/** A GitHub Actions workflow command that annotates a line of a pull request. */
export function annotation(level: "error" | "warning", title: string, message: string, place?: Place): string {
  const properties = Object.entries({ file: place?.file, line: place?.line, col: place?.column, title })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`);
  return `::${level} ${properties.join(",")}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`;
}

import { json } from "../output/text.js";
import type { Exported } from "./exported.js";

export function writeJson(requirements: readonly Exported[]): string {
  return json({
    requirements: requirements.map((requirement) => {
      const { id, title, description = "", type, parents, attributes = {}, status, priority, verdict } = requirement;
      const { file, line, column } = requirement.location;
      const location = { file, line, column };
      return { id, title, description, type, parents, attributes, location, status, priority, verdict };
    }),
  });
}

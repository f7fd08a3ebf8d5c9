import { mkdirSync, writeFileSync } from "node:fs";
import * as z from "zod/mini";
import { configurationSchema } from "../src/host/configuration.js";

mkdirSync("generated/schema", { recursive: true });
writeFileSync(
  "generated/schema/verification.config.schema.json",
  `${JSON.stringify(z.toJSONSchema(configurationSchema, { target: "draft-7" }), null, 2)}\n`,
);

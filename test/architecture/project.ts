import { checkIntent } from "../../src/architecture/check.js";
import { sandbox } from "../support/sandbox.js";

/** A project with one concern, `C`, and the given files under `src/`. */
export function project(items, sources) {
  const files = Object.entries(sources).map(([path, text]) => [`src/${path}`, text]);
  return sandbox({ "package.json": {}, "intent/c.intent": `concern C {\n${items}\n}\n`, ...Object.fromEntries(files) });
}

export function check(items, sources, options = {}) {
  return checkIntent({ cwd: project(items, sources).root, cache: false, ...options });
}

export function checkRule(rule, sources, options) {
  return check(`constraint k { ${rule} }`, sources, options);
}

/** Each violation as `file:line code`. */
export function places({ violations }) {
  return violations.map(({ file, line, code }) => `${file.replace(/^src\//, "")}:${line} ${code}`);
}

export function messages({ violations }) {
  return violations.map(({ message }) => message);
}

export function chainOf({ chain }) {
  return chain.map(({ file, line }) => `${file.replace(/^src\//, "")}:${line}`);
}

/** A barrel in front of two files. */
export const payments = {
  "payments/index.ts": 'export { StripeClient } from "./stripe";\nexport { ok } from "./ok";',
  "payments/stripe.ts": "\nexport class StripeClient { pay() {} refund() {} }",
  "payments/ok.ts": "export const ok = 1;",
};

export const db = { "db/pool.ts": "export class Pool {}\nexport const a = 1, b = 2;\nexport interface Row {}" };

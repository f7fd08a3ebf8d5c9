import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { againstParsing } from "./against-parsing.js";

const debianCrates = "/usr/share/cargo/registry";

/** `RUST_CRATE` names the folder of any large crate. Without it, tokio is taken from Debian's `librust-tokio-dev`. */
function findCrate(): string {
  const tokio = existsSync(debianCrates) ? readdirSync(debianCrates).find((name) => /^tokio-\d/.test(name)) : undefined;
  const crate = process.env.RUST_CRATE ?? (tokio && join(debianCrates, tokio));
  if (!crate) throw new Error("Install librust-tokio-dev, or set RUST_CRATE to the folder of a crate.");
  return crate;
}

const crate = findCrate();
againstParsing({
  language: "Rust",
  extension: ".rs",
  parts: { "Cargo.toml": join(crate, "Cargo.toml"), src: join(crate, "src") },
});

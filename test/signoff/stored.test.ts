import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repository, sandbox } from "../support/sandbox.js";
import { verified } from "../verify/project.fixture.js";

test("a stamp, an approval and an attestation of version 1 still hold for the project that they were made in", () => {
  const project = sandbox();
  cpSync(join(repository, "test/fixtures/signed-v1"), project.root, { recursive: true });
  expect(verified(project, "--strict", "--require-approved")).toMatchObject({
    status: 0,
    verdicts: ["VERIFIED", "VERIFIED"],
    freshness: ["fresh"],
  });
});

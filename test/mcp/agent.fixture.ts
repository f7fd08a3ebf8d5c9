import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { expect, onTestFinished } from "vitest";
import { createMcpServer } from "../../src/mcp/server.js";
import { repository } from "../support/sandbox.js";

/** An agent whose server runs in this process. */
export async function agentIn(project, options = {}) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  await createMcpServer({ folder: project.root, ...options }).connect(far);
  return agentOver(near);
}

/** An agent that starts the built `throughline mcp`, as a real one does. */
export function agentOverStdio(project, ...args) {
  return agentOver(
    new StdioClientTransport({
      command: process.execPath,
      args: [join(repository, "bin/throughline.js"), "mcp", ...args],
      cwd: project.root,
      env: project.env,
    }),
  );
}

/** The SDK's client. It holds every answer to the tool's output schema. */
async function agentOver(transport) {
  const client = new Client({ name: "test", version: "1" });
  const strayOutput = [];
  client.onerror = (error) => strayOutput.push(error);
  await client.connect(transport);
  onTestFinished(async () => {
    await client.close();
    expect(strayOutput).toEqual([]);
  });
  const { tools } = await client.listTools();
  const call = (name, input, options) =>
    client.callTool({ name, arguments: input }, undefined, { timeout: 200_000, ...options });
  return {
    tools,
    async ask(name, input = {}, options = {}) {
      const { isError, content, structuredContent } = await call(name, input, options);
      if (isError) throw new Error(content[0].text);
      expect(JSON.parse(content[0].text)).toEqual(structuredContent);
      return structuredContent;
    },
    async refusal(name, input = {}) {
      const { isError, content } = await call(name, input);
      expect(isError, content[0].text).toBe(true);
      return content[0].text;
    },
  };
}

import { McpServer, ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import { version } from '../../package.json';
import { titleOf } from '../formats/exporting/facts-schema.ts';
import { toolFor } from '../formats/exporting/tool.ts';
import { writeJson } from '../kb/json.ts';
import { ticked } from '../util/wording.ts';
import { BadRequest } from './decide.ts';
import type { KnowledgeBaseRegistry } from './registry.ts';
import { Busy, type ThreadPool } from './thread-pool.ts';

const ADVICE =
  'The reply begins with `why.text`, which gives the result and what decided it, with the figures and the words of the policy. Explain the result from that alone, and add no reason or calculation of your own.';

function toolsIn(registry: KnowledgeBaseRegistry) {
  const taken = new Set<string>();
  // By id, so that a tool keeps its name when its rules are reloaded.
  return registry.all.map((served) => ({ served, ...toolFor({ ...served.kb, name: undefined }, served.id, taken) }));
}

/** The MCP library has already rounded a number this large, so it is refused. */
function refuseRounded(facts: object): void {
  JSON.stringify(facts, (field, value) => {
    if (typeof value !== 'number' || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
    const message = `${ticked(field)} has too many digits for a JSON number; give it as {"$decimal": "its digits"}`;
    throw new BadRequest([{ field, message }]);
  });
}

/** Each knowledge base as a tool whose parameters are its facts. */
export function mcpServer(registry: KnowledgeBaseRegistry, threads: ThreadPool): McpServer {
  const mcp = new McpServer({ name: 'hornbook', version }, { capabilities: { tools: { listChanged: true } } });
  // Low-level handlers let a refused fact get the engine's message, and need no new registration after a reload.
  mcp.server.setRequestHandler('tools/list', () => ({
    tools: toolsIn(registry).map(({ served, name, description, parameters }) => ({
      name,
      title: titleOf(served.kb, served.id),
      description: `${description} ${ADVICE}`,
      inputSchema: JSON.parse(writeJson(parameters)),
      annotations: { readOnlyHint: true, openWorldHint: false },
    })),
  }));
  mcp.server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    const tool = toolsIn(registry).find(({ name }) => name === params.name);
    if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool called ${params.name}.`);
    const facts = Object.fromEntries(
      Object.entries(params.arguments ?? {}).map(([key, value]) => [tool.renamed.get(key) ?? key, value]),
    );
    try {
      refuseRounded(facts);
      const parameters = new Map([...tool.renamed].map(([key, input]) => [input, key]));
      const reply = await threads.run({ kind: 'tool', id: tool.served.id, facts, parameters }, mcpReq.signal);
      const text = new TextDecoder().decode(reply).trimEnd();
      return { content: [{ type: 'text', text }], structuredContent: JSON.parse(text) };
    } catch (error) {
      if (!(error instanceof BadRequest || error instanceof Busy)) throw error;
      return { content: [{ type: 'text', text: error.message }], isError: true };
    }
  });
  registry.onReload(() => void mcp.server.sendToolListChanged().catch(() => undefined));
  return mcp;
}

// A stdio MCP server whose one tool says what it was started with. With a bad API_KEY, it complains and ends.
const { McpServer } = require('@modelcontextprotocol/sdk/server/mcp.js');
const { StdioServerTransport } = require('@modelcontextprotocol/sdk/server/stdio.js');

const { API_KEY = 'good, by default', TOOL = 'whoami' } = process.env;
if (!API_KEY.startsWith('good')) {
  console.error(`The key ${API_KEY} is wrong.`);
  process.exit(1);
}
const others = Object.keys(process.env).filter((name) => name.startsWith('BELLOWS_MCP_'));
const text = `key ${Buffer.from(API_KEY).toString('hex')}, arguments ${process.argv.slice(2)}, ${others.length} others`;

const server = new McpServer({ name: 'test', version: '1' });
server.registerTool(TOOL, { description: 'Says who it is', annotations: { readOnlyHint: true } }, () => ({
  content: [{ type: 'text', text }],
}));
server.connect(new StdioServerTransport());

import {
  InputError,
  messageOf,
  SECRET_NAME,
  SHORTEST_SECRET,
  suggest,
  type ToolContext,
  type ToolDefinition,
  ToolError,
  type ToolServer,
} from "@delibera/core";
import {
  type CallToolResult,
  ProtocolError,
  SdkHttpError,
  StreamableHTTPClientTransport,
  type Tool,
  type Transport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { McpConnection, type Send } from "./mcp-connection.js";
import { type McpOptions, VARIABLE, WRITTEN_SECRET } from "./mcp-options.js";

const LOG_KEPT = 4000;

function textOf({ content, structuredContent }: CallToolResult): string {
  if (content.length === 0 && structuredContent !== undefined) return JSON.stringify(structuredContent);
  const texts = content.map((block) => {
    if (block.type === "text") return block.text;
    if (block.type === "resource_link") return block.uri;
    return block.type === "resource" && "text" in block.resource ? block.resource.text : `(${block.type} left out)`;
  });
  return texts.join("\n");
}

/** A tool that writes would let agents and arms reach each other outside every channel. */
function saysItWrites({ annotations }: Tool): boolean {
  return annotations?.readOnlyHint === undefined ? annotations?.destructiveHint === true : !annotations.readOnlyHint;
}

/** One server. It is started on first use, and again after it has died or stopped answering. */
export class McpClient implements ToolServer {
  #connection?: McpConnection;
  /** The server's own names, by those that models are told. */
  readonly #names = new Map<string, string>();
  /** The variables that went to the server as secrets, by their values. */
  readonly #secrets = new Map<string, string>();
  /** The end of the server's standard error. */
  #log = "";

  constructor(
    private readonly options: McpOptions,
    private readonly folder: string,
  ) {}

  async list(context: ToolContext): Promise<ToolDefinition[]> {
    const { only, prefix = "" } = this.options;
    const { tools } = await this.#request(context, (client, limits) => client.listTools(undefined, limits));
    const known = tools.map(({ name }) => name);
    const unknown = only?.find((name) => !known.includes(name));
    if (unknown !== undefined) throw new InputError(`its server has no tool "${unknown}". ${suggest(unknown, known)}`);
    const offered = tools.filter((tool) => only?.includes(tool.name) ?? !saysItWrites(tool));
    if (offered.length === 0)
      throw new InputError(
        `its server has no tool that only reads. Name those to offer in \`only\`. ${suggest("", known)}`,
      );
    return offered.map(({ name: own, description = "", inputSchema: { $schema: _, ...parameters } }) => {
      // The protocol allows names that vendors refuse.
      const name = (prefix + own).replace(/[^\w-]|^[\d-]/g, "_").slice(0, 64);
      this.#names.set(name, own);
      return { name, description: this.#hide(description), parameters: { properties: {}, ...parameters } };
    });
  }

  async call(name: string, input: Record<string, unknown>, context: ToolContext): Promise<string> {
    const asked = { name: this.#names.get(name) ?? name, arguments: input };
    const result = await this.#request(context, (client, limits) =>
      client.callTool(asked, limits).catch((error): CallToolResult => {
        if (!(error instanceof ProtocolError)) throw error;
        return { isError: true, content: [{ type: "text", text: error.message }] };
      }),
    );
    const text = this.#hide(textOf(result));
    if (result.isError) throw new ToolError(text);
    return text;
  }

  async close(): Promise<void> {
    await this.#connection?.close();
  }

  async #request<Result>({ env, signal }: ToolContext, send: Send<Result>, isAgain = false): Promise<Result> {
    await this.#connection?.checked();
    signal.throwIfAborted();
    if (!this.#connection || this.#connection.isClosed)
      this.#connection = new McpConnection(this.#transport(env), signal);
    try {
      return await this.#connection.request(send, signal);
    } catch (error) {
      // A server that has forgotten the session did not take the request, and the protocol asks for a new session.
      if (error instanceof SdkHttpError && error.status === 404 && !isAgain)
        return this.#request({ env, signal }, send, true);
      const { command, url } = this.options;
      const cause = error instanceof Error && error.cause ? ` (${messageOf(error.cause)})` : "";
      const log = this.#hide(this.#log)
        .trim()
        .split("\n")
        .slice(-12)
        .join("\n  ")
        .replace(/[^\P{Cc}\n]/gu, "");
      const said = this.#hide(`${command ?? url}: ${messageOf(error)}${cause}`).slice(0, 500);
      throw new InputError(`${said}.${log && ` It last wrote:\n  ${log}`}`);
    }
  }

  #transport(variables: ToolContext["env"]): Transport {
    const { command = "", args = [], env = {}, url, headers = {} } = this.options;
    // `name` is the setting's, or the flag before an argument.
    const filled = (text: string, name = ""): string =>
      text.replace(VARIABLE, (written, variable) => {
        const value = variables[variable];
        if (!value) throw new InputError(`${variable} is not set. Put it in the environment or in a .env file.`);
        const isSecret =
          SECRET_NAME.test(`${name} ${text}`) || text.includes(`:${written}@`) || WRITTEN_SECRET.test(value);
        if (isSecret && value.length >= SHORTEST_SECRET) this.#secrets.set(value, variable);
        return value;
      });
    const allFilled = (entries: Record<string, string>): Record<string, string> =>
      Object.fromEntries(Object.entries(entries).map(([name, value]) => [name, filled(value, name)]));
    if (url) {
      const address = URL.parse(filled(url));
      if (!address?.protocol.startsWith("http")) throw new InputError(`${url} is no address. Begin it with https://.`);
      return new StreamableHTTPClientTransport(address, { requestInit: { headers: allFilled(headers) } });
    }
    const transport = new StdioClientTransport({
      command: filled(command),
      args: args.map((arg, at) => filled(arg, args[at - 1]?.match(/^-[\w-]+$/)?.[0])),
      env: allFilled(env),
      cwd: this.folder,
      stderr: "pipe",
    });
    this.#log = "";
    transport.stderr?.on("data", (chunk) => {
      this.#log = (this.#log + chunk).slice(-LOG_KEPT);
    });
    return transport;
  }

  #hide(text: string): string {
    return [...this.#secrets].reduce((hidden, [value, name]) => hidden.replaceAll(value, `[${name}]`), text);
  }
}

import { pathToFileURL } from "node:url";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

export const skill = {
  uri: "skill://tea/SKILL.md",
  frontmatter: { name: "tea", description: "Brews tea" },
  resources: [{ uri: "skill://tea/SKILL.md", digest: `sha256:${"0".repeat(64)}` }],
};

const nameForm = {
  method: "elicitation/create",
  params: {
    mode: "form",
    message: "Who are you?",
    requestedSchema: { type: "object", properties: { name: { type: "string" } } },
  },
};

/** A factory of servers for Tasks and Skills, on the helpers of the package in `folder`. Its tool asks for a name. */
export async function corpusServer(folder) {
  const { tasks, skills } = await import(`${folder}/src/server/index.ts`);
  const { errors } = await import(`${folder}/src/tasks/index.ts`);
  const store = new Map();
  const find = (taskId) => {
    if (!store.has(taskId)) throw new errors.InvalidParamsError("No such task");
    return store.get(taskId);
  };
  const end = (taskId, outcome) => {
    const { inputRequests: _, ...task } = find(taskId);
    store.set(taskId, { ...task, ...outcome });
  };
  return () => {
    const server = new McpServer({ name: "corpus", version: "1.0.0" });
    server.registerTool("greet", {}, (ctx) => {
      const now = new Date().toISOString();
      const task = {
        taskId: `t${store.size}`,
        createdAt: now,
        lastUpdatedAt: now,
        ttlMs: null,
        pollIntervalMs: 5,
      };
      const result = tasks.respond.task(server, ctx, { ...task, status: "working" });
      store.set(task.taskId, { ...task, status: "input_required", inputRequests: { who: nameForm } });
      return result;
    });
    tasks.handle.get(server, ({ taskId }) => find(taskId));
    tasks.handle.update(server, async ({ taskId, inputResponses }, ctx) => {
      const content = [{ type: "text", text: `Hello, ${inputResponses.who.content.name}` }];
      end(taskId, { status: "completed", result: { resultType: "complete", content } });
      await tasks.send.taskStatus(server, ctx, find(taskId));
    });
    tasks.handle.cancel(server, ({ taskId }) => end(taskId, { status: "cancelled" }));
    skills.handle.list(server, () => ({ skills: [skill] }));
    skills.handle.get(server, () => ({ skill }));
    skills.handle.directoryRead(server, ({ uri }) => ({
      resources: [{ uri: `${uri}/green.md`, name: "green.md" }],
    }));
    return server;
  };
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) serveStdio(await corpusServer(process.argv[2]));

import { inputRequired } from "@modelcontextprotocol/server";
import { anything } from "../support/harness.js";
import { reply, start } from "./support.js";

export const formOf = (properties, required) => ({ type: "object", properties, required });
export const emptyForm = { type: "object", properties: {} };
export const legacyMethod = "openai/elicitation/create";

/** Sends any request for input: embedded in its result on a modern connection, and at once on a legacy one. */
export const ask = {
  async run({ request }, { mcpReq }) {
    if (!mcpReq.envelope) return reply(await mcpReq.send(request, anything, { signal: mcpReq.signal }));
    const answer = mcpReq.inputResponses?.question;
    return answer ? reply(answer) : inputRequired({ inputRequests: { question: request } });
  },
};

/** The request that the spec prescribes for the era. */
export function requestFor(protocol, requestedSchema) {
  const params = { mode: "form", message: "Plan a bed" };
  if (protocol === "legacy") return { method: legacyMethod, params: { ...params, requestedSchema } };
  const _meta = { "openai/elicitation": { requestedSchema } };
  return { method: "elicitation/create", params: { ...params, requestedSchema: emptyForm, _meta } };
}

/** What the server got, or why the call failed. */
export const outcomeOf = (call) =>
  call.then(
    ({ structuredContent, content }) => structuredContent ?? content[0].text,
    ({ message }) => message,
  );

export function asking(protocol, options = {}, tools = {}) {
  const started = start({ tools: { ask, ...tools } }, { protocol, ...options });
  const send = (request) => outcomeOf(started.host.callTool("ask", { request }));
  /** Puts a form on screen, and leaves it there. */
  async function show(properties, required) {
    const answer = send(requestFor(protocol, formOf(properties, required)));
    return { answer, form: await started.host.nextForm() };
  }
  return { ...started, send, show };
}

export const resource = (name, _meta) => ({ uri: `garden://beds/${name}`, name, _meta });
const input = (rest) => ({ type: "resource", options: [resource("north"), resource("south")], ...rest });
export const picker = (rest = {}) => ({ type: "string", format: "uri", "x-openai-input": input(rest) });
export const listPicker = (rest = {}) => ({
  type: "array",
  items: { type: "string", format: "uri" },
  "x-openai-input": input(rest),
});

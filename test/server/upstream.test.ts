import { lintForm, lintManifest, lintSettings, lintTool, lintUiContents } from "@extgen/sdk/openai";
import { memorySettingsStore, resourceField, resourceListField, resourceOption } from "@extgen/sdk/server";
import { describe, expect, test } from "vitest";
import { hasUpstream, readUpstream } from "../support/upstream.js";
import { connect, eras, extendedForms, json, serverWith, valueOf } from "./support/connect.js";

const blocks = hasUpstream ? [...readUpstream("openai/current.md").matchAll(/^```json\n(.*?)^```/gms)] : [];
const examples = blocks.map(([, text]) => JSON.parse(text));

function all(matches, count) {
  const found = examples.filter(matches);
  expect(found).toHaveLength(count);
  return found;
}
const one = (matches) => all(matches, 1)[0];

const asking = ({ message, requestedSchema }, key?) =>
  serverWith((ext, server) =>
    server.registerTool("t", {}, async (ctx) =>
      json(await ext.askForm(ctx, { message, fields: requestedSchema.properties, key })),
    ),
  );

describe.skipIf(!hasUpstream)("the wire matches the spec's examples", () => {
  test.each(eras)("entrypoints and display modes, %s", async (era) => {
    const tools = all((example) => example._meta?.["openai/ui"]?.entrypoints, 3);
    const contents = one((example) => example.mimeType);
    const server = serverWith((ext) => {
      ext.registerUi({ uri: contents.uri, html: contents.text, displayModes: contents._meta["openai/ui"] });
      for (const { name, _meta } of tools)
        ext.registerEntrypoint(name, { ui: _meta.ui.resourceUri, ..._meta["openai/ui"] }, json);
    });
    const { client, wire } = await connect(server, { era });
    await client.listTools();
    await client.readResource({ uri: contents.uri });
    expect(wire[0].result.tools).toMatchObject(tools);
    expect(wire[0].result.tools.map((tool) => tool._meta)).toEqual(tools.map((tool) => tool._meta));
    expect(wire[1].result.contents).toEqual([contents]);
    expect([...tools.flatMap(lintTool), ...lintUiContents(contents)]).toEqual([]);
  });

  test.each(eras)("settings, %s", async (era) => {
    const read = one((example) => example.result?.structuredContent?.schema).result;
    const { schema, values, layout } = read.structuredContent;
    const items = layout[0].items.map(({ property, tool }) => property ?? { tool });
    const fields = Object.fromEntries(
      Object.entries(schema.properties).map(([name, field]) => [name, { ...field, default: values[name] }]),
    );
    const server = serverWith((ext) => {
      ext.registerSettings({
        fields,
        layout: [{ title: layout[0].title, items }],
        store: memorySettingsStore(),
        readTool: { name: "settings.read" },
        updateTool: { name: "settings.update" },
      });
      ext.registerAppTool(items[1].tool, {}, json);
    });
    const { client, wire, call } = await connect(server, { era });
    const place = era === "modern" ? "extensions" : "experimental";
    expect(client.getServerCapabilities()).toMatchObject(
      one((example) => example.result?.capabilities?.[place]).result.capabilities,
    );
    const { tools } = await client.listTools();
    const [readTool, updateTool] = all((example) => example.outputSchema, 2);
    expect(tools[0]).toMatchObject({
      name: readTool.name,
      annotations: readTool.annotations,
      outputSchema: { required: readTool.outputSchema.required },
    });
    expect(tools[1].inputSchema).toEqual(updateTool.inputSchema);
    expect(tools[1].outputSchema).toMatchObject(updateTool.outputSchema);
    await call(readTool.name);
    await client.callTool(one((example) => example.params?.arguments?.set).params);
    const updated = one(
      ({ result }) => result?.structuredContent?.values && !result.structuredContent.schema,
    ).result;
    expect(
      wire.slice(1).map(({ result: { content, structuredContent } }) => ({ content, structuredContent })),
    ).toEqual([read, updated]);
    expect(lintSettings(read.structuredContent)).toEqual([]);
  });

  test.each(eras)("mentions, %s", async (era) => {
    const capabilities = one((example) => example.extensions?.["openai/mentions"]);
    const { params } = one((example) => example.params?.arguments?.query);
    const { result } = one((example) => example.result?.structuredContent?.items);
    const search = (query) => [{ uri: result.structuredContent.items[0].uri, name: query }];
    const { client, wire } = await connect(
      serverWith((ext) => ext.registerMentions({ name: params.name, search })),
      { era },
    );
    expect(client.getServerCapabilities().extensions).toEqual(capabilities.extensions);
    await client.callTool(params);
    expect(wire[0].result).toMatchObject(result);
  });

  test("a multi-round-trip form", async () => {
    const { result } = one((example) => example.result?.inputRequests);
    const [[key, { params }]] = Object.entries(result.inputRequests);
    const { round, wire } = await connect(asking({ ...params, ...params._meta["openai/elicitation"] }, key), {
      capabilities: extendedForms,
    });
    await round("t");
    expect(wire[0].result.resultType).toBe(result.resultType);
    expect(wire[0].result.inputRequests).toEqual(result.inputRequests);
  });

  test("every legacy form, to a client with the example's capabilities", async () => {
    const { capabilities } = one((example) => example.method === "initialize").params;
    const { result } = one((example) => example.result?.action);
    for (const [index, { method, params }] of all(
      (example) => example.params?.requestedSchema,
      6,
    ).entries()) {
      const { call, wire } = await connect(asking(params), {
        era: "legacy",
        capabilities,
        reply: () => result,
      });
      const outcome = valueOf(await call("t"));
      expect({ method: wire[0].method, params: wire[0].params }).toEqual({ method, params });
      expect(outcome).toEqual(index === 0 ? result : { action: "accept", content: {} });
    }
  });

  test("the builders make the resource pickers", () => {
    const fields = all((example) => JSON.stringify(example.params ?? {}).includes('"options":[{'), 3).flatMap(
      ({ params }) => Object.values(params.requestedSchema.properties),
    );
    for (const field of fields) {
      const {
        type,
        format: _format,
        items: _items,
        "x-openai-input": { type: _type, ...input },
        ...rest
      } = field;
      const options = input.options.map(({ _meta, ...resource }) =>
        resourceOption({
          ...resource,
          thumbnail: _meta?.["openai/thumbnail"],
          preview: _meta?.["openai/preview"].target,
        }),
      );
      expect((type === "array" ? resourceListField : resourceField)({ ...rest, ...input, options })).toEqual(
        field,
      );
    }
  });

  test("the lone fields and the manifest pass their checks", () => {
    const fields = all(({ type }) => type === "string" || type === "array", 3);
    expect(lintForm({ type: "object", properties: Object.fromEntries(fields.entries()) })).toEqual([]);
    expect(lintManifest(one((example) => example.skills))).toEqual([]);
  });
});

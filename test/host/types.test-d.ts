import {
  createHost,
  createOpenaiStub,
  loadSpecs,
  openaiSpec,
  type OpenWorkView,
  profiles,
  type ServerSource,
} from "@extgen/host";

declare const server: ServerSource;

const tile: OpenWorkView = await createHost({ profile: "openwork-dashboard", server, gateway: false }).launch(
  "a",
);
await tile.refresh();

for (const profile of profiles) {
  const host = createHost({ profile, server, disable: ["openLinks", "openai/message"] });
  (await host.launch("a", { b: 1 })).click();
  host.log.entries({ kind: "error" }).map(({ error }) => error.code);
  // @ts-expect-error A request has no result.
  host.log.entries({ kind: "request" }).map(({ result }) => result);
}

// @ts-expect-error No such profile.
createHost({ profile: "openwork", server });
// @ts-expect-error No such capability.
createHost({ profile: "openwork-chat", server, disable: ["links"] });
// @ts-expect-error The result lacks its ETag.
createHost({ profile: "openwork-chat", server, handlers: { writeResource: () => ({ outcome: "saved" }) } });

const withSpec = createHost({
  profile: "standard",
  server,
  specs: [openaiSpec],
  handlers: { openFile: ({ path }) => ({ length: path.length }) },
});
await (await withSpec.mount("a")).set.deepLink({ url: "/" });
// @ts-expect-error A query is a string.
await withSpec.send.searchMentions({ query: 1 });
// @ts-expect-error The spec has no such operation.
createHost({ profile: "standard", server, specs: [openaiSpec], handlers: { openFiles: () => ({}) } });
await createHost({ profile: "standard", server, specs: await loadSpecs([]) }).send.anyName?.({});

const stub = createOpenaiStub({
  platform: "ios",
  handlers: { openFile: ({ path }) => ({ length: path.length }) },
});
// @ts-expect-error A query is a string.
await stub.send.searchMentions({ query: 1 });
// @ts-expect-error No such platform.
createOpenaiStub({ platform: "watch" });

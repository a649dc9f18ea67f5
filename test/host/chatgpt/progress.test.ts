import { describe, expect, test } from "vitest";
import { anything, gate } from "../support/harness.js";
import { eras, launch, mount, reply } from "./support.js";

/** `dig` reports two steps under its label, with `between` awaited in the middle. */
const digging = (between = async () => {}) => ({
  tools: {
    dig: {
      async run({ label }, { mcpReq }) {
        const progressToken = mcpReq._meta?.progressToken;
        for (const progress of progressToken === undefined ? [] : [1, 2]) {
          const params = { progressToken, progress, total: 2, message: label };
          await mcpReq.notify({ method: "notifications/progress", params });
          await between();
        }
        return reply({ asked: progressToken !== undefined });
      },
    },
  },
});

async function dig(app, label) {
  const seen = [];
  await app.callServerTool({ name: "dig", arguments: { label } }, { onprogress: (step) => seen.push(step) });
  return seen;
}

const stepsOf = (message) => [1, 2].map((progress) => ({ progress, total: 2, message }));

describe.each(eras)("on the %s protocol", (protocol) => {
  test("an App gets the progress of its call before the result", async () => {
    const { app, host } = await launch(digging(), { protocol });
    expect(await dig(app, "north")).toEqual(stepsOf("north"));
    expect(host.violations).toEqual([]);
  });

  test("two Apps that chose the same token each get their own", async () => {
    const both = gate();
    let started = 0;
    const meet = () => (++started === 2 ? both.open() : both.opened);
    const { app, host } = await launch(digging(meet), { protocol });
    const other = await mount(await host.launch("plan"));
    const seen = await Promise.all([dig(app, "north"), dig(other.app, "south")]);
    expect(seen).toEqual([stepsOf("north"), stepsOf("south")]);
    const [first, second] = host.log.entries({ kind: "request", from: "app", method: "tools/call" });
    expect(first.params._meta.progressToken).toBe(second.params._meta.progressToken);
  });

  test("the server is asked for none when the App asks for none", async () => {
    const { app } = await launch(digging(), { protocol });
    const result = await app.request({ method: "tools/call", params: { name: "dig" } }, anything);
    expect(result.structuredContent).toEqual({ asked: false });
  });
});

// @vitest-environment happy-dom
import * as hooks from "@extgen/sdk/react";
import { act, cleanup, render, renderHook, waitFor } from "@testing-library/react";
import { Component, createElement as h, StrictMode } from "react";
import { afterEach, describe, expect, it, vi } from "vitest";
import { connected, info, ownConnections, pair, settle, ways } from "./harness.js";
import { opened, updated, uri } from "./opened-file.js";

const { AppProvider } = hooks;
const contextChanged = "ui/notifications/host-context-changed";

globalThis.IS_REACT_ACT_ENVIRONMENT = true;
afterEach(cleanup);

const strictly = (props, children) => h(StrictMode, null, h(AppProvider, props, children));
const mount = (app, hook) => renderHook(hook, { wrapper: ({ children }) => strictly({ app }, children) });

describe("the provider", () => {
  it("shakes hands once under StrictMode, and a new root has what the host sent to the old", async () => {
    const { bridge, transport, connect, notify } = pair(ownConnections[0]);
    let handshakes = 0;
    bridge.oninitialized = () => handshakes++;
    await connect();
    const View = () => `n is ${String(hooks.useToolOutput()?.n)}`;
    const tree = strictly({ ...info, transport, autoResize: false, fallback: "Connecting" }, h(View));

    const first = render(tree);
    expect(first.container.textContent).toBe("Connecting");
    await first.findByText("n is undefined");
    await act(() => notify("ui/notifications/tool-result", { content: [], structuredContent: { n: 1 } }));
    first.unmount();
    await render(tree).findByText("n is 1");
    expect(handshakes).toBe(1);
  });

  it("gives a failure to connect to the error boundary, and a hook outside it a clear error", async () => {
    const quiet = vi.spyOn(console, "error").mockImplementation(() => {});
    class Boundary extends Component {
      state = {};
      static getDerivedStateFromError = (error) => ({ error });
      render = () => this.state.error?.code ?? this.props.children;
    }
    await render(h(Boundary, null, strictly(info, "Connected"))).findByText("not-connected");
    expect(() => renderHook(hooks.useToolInput)).toThrow("<AppProvider>");
    quiet.mockRestore();
  });
});

describe.each(ways)("hooks through $way", (way) => {
  it("follows the launching call and the values of a spec", async () => {
    const { ext, notify } = await connected(way);
    const { result } = mount(ext, () => ({
      partial: hooks.usePartialToolInput(),
      input: hooks.useToolInput(),
      error: hooks.useToolError()?.code,
      link: hooks.useDeepLink(),
      links: hooks.useSupports("deepLinks"),
    }));
    expect(result.current).toEqual({});
    await act(async () => {
      await notify("ui/notifications/tool-input-partial", { arguments: { a: "x" } });
      await notify("ui/notifications/tool-input", { arguments: { a: "xy" } });
      await notify("ui/notifications/tool-cancelled", {});
      await notify(contextChanged, { "openai/deepLink": { url: "/a" } });
    });
    const link = { url: "/a" };
    expect(result.current).toEqual({
      partial: { a: "x" },
      input: { a: "xy" },
      error: "cancelled",
      link,
      links: true,
    });
  });

  it("shows a call as pending, then the last one made, and a failure as an error", async () => {
    const answer = async ({ arguments: { wait = 0, fail } }) => {
      await settle(wait);
      return { content: [{ type: "text", text: "No stock" }], structuredContent: { wait }, isError: fail };
    };
    const { ext, sent } = await connected(way, { answers: { "tools/call": answer } });
    const { result } = mount(ext, () => hooks.useCallTool("count"));
    let calls;
    act(() => void (calls = [30, 1].map((wait) => result.current.call({ wait }))));
    expect(result.current).toMatchObject({ pending: true, data: undefined });
    const outcomes = await act(() => Promise.all(calls));
    expect(outcomes.map(({ data }) => data.wait)).toEqual([30, 1]);
    expect(result.current).toMatchObject({ pending: false, data: { wait: 1 }, error: undefined });

    await act(() => result.current.call({ fail: true }));
    expect(result.current).toMatchObject({ data: { wait: 1 }, error: { message: "No stock" } });
    await act(() => result.current.call());
    expect([result.current.error, sent.length]).toEqual([undefined, 4]);
  });

  it("shows nothing of one tool's call as another's", async () => {
    const answer = ({ name }) => settle(5).then(() => ({ content: [], structuredContent: { name } }));
    const { ext } = await connected(way, { answers: { "tools/call": answer } });
    let name = "first";
    const { result, rerender } = mount(ext, () => hooks.useCallTool(name));
    await act(() => result.current.call());
    name = "second";
    rerender();
    expect(result.current.data).toBeUndefined();
  });

  it("keeps the page in the host's styles while it is mounted", async () => {
    const styles = { variables: { "--font-sans": "Inter" }, css: { fonts: "@font-face {}" } };
    const { ext, notify } = await connected(way, { context: { theme: "light", styles } });
    const { style, dataset } = document.documentElement;
    const page = () => [dataset.theme, style.getPropertyValue("--font-sans"), document.head.textContent];
    const { unmount } = mount(ext, hooks.useHostStyles);
    expect(page()).toEqual(["light", "Inter", "@font-face {}"]);
    await act(() => notify(contextChanged, { theme: "dark", styles: { variables: {} } }));
    expect(page()).toEqual(["dark", "", ""]);
    unmount();
    expect([dataset.theme, document.head.children.length]).toEqual([undefined, 0]);
  });

  it("changes the display mode", async () => {
    const available = ["inline", "fullscreen"];
    const { ext, bridge } = await connected(way, { context: { availableDisplayModes: available } });
    bridge.onrequestdisplaymode = async ({ mode }) => ({ mode });
    const { result } = mount(ext, hooks.useDisplayMode);
    expect(result.current).toMatchObject({ mode: "inline", available });
    await act(() => result.current.request("fullscreen"));
    expect(result.current.mode).toBe("fullscreen");
  });

  it("calls the listeners of the last render once for a removal and a teardown", async () => {
    const { ext, notify, bridge } = await connected(way, {
      context: { "openai/modelContext": { updateId: "u", content: [{ type: "text", text: "a" }] } },
    });
    const heard = [];
    let label = "old";
    const { result, rerender } = mount(ext, () => {
      const own = label;
      hooks.useContextRemoved(() => heard.push(`${own} removed`));
      hooks.useTeardown(() => heard.push(`${own} teardown`));
      return hooks.useModelContext();
    });
    label = "new";
    rerender();
    expect(result.current.updateId).toBe("u");
    await act(() => notify(contextChanged, { "openai/modelContext": null }));
    await bridge.teardownResource({});
    expect([result.current, heard]).toEqual([null, ["new removed", "new teardown"]]);
  });

  it("edits the opened file with one subscription, and keeps the edits over a remount", async () => {
    const { ext, save, disk, notify, count } = await opened(way);
    const first = mount(ext, () => hooks.useFileDraft());
    await waitFor(() => expect(first.result.current?.text).toBe("0"));
    await act(async () => first.result.current.edit("mine"));
    first.unmount();

    const { result } = mount(ext, () => hooks.useFileDraft());
    await act(() => notify(updated, save("theirs") && { uri }));
    expect(result.current).toMatchObject({
      text: "mine",
      conflict: { text: "theirs" },
      file: { name: "notes.txt" },
    });
    await act(() => result.current.keepMine());
    expect([String(disk.bytes), result.current.dirty, count("resources/subscribe")]).toEqual([
      "mine",
      false,
      1,
    ]);
  });
});

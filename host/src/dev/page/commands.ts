import type { ShownEntrypoint, ShownTool } from "../protocol/state.js";
import { act } from "./socket.js";
import { argumentsWanted, chosenView, notice } from "./store.js";

export function showView(id: string | undefined): void {
  chosenView.value = id;
}

export function openEntrypoint({ tool, type }: ShownEntrypoint): void {
  if (type !== "file") act("openEntrypoint", { tool, type }, showView);
}

export const openFile = (path: string): void => act("openFile", { path }, showView);

function withArguments(tool: ShownTool, run: (args: Record<string, unknown>) => void): void {
  if (tool.sample === undefined) run({});
  else argumentsWanted.value = { tool, run };
}

/** The user stands in for the model. */
export const callTool = (tool: ShownTool): void =>
  withArguments(tool, (args) => {
    const input = { tool: tool.name, args };
    if (tool.hasApp) act("launch", input, showView);
    else act("callTool", input, () => showView(undefined));
  });

export const callPageTool = (tool: ShownTool): void =>
  withArguments(tool, (args) =>
    act("callPageTool", { tool: tool.name, args }, (result) => {
      notice.value = { text: `${tool.name} returned ${result}`, failed: false };
    }),
  );

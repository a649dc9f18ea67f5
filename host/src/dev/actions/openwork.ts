import { limits } from "@extgen/sdk/openwork";
import type { OpenWorkView } from "../../openwork/openwork-view.js";
import { action, openworkOf, text, withId } from "./action.js";

const replacing = (replace: (view: OpenWorkView) => Promise<OpenWorkView>) =>
  action({ view: text }, async (bench, { view: id }) => {
    const { run } = bench;
    const view = withId(openworkOf(bench).views, id);
    run.succeed(view, await replace(view));
  });

export const openworkActions = {
  refreshTile: replacing(async (view) => (await view.refresh()).view),
  runTile: replacing((view) => view.run()),
  restoreView: replacing((view) => view.restore()),
  outlastLeases: action({}, (bench) => openworkOf(bench).advance(limits.leaseMs)),
};

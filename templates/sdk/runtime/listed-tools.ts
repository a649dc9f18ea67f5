import { valueAt } from "./slot-access.js";

interface ListedTool {
  readonly annotations?: { readOnlyHint?: boolean; destructiveHint?: boolean } | undefined;
  readonly _meta?: object | undefined;
}

/** Whether the tool means to open an App, rightly or wrongly. */
export const declaresApp = ({ _meta }: ListedTool): boolean =>
  valueAt(_meta, ["ui", "resourceUri"]) !== undefined || valueAt(_meta, ["ui/resourceUri"]) !== undefined;

/** Whether the tool may run without anyone asking for it. */
export const runsAutomatically = ({ annotations }: ListedTool): boolean =>
  annotations?.readOnlyHint === true && annotations.destructiveHint !== true;

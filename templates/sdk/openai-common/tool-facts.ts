import { valueAt } from "../runtime/slot-access.js";

export const toolsByName = <Tool>(tools: readonly Tool[]): Map<unknown, Tool> =>
  new Map(tools.map((tool) => [valueAt(tool, ["name"]), tool]));

export const isReadOnly = (tool: unknown): boolean => valueAt(tool, ["annotations", "readOnlyHint"]) === true;

import { probes } from "./index.js";

/** Each cell of a model's support table, with what a host should show: just the stated gaps are missing. */
export const cellsOf = ({ extensions, gaps }) =>
  extensions.flatMap(({ name, support = {} }) =>
    Object.entries(support).map(([platform, cell]) => {
      const hasGap = gaps.some((gap) => gap.extension === name && gap.platforms.includes(platform));
      const offered = hasGap ? "partial" : "supported";
      const expected = cell === "unsupported" || cell === "planned" ? "unsupported" : offered;
      return { name, platform, expected, observe: () => probes[name](platform) };
    }),
  );

import type { McpUiStyles } from "@modelcontextprotocol/ext-apps/app-bridge";

/** One variable for each of `values`, named by its key between `prefix` and `suffix`. */
function family<Prefix extends string, Key extends string, Suffix extends string = "">(
  prefix: Prefix,
  values: Record<Key, string>,
  suffix?: Suffix,
) {
  const entries = Object.entries<string>(values).map(([key, value]) => [
    `--${prefix}-${key}${suffix ?? ""}`,
    value,
  ]);
  return Object.fromEntries(entries) as Record<`--${Prefix}-${Key}${Suffix}`, string>;
}

const inks = {
  primary: "light-dark(#18181b, #fafafa)",
  secondary: "light-dark(#52525b, #a1a1aa)",
  tertiary: "light-dark(#71717a, #8e8e98)",
  inverse: "light-dark(#fafafa, #18181b)",
  ghost: "light-dark(#71717a, #8e8e98)",
  disabled: "light-dark(#a1a1aa, #52525b)",
  info: "light-dark(#1d4ed8, #93c5fd)",
  danger: "light-dark(#b91c1c, #fca5a5)",
  success: "light-dark(#15803d, #86efac)",
  warning: "light-dark(#a16207, #fde047)",
};
const fills = {
  primary: "light-dark(#ffffff, #18181b)",
  secondary: "light-dark(#f4f4f5, #27272a)",
  tertiary: "light-dark(#e4e4e7, #3f3f46)",
  inverse: inks.primary,
  ghost: "transparent",
  disabled: "light-dark(#f4f4f5, #27272a)",
  info: "light-dark(#eff6ff, #172554)",
  danger: "light-dark(#fef2f2, #450a0a)",
  success: "light-dark(#f0fdf4, #052e16)",
  warning: "light-dark(#fefce8, #422006)",
};
const lines = { primary: fills.tertiary, secondary: fills.tertiary, tertiary: fills.secondary };
const { primary, secondary, inverse, info, danger, success, warning } = inks;

const text = { xs: "12px", sm: "14px", md: "16px", lg: "18px" };
const headings = { ...text, xl: "20px", "2xl": "24px", "3xl": "30px" };
const textLines = { xs: "16px", sm: "20px", md: "24px", lg: "26px" };
const headingLines = { ...textLines, xl: "28px", "2xl": "32px", "3xl": "36px" };
const shade = "rgb(0 0 0 / 0.1)";

/** A value for every style variable of MCP Apps. */
export const styleVariables: McpUiStyles = {
  ...family("color-background", fills),
  ...family("color-text", inks),
  ...family("color-border", { ...inks, ...lines, ghost: fills.ghost }),
  ...family("color-ring", { primary, secondary, inverse, info, danger, success, warning }),
  ...family("font", { sans: "system-ui, sans-serif", mono: "ui-monospace, monospace" }),
  ...family("font-weight", { normal: "400", medium: "500", semibold: "600", bold: "700" }),
  ...family("font-text", text, "-size"),
  ...family("font-text", textLines, "-line-height"),
  ...family("font-heading", headings, "-size"),
  ...family("font-heading", headingLines, "-line-height"),
  ...family("border-radius", { xs: "2px", sm: "4px", md: "6px", lg: "8px", xl: "12px", full: "9999px" }),
  "--border-width-regular": "1px",
  "--shadow-hairline": `0 0 0 1px ${shade}`,
  "--shadow-sm": `0 1px 3px ${shade}`,
  "--shadow-md": `0 4px 8px ${shade}`,
  "--shadow-lg": `0 10px 20px ${shade}`,
};

export const stdioAdvice =
  "A command must speak MCP over stdio, and flush each line. If this one serves HTTP, start it yourself and give its URL.";

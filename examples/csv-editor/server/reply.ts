/** A tool's result: a sentence for the model, and data for the App. */
export const reply = <Data>(text: string, structuredContent: Data) => ({
  content: [{ type: "text" as const, text }],
  structuredContent,
});

export const readOnly = { readOnlyHint: true, destructiveHint: false, openWorldHint: false };

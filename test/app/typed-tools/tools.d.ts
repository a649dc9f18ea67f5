import "@extgen/sdk/app";

declare module "@extgen/sdk/app" {
  interface ServerTools {
    count: { input: { item: string }; output: { left: number } };
    reset: { input: { hard?: boolean } };
    show_pantry: { input: { shelf: number }; output: { items: string[] }; callable: false };
  }
}

import "../../no-eval.js";
import "./ui/style.css";
import { applyDocumentTheme, applyHostStyleVariables } from "@modelcontextprotocol/ext-apps";
import { effect } from "@preact/signals";
import { render } from "preact";
import { Chat } from "./chat.js";
import { Editor } from "./editor.js";
import { offerPageTools } from "./page-tools.js";
import { Page } from "./ui/page.js";

const editor = new Editor();
const chat = new Chat(editor);

effect(() => {
  const { theme, styles, displayMode } = editor.host.value;
  if (theme) applyDocumentTheme(theme);
  if (styles?.variables) applyHostStyleVariables(styles.variables);
  document.documentElement.dataset.mode = displayMode ?? "inline";
});

await editor.connect();
render(<Page editor={editor} chat={chat} />, document.body);
await offerPageTools(editor);

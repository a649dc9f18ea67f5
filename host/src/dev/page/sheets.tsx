import type { ResourceContents } from "@modelcontextprotocol/client";
import type { VNode } from "preact";
import type { PageState, TimelineItem } from "../protocol/state.js";
import { ArgumentsSheet } from "./arguments-sheet.js";
import { SettingsSheet } from "./chatgpt/settings.js";
import { FormSheet } from "./forms/form.js";
import { AppFrame } from "./parts/app-frame.js";
import { Picture } from "./parts/icon.js";
import { Sheet } from "./parts/sheet.js";
import { act } from "./socket.js";
import { argumentsWanted, previewed, settingsOpen, viewsOf } from "./store.js";

export const isInSheet = (item: TimelineItem): boolean =>
  item.kind === "view" && (item.origin === "settings" || item.origin === "preview");

function Contents({ item }: { item: ResourceContents & { text?: string; blob?: string } }) {
  const { text, blob, mimeType = "unknown type" } = item;
  if (text !== undefined) return <pre tabIndex={0}>{text}</pre>;
  if (mimeType.startsWith("image/"))
    return <Picture src={`data:${mimeType};base64,${blob}`} fallback="image" />;
  return <p class="hint">Binary contents ({mimeType}).</p>;
}

/** Bottom to top: each can be opened from one before it. */
export function sheetsOf(page: PageState): VNode[] {
  const { settings, forms = [] } = page.host.family === "chatgpt" ? page.host : {};
  const [form] = forms;
  const [wanted, preview] = [argumentsWanted.value, previewed.value];
  const apps = (origin: "settings" | "preview") =>
    viewsOf(page)
      .filter((view) => view.origin === origin)
      .map((view) => (
        <Sheet key={view.id} title={view.title} onClose={() => act("closeView", { view: view.id })}>
          <AppFrame view={view} />
        </Sheet>
      ));
  return [
    wanted && <ArgumentsSheet key="arguments" {...wanted} />,
    settingsOpen.value && settings && <SettingsSheet key="settings" settings={settings} />,
    ...apps("settings"),
    form && <FormSheet key={form.id} form={form} />,
    ...apps("preview"),
    preview && (
      <Sheet key="preview" title={preview.title} onClose={() => (previewed.value = undefined)}>
        <div class="sheet-body contents">
          {preview.contents.map((item, index) => (
            <Contents key={index} item={item} />
          ))}
        </div>
      </Sheet>
    ),
  ].filter((sheet) => typeof sheet === "object");
}

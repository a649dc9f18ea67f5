import type { VNode } from "preact";
import type { PageState, ShownView } from "../protocol/state.js";
import { ArgumentsSheet } from "./forms/arguments-sheet.js";
import { FormSheet } from "./forms/form.js";
import { AppFrame } from "./parts/app-frame.js";
import { runCommand } from "./parts/command.js";
import { Contents } from "./parts/content.js";
import { Sheet } from "./parts/sheet.js";
import { SettingsSheet } from "./settings.js";
import { argumentsWanted, previewed } from "./store.js";

function AppSheet({ view }: { view: ShownView }) {
  const close = () => runCommand(view.close);
  return (
    <Sheet title={view.title} onClose={close}>
      <AppFrame view={view} onEscape={close} />
    </Sheet>
  );
}

/** Bottom to top: each can be opened from one before it. */
export function sheetsOf({ settings, form, timeline }: PageState): VNode[] {
  const [wanted, preview] = [argumentsWanted.value, previewed.value];
  const apps = (over: ShownView["over"]) =>
    timeline.flatMap((item) =>
      item.kind === "view" && item.over === over ? [<AppSheet key={item.id} view={item} />] : [],
    );
  return [
    wanted && <ArgumentsSheet key={`arguments ${wanted.form.title}`} {...wanted} />,
    settings && <SettingsSheet key="settings" settings={settings} />,
    ...apps("settings"),
    form && <FormSheet key={form.submit} form={form} />,
    ...apps("form"),
    preview && (
      <Sheet key="preview" title={preview.title} onClose={() => (previewed.value = undefined)}>
        <div class="sheet-body contents">
          {preview.contents.map((item, index) => (
            <Contents key={index} item={item} />
          ))}
        </div>
      </Sheet>
    ),
  ].filter((sheet) => !!sheet);
}

import { useState } from "preact/hooks";
import type { ArgumentsForm, FieldIssue } from "../../protocol/fields.js";
import { Sheet } from "../parts/sheet.js";
import { asJson, Folded, TextView } from "../parts/text-view.js";
import { argumentsWanted } from "../store.js";
import * as model from "./arguments.js";
import { Fields } from "./fields.js";

/** What was last entered for each schema, so that trying another host takes no retyping. */
const remembered = new Map<string, model.Entered>();

const close = () => (argumentsWanted.value = undefined);

function judge(form: ArgumentsForm, json: string): { args?: model.Arguments; remark: string | undefined } {
  try {
    const args = model.readJson(json);
    return { args, remark: model.warningAbout(form.schema, args) };
  } catch (error) {
    return { remark: error instanceof Error ? error.message : String(error) };
  }
}

export function ArgumentsSheet({ form, run }: { form: ArgumentsForm; run: (args: model.Arguments) => void }) {
  const key = JSON.stringify([form.schema, form.initial]);
  const [entered, setEntered] = useState(() => remembered.get(key) ?? model.firstEntered(form));
  const [issues, setIssues] = useState<readonly FieldIssue[]>([]);
  const { variant, entries, json } = entered;
  const fields = model.fieldsOf(form, variant);
  const written = json === undefined ? undefined : judge(form, json);
  const remark = written
    ? written.remark
    : model.warningAbout(form.schema, model.readFields(form, entered).args);
  const asFields = written?.args && model.inFields(form, written.args);

  function enter(next: model.Entered): void {
    remembered.set(key, next);
    setEntered(next);
  }

  function showJson(): void {
    const read = model.readFields(form, entered);
    setIssues(read.issues);
    if (read.issues.length === 0) enter({ ...entered, json: asJson(read.args) });
  }

  function fromFields(): model.Arguments | undefined {
    const { args, issues: wrong } = model.readFields(form, entered);
    const missing = fields.filter(({ name, required }) => required && !Object.hasOwn(args, name));
    const found = [...wrong, ...missing.map(({ name }) => ({ field: name, message: "This needs a value." }))];
    setIssues(found);
    return found.length === 0 ? args : undefined;
  }

  function submit(event: Event): void {
    event.preventDefault();
    const args = written ? written.args : fromFields();
    if (!args) return;
    close();
    run(args);
  }

  return (
    <Sheet title={form.title} onClose={close}>
      <form
        noValidate
        onSubmit={submit}
        onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit(event)}
      >
        <div class="sheet-body" data-first>
          {form.description && <p class="hint">{form.description}</p>}
          {!written && form.variants.length > 1 && (
            <select
              aria-label="Shape of the arguments"
              value={variant}
              onChange={(event) => enter(model.blank(form, event.currentTarget.selectedIndex))}
            >
              {form.variants.map(({ title }, index) => (
                <option key={index} value={index}>
                  {title}
                </option>
              ))}
            </select>
          )}
          {written ? (
            <label class="field">
              <span class="label">Arguments, as JSON</span>
              <textarea
                rows={8}
                spellcheck={false}
                value={json}
                onInput={(event) => enter({ ...entered, json: event.currentTarget.value })}
              />
            </label>
          ) : (
            <Fields
              fields={fields}
              entries={entries}
              issues={issues}
              onChange={(next) => enter({ variant, entries: next })}
            />
          )}
          {remark && (
            <p class={written && !written.args ? "error" : "warning"} role="status">
              {remark}
            </p>
          )}
          <Folded summary="Schema">{() => <TextView text={asJson(form.schema)} />}</Folded>
        </div>
        <footer>
          <button
            type="button"
            class="button"
            disabled={written && !asFields}
            title={written && !asFields ? "The fields can't hold this JSON as it is." : undefined}
            onClick={() => (asFields ? enter(asFields) : showJson())}
          >
            {written ? "Edit as fields" : "Edit as JSON"}
          </button>
          <span class="spacer" />
          <button type="submit" class="button primary">
            {form.verb}
          </button>
        </footer>
      </form>
    </Sheet>
  );
}

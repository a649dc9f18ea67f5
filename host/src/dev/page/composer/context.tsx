import type { Handle, ShownContext } from "../../protocol/state.js";
import { Chip } from "../parts/chip.js";
import { IconButton } from "../parts/icon.js";
import { ForModel } from "../parts/text-view.js";
import { act } from "../socket.js";

/** The button that had the focus is gone. */
const refocus = () => document.querySelector<HTMLElement>(".editor")?.focus();

const remove = (handle: Handle) => act(handle, undefined, refocus);

export function Context({ context }: { context: ShownContext }) {
  return (
    <section class="context" aria-label="Context">
      {context.groups.map(({ title, items, remove: removeAll }) => (
        <div key={title} class="group" role="group" aria-label={title}>
          <span class="hint clip">{title}</span>
          {items.map((item) => (
            <Chip key={item.remove} chip={item} onRemove={() => remove(item.remove)} />
          ))}
          {removeAll && items.length > 1 && (
            <IconButton icon="close" label={`Remove all of ${title}`} onClick={() => remove(removeAll)} />
          )}
        </div>
      ))}
      <ForModel handle={context.forModel} version={context.version} />
    </section>
  );
}

import { render, type VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/**
 * A list whose elements never move in the document, since moving a frame reloads its App, and Preact
 * moves keyed children as it sees fit. Each item needs a key, and keeps its order among the others.
 */
export function StableList({ items }: { items: readonly VNode[] }) {
  const list = useRef<HTMLDivElement>(null);
  const [slots] = useState(() => new Map<unknown, HTMLElement>());

  function keepOnly(keys: ReadonlySet<unknown>): void {
    for (const [key, slot] of slots) {
      if (keys.has(key)) continue;
      render(null, slot);
      slot.remove();
      slots.delete(key);
    }
  }

  useLayoutEffect(() => {
    keepOnly(new Set(items.map(({ key }) => key)));
    let previous: HTMLElement | undefined;
    for (const item of items) {
      const slot = slots.get(item.key) ?? Object.assign(document.createElement("div"), { className: "slot" });
      if (!slots.has(item.key))
        list.current?.insertBefore(slot, previous ? previous.nextSibling : list.current.firstChild);
      slots.set(item.key, slot);
      render(item, slot);
      previous = slot;
    }
  });
  useLayoutEffect(() => () => keepOnly(new Set()), []);
  return <div ref={list} class="slot" />;
}

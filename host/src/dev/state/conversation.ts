import { hash } from "node:crypto";
import * as z from "zod/mini";
import type { Composer, Message, ModelContext } from "../panels.js";
import type {
  Chip,
  DraftEdit,
  ShownCall,
  ShownComposer,
  ShownContext,
  ShownMessage,
} from "../protocol/state.js";
import type { Call } from "../session/timeline.js";
import { inside, type Place } from "./commands.js";

/** These go to the page with each change. All of a message is under "What the model gets". */
const longest = { image: 200_000, label: 4000 };

const draftEdit: z.ZodMiniType<DraftEdit> = z.object({
  parts: z.array(z.union([z.string(), z.object({ id: z.string() })])),
  seen: z.array(z.string()),
});

const shownChip = ({ label, isText, image }: Chip): Chip => ({
  label: label.length > longest.label ? `${label.slice(0, longest.label)}…` : label,
  isText,
  image: image && image.length <= longest.image ? image : undefined,
});

export const shownMessage = ({ handles, path }: Place, message: Message, isShown: boolean): ShownMessage => ({
  kind: "message",
  id: message.id,
  isShown,
  sender: message.sender,
  items: message.items.map(shownChip),
  forModel: handles.offer(`${path}/${message.id}`, () => message.forModel),
});

export function shownCall({ handles, path }: Place, call: Call, isShown: boolean): ShownCall {
  const { id, title, error, result } = call;
  const status = error !== undefined || result?.isError === true ? "failed" : result ? "done" : "running";
  const read = result && handles.offer(`${path}/${id}`, () => result);
  return { kind: "call", id, isShown, title, status, error, result: read };
}

export function shownContext(outer: Place, { groups, forModel }: ModelContext): ShownContext {
  const { handles, path } = inside(outer, "context");
  return {
    groups: groups.map((group) => ({
      title: group.title,
      items: group.items.map((item) => ({
        ...shownChip(item),
        remove: handles.offer(`${path}/item/${item.id}`, () => item.remove()),
      })),
      remove: group.remove && handles.offer(`${path}/group/${group.title}`, () => group.remove?.()),
    })),
    forModel: handles.offer(path, () => forModel),
    version: hash("sha1", JSON.stringify(forModel) ?? ""),
  };
}

export function shownComposer(outer: Place, composer: Composer): ShownComposer {
  const { run, handles, path } = inside(outer, `composer/${outer.run.panels.thread?.()}`);
  const { drafts } = run;
  const { search } = composer;
  return {
    draft: drafts.itemsOf(composer).map((item) => ({
      // Text that is cut here would be sent cut.
      ...(item.isText ? { label: item.label, isText: true } : shownChip(item)),
      id: item.id,
      isNew: item.isNew,
    })),
    edit: handles.offerWith(`${path}/edit`, draftEdit, (edit) => drafts.apply(composer, edit)),
    submit: handles.offerWith(`${path}/submit`, draftEdit, (edit) => drafts.submit(composer, edit)),
    search:
      search &&
      handles.offerWith(`${path}/search`, z.object({ query: z.string() }), async ({ query }) =>
        (await search(query)).map((link) => drafts.mentionOf(link)),
      ),
  };
}

// What the server and the App agree on.
import * as z from "zod";

export const tools = {
  open: "csv_open",
  openFile: "csv_open_file",
  browse: "csv_browse",
  read: "csv_read",
  save: "csv_save",
  locate: "csv_locate",
  create: "csv_create",
  keepBackup: "csv_keep_backup",
  archiveBackup: "csv_archive_backup",
  findBackup: "csv_find_backup",
} as const;

/** One version of a table's text. */
export const Snapshot = z.object({ text: z.string(), version: z.string(), writable: z.boolean() });
export type Snapshot = z.infer<typeof Snapshot>;

export const Preferences = z.object({
  density: z.enum(["comfortable", "compact"]),
  headerRow: z.boolean(),
  wrapText: z.boolean(),
  pageSize: z.number(),
});
export type Preferences = z.infer<typeof Preferences>;

export const defaultPreferences = {
  density: "comfortable",
  headerRow: true,
  wrapText: false,
  pageSize: 100,
} as const satisfies Preferences;

/** All that a first render needs, since some hosts let an App call no tools. */
export const Overview = z.object({
  tables: z.array(z.string()),
  preferences: Preferences,
  opened: z.object({ name: z.string(), snapshot: Snapshot }).optional(),
});
export type Overview = z.infer<typeof Overview>;

export const Listing = Overview.omit({ opened: true }).extend({
  /** The tables that have a backup of unsaved work. */
  unsaved: z.array(z.string()),
});

export const SaveResult = z.object({
  outcome: z.enum(["saved", "conflict"]),
  /** Of what is on disk now. */
  version: z.string(),
});

export const CreateResult = z.object({
  outcome: z.enum(["created", "cancelled", "needs-name"]),
  name: z.string().optional(),
});

/** What a draft would lose if its page closed. */
export const Backup = z.object({
  edits: z.object({ text: z.string(), version: z.string().optional() }).optional(),
  setAside: z.array(z.object({ text: z.string(), from: z.enum(["mine", "theirs"]) })),
});

const FoundBackup = z.object({ id: z.string(), time: z.number(), archived: z.boolean(), backup: Backup });
export type FoundBackup = z.infer<typeof FoundBackup>;

export const FindResult = z.object({ found: FoundBackup.optional() });

/** How long an archived backup is kept, at least. */
export const archiveDays = 7;

export const Nothing = z.object({});

export const Location = z.object({ path: z.string() });

export const tableUri = (name: string): string => `csv://tables/${encodeURIComponent(name)}`;

/** The page of a table, for a deep link. It also takes `?row=3` and `?filter=text`. */
export const tablePath = (name: string): string => `/tables/${encodeURIComponent(name)}`;

const drawing = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20" fill="none" stroke="currentColor" stroke-width="1.33"><rect x="2.5" y="3.5" width="15" height="13" rx="2"/><path d="M2.5 8h15M2.5 12.25h15M8 8v8.5"/></svg>`;
export const svgIcon = (svg: string) => ({
  src: `data:image/svg+xml;base64,${btoa(svg)}`,
  mimeType: "image/svg+xml",
});
export const icon = svgIcon(drawing);

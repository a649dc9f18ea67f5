/** The CSP directive that governs each kind of load. */
export const directives = {
  script: "script-src",
  style: "style-src",
  image: "img-src",
  font: "font-src",
  media: "media-src",
  frame: "frame-src",
  object: "object-src",
  base: "base-uri",
} as const;

export type LoadKind = keyof typeof directives;

/** Something that a document makes the browser fetch. */
export interface Load {
  readonly kind: LoadKind;
  /** As it is written. */
  readonly address: string;
  /** What asks for it, such as `<script src>`. */
  readonly source: string;
  /** An import's address goes through the import map. */
  readonly isImport?: boolean;
  /** The page may never ask for it, or do without it: a preload, or an `import()`. */
  readonly isOptional?: boolean;
}

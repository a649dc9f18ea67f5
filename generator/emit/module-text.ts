import {
  IndentationText,
  Project,
  type SourceFile,
  type StatementStructures,
  type WriterFunction,
} from "ts-morph";

/** A ts-morph structure, or text such as a comment that stands as it is. */
export type Statement = StatementStructures | WriterFunction | string;

const project = new Project({
  useInMemoryFileSystem: true,
  skipLoadingLibFiles: true,
  manipulationSettings: { indentationText: IndentationText.TwoSpaces },
});

/** What `use` makes of a module, which exists only meanwhile. */
export function withModule<T>(content: string | readonly Statement[], use: (file: SourceFile) => T): T {
  const source = typeof content === "string" ? content : { statements: [...content] };
  const file = project.createSourceFile("module.ts", source, { overwrite: true });
  try {
    return use(file);
  } finally {
    file.forget();
  }
}

/** The text of a module, printed by ts-morph in one go. Adding to a file step by step would reparse it each time. */
export const moduleText = (statements: readonly Statement[]): string =>
  withModule(statements, (file) => file.getFullText());

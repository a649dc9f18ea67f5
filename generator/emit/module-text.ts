import { IndentationText, Project, type StatementStructures, type WriterFunction } from "ts-morph";

/** A ts-morph structure, or text such as a comment that stands as it is. */
export type Statement = StatementStructures | WriterFunction | string;

const project = new Project({
  useInMemoryFileSystem: true,
  skipLoadingLibFiles: true,
  manipulationSettings: { indentationText: IndentationText.TwoSpaces },
});

/** The text of a module, printed by ts-morph in one go. Adding to a file step by step would reparse it each time. */
export function moduleText(statements: readonly Statement[]): string {
  const file = project.createSourceFile("module.ts", { statements: [...statements] }, { overwrite: true });
  const text = file.getFullText();
  file.forget();
  return text;
}

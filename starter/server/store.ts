import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export interface UserData {
  notes: { id: string; text: string }[];
  settings: object;
}

export interface Store {
  read(user: string): UserData;
  update(user: string, change: (data: UserData) => Partial<UserData>): void;
}

/** One JSON file for each user. It suits one process; with several, use a database. */
export function folderStore(folder: string): Store {
  const fileOf = (user: string) => join(folder, `${encodeURIComponent(user)}.json`);
  const read = (user: string): UserData =>
    existsSync(fileOf(user)) ? JSON.parse(readFileSync(fileOf(user), "utf8")) : { notes: [], settings: {} };

  return {
    read,
    // Synchronous, so that no other request comes between the read and the write.
    update(user, change) {
      const [data, file] = [read(user), fileOf(user)];
      mkdirSync(folder, { recursive: true });
      writeFileSync(`${file}.tmp`, JSON.stringify({ ...data, ...change(data) }));
      renameSync(`${file}.tmp`, file);
    },
  };
}

/** An address at which GitHub serves a file of a branch, a tag or a commit. */
const rawFile =
  /^(https:\/\/raw\.githubusercontent\.com\/([^/]+\/[^/]+))\/(?:refs\/(?:heads|tags)\/)?([^/]+)(\/[^?]+)$/;

export const isCommit = (text: string): boolean => /^[0-9a-f]{40}$/.test(text);

/** The address of the same file at `revision`, where the address allows. */
export function addressAt(address: string, revision: string | undefined): string {
  const [, repository, , , path] = rawFile.exec(address) ?? [];
  return repository && revision ? `${repository}/${revision}${path}` : address;
}

/** The commit that an address stands for now. Undefined when it names none, or GitHub doesn't say. */
export async function revisionOf(address: string): Promise<string | undefined> {
  const [, , repository, ref] = rawFile.exec(address) ?? [];
  if (!ref || isCommit(ref)) return ref;
  const answer = await fetch(`https://api.github.com/repos/${repository}/commits/${ref}`, {
    headers: { accept: "application/vnd.github.sha" },
    signal: AbortSignal.timeout(10_000),
  })
    .then((response) => response.text())
    .catch(() => "");
  return isCommit(answer) ? answer : undefined;
}

export const namesRevision = (address: string): boolean => rawFile.test(address);

import { validateHeaderName, validateHeaderValue } from "node:http";
import { unescape } from "node:querystring";
import type { Command } from "commander";
import type { CommandServer, HttpServer } from "../core/server-source.js";
import { stdioAdvice } from "../core/stdio-advice.js";
import { collect, refuse, splitAt } from "./flag-values.js";
import { note } from "./terminal.js";

interface TargetOptions {
  header?: string[];
  env?: string[];
}

/** Gives a command the operands and options that name a server. Read them with `serverOf`. */
export const takesServer = (command: Command): Command =>
  command
    .usage("[options] (URL | -- COMMAND...)")
    .argument("[server...]", "a Streamable HTTP URL, or after -- a command that serves stdio")
    .option("-H, --header <header>", '"Name: value", sent to a URL and never printed (repeatable)', collect)
    .option("--env <name[=value]>", "a variable for a command, which inherits few (repeatable)", collect);

// No message here quotes what the user typed, since any of it may be a credential.
function headersOf(command: Command, lines: readonly string[]): Map<string, string> {
  const headers = new Map<string, string>();
  for (const [index, line] of lines.entries()) {
    const [name, value = ""] = splitAt(line, ":").map((part) => part?.trim());
    const problem = `--header number ${index + 1} must be "Name: value", in quotes and on one line.`;
    if (!name || !value) return refuse(command, problem);
    try {
      validateHeaderName(name);
      validateHeaderValue(name, value);
    } catch {
      refuse(command, problem);
    }
    if (headers.has(name.toLowerCase())) refuse(command, `--header number ${index + 1} repeats a name.`);
    headers.set(name.toLowerCase(), value);
  }
  return headers;
}

function httpServer(command: Command, address: string, { header = [], env }: TargetOptions): HttpServer {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    return refuse(command, "The URL must start with http:// or https://. A command goes after --.");
  if (env) refuse(command, "--env is for a command, not for a URL.");
  const headers = headersOf(command, header);
  if (url.username || url.password) {
    if (headers.has("authorization"))
      refuse(command, "Give credentials in the URL or in a header, not both.");
    const login = Buffer.from(unescape(`${url.username}:${url.password}`));
    headers.set("authorization", `Basic ${login.toString("base64")}`);
    url.username = url.password = "";
  }
  return { url: url.href, headers: Object.fromEntries(headers) };
}

function environmentOf(command: Command, entries: readonly string[]): Record<string, string> {
  const variables = entries.map((entry, index): [string, string] => {
    const [name, value = process.env[name]] = splitAt(entry, "=");
    if (name && value !== undefined) return [name, value];
    return refuse(command, `--env number ${index + 1} must be NAME=VALUE, or name a variable that is set.`);
  });
  return Object.fromEntries(variables);
}

let hinted = false;

/** A command is started several times, and one hint is enough. */
function onHttpSuspected(): void {
  if (!hinted)
    note(`Still waiting: the server seems to listen on a port, and has not answered. ${stdioAdvice}`);
  hinted = true;
}

/** The server that the command line names. Bad usage ends the command with exit code 2. */
export function serverOf(
  command: Command,
  argv: readonly string[] = process.argv,
): HttpServer | CommandServer {
  const options = command.opts<TargetOptions>();
  const dashes = argv.indexOf("--");
  const [program, ...args] = dashes < 0 ? [] : argv.slice(dashes + 1);
  const [address] = command.args;
  if (dashes < 0 && address !== undefined && command.args.length === 1)
    return httpServer(command, address, options);
  if (!program || command.args.length !== args.length + 1)
    return refuse(command, "Name one server: a URL, or a command after --.");
  if (options.header) refuse(command, "--header is for a URL. Pass a command its credentials with --env.");
  return { command: program, args, env: environmentOf(command, options.env ?? []), onHttpSuspected };
}

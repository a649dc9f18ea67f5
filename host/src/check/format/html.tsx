import { renderToString } from "preact-render-to-string";
import type { CheckReport, Screenshots } from "../report.js";
import { legendOf, looks } from "./looks.js";
import type { FormatOptions } from "./options.js";
import {
  byVendor,
  type FindingGroup,
  groupsOf,
  hasFailed,
  hostsLine,
  listed,
  placeOf,
  serverLine,
  summaryLine,
} from "./wording.js";

const policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

const styles = `
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 90rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
table { border-collapse: collapse }
th, td { padding: .2rem .6rem; border-bottom: 1px solid #8884; overflow-wrap: normal }
td { text-align: center }
tbody th { text-align: left; font-weight: normal }
ul { list-style: none; padding: 0 }
li { margin-bottom: .8rem }
li p { margin: 0 }
section { display: flex; flex-wrap: wrap; gap: 0 1.5rem; border-top: 1px solid #8884 }
section h3 { flex-basis: 100% }
section ul { flex: 1 1 18rem; margin: 0 }
figure { margin: 0 0 1rem }
img { display: block; max-width: 22rem; border: 1px solid #8888 }
.phone img { max-width: 11rem }
.scroll { overflow-x: auto }
.error { color: light-dark(#b3261e, #ff8a80) }
.warning { color: light-dark(#8a5a00, #ffcc66) }
.seen { color: light-dark(#17692f, #7bd88f) }
`;

const captions = { light: "Light", dark: "Dark", phone: "Phone" } as const;

function Grid({ report: { hosts, grid } }: { report: CheckReport }) {
  return (
    <div class="scroll">
      <table>
        <thead>
          <tr>
            <td />
            {byVendor(hosts).map(([name, own]) => (
              <th colSpan={own.length}>{name}</th>
            ))}
          </tr>
          <tr>
            <td />
            {hosts.map((host) => (
              <th>{placeOf(host)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {grid.map(({ name, cells }) => (
            <tr>
              <th>{name}</th>
              {hosts
                .map((host) => cells[host])
                .map((status) => (
                  <td class={status} title={status && looks[status].meaning}>
                    {status && looks[status].mark}
                  </td>
                ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p>
        {legendOf(grid)
          .map((status) => `${looks[status].mark} ${looks[status].meaning}`)
          .join(" · ")}
      </p>
    </div>
  );
}

function Findings({ groups, report }: { groups: FindingGroup[]; report: CheckReport }) {
  return (
    <ul>
      {groups.length === 0 && <li>No findings.</li>}
      {groups.map(({ severity, rule, hosts, subjects, message, fix }) => (
        <li>
          <p>
            <b class={severity}>{severity}</b> <b>{rule}</b> ({hostsLine(hosts, report.hosts)})
          </p>
          <p>
            {listed(subjects)}: {message}
          </p>
          <p>Fix: {fix}</p>
        </li>
      ))}
    </ul>
  );
}

function Shown({ shots, report }: { shots: Screenshots; report: CheckReport }) {
  const { app, subjects, hosts } = shots;
  const findings = report.findings.filter(
    (finding) => subjects.includes(finding.subject) && finding.hosts.some((host) => hosts.includes(host)),
  );
  return (
    <section>
      <h3>
        {app}: {hostsLine(hosts, report.hosts)}
      </h3>
      {(["light", "dark", "phone"] as const).map(
        (look) =>
          shots[look] && (
            <figure class={look}>
              <img src={`data:image/png;base64,${shots[look]}`} alt={`${app}, ${look}`} />
              <figcaption>{captions[look]}</figcaption>
            </figure>
          ),
      )}
      <Findings groups={groupsOf({ ...report, findings })} report={report} />
    </section>
  );
}

/** One page with no script, which loads nothing. */
export function formatHtml(report: CheckReport, { strict }: FormatOptions): string {
  const title = serverLine(report.server);
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={policy} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{title}</title>
        <style dangerouslySetInnerHTML={{ __html: styles }} />
      </head>
      <body>
        <h1>{title}</h1>
        <p class={hasFailed(report, strict) ? "error" : "seen"}>{summaryLine(report, strict)}</p>
        <p>The hosts are simulations that follow public documents.</p>
        <Grid report={report} />
        {report.screenshots?.length ? <h2>Apps</h2> : null}
        {report.screenshots?.map((shots) => (
          <Shown shots={shots} report={report} />
        ))}
        <h2>All findings</h2>
        <Findings groups={groupsOf(report)} report={report} />
      </body>
    </html>
  );
  return `<!doctype html>${renderToString(page)}`;
}

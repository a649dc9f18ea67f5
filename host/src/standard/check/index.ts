import type { FamilyCheck } from "../../check/family.js";
import { judgeAsStandard } from "../../check/standard-rules.js";
import { serverRow } from "../../check/verdicts.js";
import { reportedFindings } from "./reported.js";

export const check: FamilyCheck = {
  judge(verdicts, hosts, survey) {
    judgeAsStandard(verdicts, hosts, survey);
    verdicts.record(serverRow, hosts, survey.tools.flatMap(reportedFindings));
  },
};

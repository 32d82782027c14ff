import { parseFlags, required, say, warn, type Io } from "../../cli/command";
import { connect, OVER_AN_HOUR } from "../../cli/connect";
import { byRepository, postGrade, withdrawFormer } from "./posting";
import { messageOf } from "../../core/errors";
import { readWholeRun } from "../../course/grades-folder";
import type { Assignment } from "../../engine/assignment";
import { GitHubError } from "../../github/client";
import { ownLogin } from "../../github/threads";

export const help = `
Usage: post DIR [--yes] [--org ORG]

Puts each official grade that "class" wrote into DIR on the student's pull
request, or on the graded commit if there is none. A second run posts only what
has changed, and withdraws a grade that is now held.

  --yes       really post; without it, only show the old and the new totals
  --org ORG   post only there; needed if the class was graded from clones

GITHUB_TOKEN needs "pull-requests: write", and "contents: write" to change a
comment on a commit.`;

export async function run(args: string[], io: Io, assignment: Assignment): Promise<number> {
  const flags = { yes: { type: "boolean" }, org: { type: "string" } } as const;
  const { values, positionals } = parseFlags(args, flags, 1);
  const all = readWholeRun(required("DIR", positionals[0]));
  const github = connect(io, OVER_AN_HOUR);
  const poster = { github, author: await ownLogin(github), isDryRun: !values.yes };

  const counts = { create: 0, update: 0, unchanged: 0, skipped: 0, withdrawn: 0, failed: 0 };
  for (const partners of byRepository(all)) {
    const names = partners.map(({ grade }) => grade.username).join(", ");
    try {
      const former = await withdrawFormer(partners, values.org, poster);
      for (const { kind, line } of [
        ...former,
        await postGrade(partners, values.org, poster, assignment),
      ]) {
        counts[kind]++;
        say(io, `${names}: ${line}.`);
      }
    } catch (error) {
      if (error instanceof GitHubError && error.isFatal) throw error;
      counts.failed++;
      warn(io, `${names}: not posted. ${messageOf(error)}`);
    }
  }
  const { create, update, unchanged, skipped, withdrawn, failed } = counts;
  say(
    io,
    `${create} new, ${update} changed, ${unchanged} unchanged, ${skipped} skipped, ${failed} failed${withdrawn > 0 ? `, ${withdrawn} withdrawn` : ""}.`,
  );
  if (!values.yes) say(io, "Nothing was posted. Add --yes to post.");
  return failed > 0 ? 1 : 0;
}

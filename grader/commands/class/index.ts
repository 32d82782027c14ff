import { join } from "node:path";
import { warn, type Io } from "../../cli/command";
import { allChecks, setUp } from "../../cli/grading";
import { inParallel } from "../../cli/parallel";
import { progress } from "../../cli/progress";
import { scriptOf } from "../../core/bundler";
import { InputError } from "../../core/errors";
import { readText } from "../../core/files";
import { earlierGrades, earlierResult } from "../../course/grades-folder";
import type { Assignment } from "../../engine/assignment";
import { graderError, missingResult, planFor } from "../../engine/plan";
import { makeStarter } from "../../release/make-starter";
import { WorkerPool } from "../../workers/pool";
import { Store, STORE_FOLDER } from "../../workers/store";
import { copiesIn } from "./copies/sources";
import { newCanvasImport, newMoodleImport } from "./exports/lms";
import { assess, type Grader } from "./grades/assess";
import { findChanges } from "./grades/changes";
import { addUp } from "./grades/official-grade";
import { readClassInputs } from "./inputs";
import { Marking } from "./marking/marking";
import { untouchedSheets } from "./marking/sheets";
import { prepareOut } from "./out-folder";
import { writeOutputs } from "./outputs";
import { PAGE_ENTRY } from "./page/page";
import { OUTPUT_FILES, OUTPUT_FOLDERS } from "./paths";
import { summarise } from "./summary";

export const help = ({ title }: Assignment): string => `
Usage: class DIR --out DIR [--roster CSV] [flags]

Grades every student in DIR: what "collect" wrote, a folder of clones, or one
plain folder for each username. Writes grades.csv, canvas.csv, moodle.csv,
report.html and results/, and lists the grades that are held.

  --roster CSV        from GitHub Classroom, Classroom 50, Canvas or Moodle
  --adjustments CSV   extensions and decisions, if not grader/adjustments.csv
  --marks DIR         the filled marking sheets; it must lie outside --out
  --earlier DIR       a past term's grades folder, to look for copies in too
  --canvas CSV        a Canvas gradebook export to fill in
  --moodle CSV        a Moodle gradebook export or grading worksheet to fill in
  --column NAME       the assignment's column there; ${title} unless given
  --out-of POINTS     its points there, where the export does not say
  --prefix PREFIX     to strip from the folders' names
  --jobs COUNT        submissions to grade at once; one for each core unless given
  --fresh             grade every file anew, whatever an earlier run has stored
  --require-isolation refuse to run student code without bubblewrap
  --config FILE       settings to use instead of grader/assignment.json`;

export async function run(args: string[], io: Io, assignment: Assignment): Promise<number> {
  const inputs = readClassInputs(args, io, assignment);
  const { out, students: all, questions, target } = inputs;
  const { setup, whyNotIsolated } = await setUp(
    assignment,
    allChecks(assignment, inputs.settings),
    io,
  );
  if (whyNotIsolated && inputs.requiresIsolation)
    throw new InputError(`--require-isolation cannot be met: ${whyNotIsolated}.`);
  const plan = await planFor(assignment, setup);
  const solution = assignment.solution && readText(assignment.solution);
  const staff = solution ? { solution, starter: makeStarter(solution) } : null;
  prepareOut(out, OUTPUT_FOLDERS, OUTPUT_FILES);
  untouchedSheets(out, inputs.filledFolder);

  warn(
    io,
    whyNotIsolated
      ? `Student code runs in a restricted process, with no wall: ${whyNotIsolated}.`
      : "Student code runs inside bubblewrap: no network, no files and no other process.",
  );
  const store = new Store(join(out, STORE_FOLDER), setup.checksHash, inputs.isFresh);
  const workers = new WorkerPool(setup, io.startWorker, store);
  const grader: Grader = {
    grade: async (found) =>
      found.bytes ? workers.grade(found) : missingResult(plan, found.reason),
    errorResult: (error) => graderError(setup, error),
    earlier: (username) => earlierResult(out, username),
  };
  try {
    const step = progress(io, "Graded", all.length);
    await inParallel(all, inputs.jobs, (it) => assess(it, grader, questions).finally(step));
    const marking = new Marking(questions, inputs.filledRows, all);
    for (const student of all) {
      marking.mark(student);
      addUp(student);
    }
    const copies = await copiesIn(all, staff, inputs, workers, io);
    for (const it of all)
      it.copies = copies.filter((set) => set.usernames.includes(it.grade.username));
    await workers.close();
    store.prune();

    const canvas = inputs.canvas?.fill(all) ?? newCanvasImport(all, target);
    const moodle = inputs.moodle?.fill(all) ?? newMoodleImport(all, target);
    const earlier = earlierGrades(out);
    const graded = {
      all,
      stageIds: plan.stages.map(({ id }) => id),
      changes: earlier && findChanges(all, earlier, grader.earlier),
      copies,
      marking,
      canvas: canvas.csv,
      moodle: moodle.csv,
      pageScript: await scriptOf(PAGE_ENTRY),
    };
    writeOutputs(inputs, graded, assignment);
    for (const line of [...canvas.warnings, ...moodle.warnings]) warn(io, line);
    return summarise(graded, out, io);
  } finally {
    await workers.close();
  }
}

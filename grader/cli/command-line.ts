import { builtFrom } from "../core/generated";
import { COURSE_FOLDER, type Course } from "../course/course";
import type { Io } from "./command";

/** A command of the kit as this user would type it, ready to paste. */
export function commandLine(
  { env }: Io,
  course: Pick<Course, "folder"> & Partial<Course>,
  name: string,
  ...args: string[]
): string {
  const words = [
    ...args,
    ...(course.name && course.otherPrefixes?.length && name !== "status"
      ? ["--assignment", course.name]
      : []),
    ...(course.folder === COURSE_FOLDER ? [] : ["--course", course.folder]),
  ].map(quoted);
  // The staff workflow runs the built kit, but its log is read by someone who has the clone.
  if (!builtFrom || env.GITHUB_ACTIONS)
    return ["npm run", name, ...(words.length > 0 ? ["--"] : []), ...words].join(" ");
  return [env.npm_command === "exec" ? "npx wordle-kit" : "wordle-kit", name, ...words].join(" ");
}

/** A path may be a student's own words. Double quotes suit every shell, but only for harmless text. */
function quoted(word: string): string {
  if (/^[\w./:+-]+$/.test(word)) return word;
  if (/^[\p{L}\p{N} _.,/:+()'-]+$/u.test(word)) return `"${word}"`;
  // PowerShell takes curly quotes for quotes too.
  return `'${word.replace(/['‘’‚‛]/g, `'"$&"'`)}'`;
}

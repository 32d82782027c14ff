// Who is in the class, from GitHub Classroom, Classroom 50, Canvas, Moodle or a sheet of one's own.

import { InputError } from "../core/errors";
import type { Row } from "./csv";
import { asUsername, Sheet } from "./sheet";

export interface RosterRow {
  /** In lower case. Empty for a student who has not linked an account. */
  username: string;
  name: string;
  id: string;
  email: string;
  /** At the institution. */
  login: string;
  /** Canvas's own number. */
  canvasId: string;
  /** A column named plain "Username", which in an LMS's export is that LMS's own. */
  account: string;
  /** The name of the repository or folder with their work, in lower case, if the roster gives one. */
  repository: string;
  marker: string;
  section: string;
}

export const COLUMNS = {
  username: [
    "githubusername",
    "github",
    "githubuser",
    "githublogin",
    "githubhandle",
    "username",
    "user",
  ],
  login: ["sisloginid", "login", "loginid", "netid"],
  id: [
    "sisuserid",
    "idnumber",
    "studentid",
    "sid",
    "orgdefinedid",
    "studentnumber",
    "identifier",
    "rosteridentifier",
    "matrikelnummer",
    "idnummer",
    "numerodeid",
    "numerodidentification",
    "id",
  ],
  canvasId: ["id"],
  email: [
    "email",
    "emailaddress",
    "mail",
    "emailadresse",
    "direcciondecorreo",
    "adressedecourriel",
  ],
  name: ["name", "student", "fullname", "studentname"],
  firstName: ["firstname", "givenname", "vorname", "nombre", "prenom"],
  lastName: ["lastname", "surname", "familyname", "nachname", "apellidos", "nomdefamille", "nom"],
  role: ["role"],
  section: ["section", "sections"],
  account: ["username"],
  repository: ["repository", "repo", "repositoryname", "repositoryurl"],
  marker: ["marker"],
};

const STAFF =
  /^((non.?editing )?teacher|instructor|h?ta|head.?ta|teaching assistant|reader|grader|staff|admin|owner|observer|designer)$/i;

export type People = Sheet<keyof typeof COLUMNS>;

export function readPeople(path: string): People {
  return new Sheet(path, COLUMNS, "a username, an id or an email column");
}

export function isCanvas(sheet: People): boolean {
  return (
    sheet.has("canvasId") &&
    sheet.has("section") &&
    /^sis/i.test(sheet.header[sheet.indexOf("login")]?.trim() ?? "")
  );
}

/** Leaves out the staff, and Canvas's test student and its rows of settings. */
export function studentRows(sheet: People): Row[] {
  return sheet.rows.filter((row) => {
    const isStaff = STAFF.test(sheet.cell(row, "role"));
    const isTest = /^(student,? test|test,? student)$/i.test(studentIn(sheet, row).name);
    const hasKey = (["canvasId", "id", "login"] as const).some((field) => sheet.cell(row, field));
    return !isStaff && (!isCanvas(sheet) || (hasKey && !isTest));
  });
}

export function studentIn(sheet: People, row: Row): RosterRow {
  const cell = (field: keyof typeof COLUMNS): string => sheet.cell(row, field);
  const canvas = isCanvas(sheet);
  const id = canvas && sheet.indexOf("id") === sheet.indexOf("canvasId") ? "" : cell("id");
  return {
    username: asUsername(cell("username")),
    name: cell("name") || `${cell("firstName")} ${cell("lastName")}`.trim(),
    id,
    email: cell("email") || ([id, cell("login")].find((text) => text.includes("@")) ?? ""),
    login: cell("login"),
    canvasId: canvas ? cell("canvasId") : "",
    account: cell("account"),
    // Also from OWNER/NAME, or from the address of the repository or of a page in it.
    repository: cell("repository")
      .replace(/^(.*github\.com[:/][^/]+\/([^/?#]+).*|.*\/(?=.))/i, "$2")
      .replace(/(\.git)?\/?$/i, "")
      .toLowerCase(),
    marker: cell("marker"),
    section: cell("section"),
  };
}

export function readRoster(path: string): RosterRow[] {
  const sheet = readPeople(path);
  if (!(["username", "login", "email", "id"] as const).some((field) => sheet.has(field))) {
    throw new InputError(`${path} needs a username, an id or an email column.`);
  }
  const rows = studentRows(sheet);
  if (rows.length === 0) throw new InputError(`${path} has no students.`);

  const students = new Map(
    rows.map((row) => {
      const student = studentIn(sheet, row);
      // An LMS knows no GitHub account, so the folders must be named as it names the students.
      const own = (student.login || student.email).split("@")[0] || student.id;
      const keepsUsername = sheet.has("username") && (student.username || !student.repository);
      if (!keepsUsername && student.repository && !own)
        sheet.refuse(row, "it has a repository, but no username, id or email");
      return [row, keepsUsername ? student : { ...student, username: own.toLowerCase() }];
    }),
  );
  for (const field of ["username", "id", "email"] as const) {
    sheet.mustDiffer(rows, field, (row) => students.get(row)?.[field] ?? "");
  }
  return [...students.values()];
}

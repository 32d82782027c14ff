// One repository of the stand-in: its branches, commits and activity.

import { createHash } from "node:crypto";

export const sha = (text) => createHash("sha1").update(text).digest("hex");
const NONE = "0".repeat(40);
let serial = 1;

export class FakeRepository {
  commits = new Map();
  heads = new Map();
  /** Newest first. An entry with a `lag` is left out of so many more answers. */
  activity = [];
  pulls = [];
  comments = [];
  statuses = [];
  collaborators = [];
  invitations = [];
  info;

  constructor(name, extra) {
    const names = { id: serial++, name, full_name: `org/${name}` };
    this.info = { ...names, default_branch: "main", private: true, pushed_at: null, ...extra };
  }

  get head() {
    return this.heads.get(this.info.default_branch);
  }

  /** `files` maps a path to its text, or to { linkTo } for a symbolic link. No branch moves. */
  commit(files, { parent = this.head, committedAt = null, message = "Work" } = {}) {
    const commit = sha(`${this.info.name} ${this.commits.size}`);
    this.commits.set(commit, { files, committedAt, parent, message });
    return commit;
  }

  push(at, files, { branch = this.info.default_branch, committedAt = at, ...rest } = {}) {
    const parent = this.heads.get(branch) ?? this.head;
    const commit = this.commit(files, { parent, committedAt, ...rest });
    this.move(at, branch, commit, rest);
    return commit;
  }

  /** As the kit does when it hands out: the student's file stays as it is. */
  give(at) {
    const files = { ...this.commits.get(this.head).files, "README.md": at };
    return this.push(at, files, { by: "staff-1", message: "Update\n\nGiven-by: wordle-kit\n" });
  }

  /** Without a commit, the branch is deleted. */
  move(at, branch, commit, { type = "push", by = this.info.name, lag = 0 } = {}) {
    const before = this.heads.get(branch);
    this.activity.unshift({
      id: serial++,
      ref: `refs/heads/${branch}`,
      before: before ?? NONE,
      after: commit ?? NONE,
      timestamp: at,
      activity_type: !commit ? "branch_deletion" : before ? type : "branch_creation",
      actor: { login: by },
      lag,
    });
    if (commit) this.heads.set(branch, commit);
    else this.heads.delete(branch);
    this.info.pushed_at = at;
  }

  /** GitHub does not say how it lists this, so here are both likely ways. */
  renameBranch(at, name, { isListed }) {
    const { head, info } = this;
    if (isListed) {
      this.move(at, info.default_branch, null);
      this.move(at, name, head);
    } else {
      this.heads.delete(info.default_branch);
      this.heads.set(name, head);
    }
    info.default_branch = name;
  }

  rename(name) {
    Object.assign(this.info, { name, full_name: `org/${name}` });
  }

  pull(headSha, { head = "main", base = "feedback", ...rest } = {}) {
    const pull = {
      number: this.pulls.length + 1,
      state: "open",
      head: { ref: head, sha: headSha },
      base: { ref: base },
      ...rest,
    };
    this.pulls.push(pull);
    return pull;
  }

  /** `on` is the number of a pull request, or a commit. */
  comment(on, body, author) {
    const commit = String(on).length === 40 ? { commit_id: on } : {};
    return this.comments.push({
      id: serial++,
      on: String(on),
      body,
      user: { login: author },
      ...commit,
    });
  }
}

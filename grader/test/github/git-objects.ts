// Git's objects, byte for byte, in memory.

import { createHash } from "node:crypto";

export class GitObjects {
  /** By id: its `bytes` as Git stores them, and its parts. */
  all = new Map();

  put(type, body, parts) {
    const bytes = Buffer.concat([Buffer.from(`${type} ${body.length}\0`), body]);
    const id = createHash("sha1").update(bytes).digest("hex");
    this.all.set(id, { type, bytes, ...parts });
    return id;
  }

  blob = (content) => this.put("blob", Buffer.from(content), { content: Buffer.from(content) });

  /** `files` maps each path to the id of a blob. */
  tree(files) {
    const names = [...new Set(Object.keys(files).map((path) => path.replace(/\/.*/, "/")))].sort();
    const entries = names.map((name) => {
      if (!name.endsWith("/"))
        return { mode: "100644", type: "blob", path: name, sha: files[name] };
      const inside = Object.entries(files).filter(([path]) => path.startsWith(name));
      const sha = this.tree(
        Object.fromEntries(inside.map(([path, id]) => [path.slice(name.length), id])),
      );
      return { mode: "040000", type: "tree", path: name.slice(0, -1), sha };
    });
    const body = entries.flatMap(({ mode, path, sha }) => [
      Buffer.from(`${Number(mode)} ${path}\0`),
      Buffer.from(sha, "hex"),
    ]);
    return this.put("tree", Buffer.concat(body), { entries });
  }

  commit(tree, parents, message, date) {
    const person = `Synthetic <synthetic@example.edu> ${Date.parse(date) / 1000} +0000`;
    const lines = [
      `tree ${tree}`,
      ...parents.map((id) => `parent ${id}`),
      `author ${person}`,
      `committer ${person}`,
    ];
    return this.put("commit", Buffer.from(`${lines.join("\n")}\n\n${message}\n`), {
      tree,
      parents,
      message,
      date,
    });
  }

  /** Of a tree or a commit, at every depth. */
  entries(id) {
    const { tree = id } = this.all.get(id);
    return this.all
      .get(tree)
      .entries.flatMap((entry) =>
        entry.type === "blob"
          ? [{ ...entry, size: this.all.get(entry.sha).content.length }]
          : [
              entry,
              ...this.entries(entry.sha).map((it) => ({ ...it, path: `${entry.path}/${it.path}` })),
            ],
      );
  }

  files = (id) =>
    Object.fromEntries(
      this.entries(id).flatMap(({ type, path, sha }) => (type === "blob" ? [[path, sha]] : [])),
    );

  /** Newest first. */
  history = (id) => (id ? [id, ...this.history(this.all.get(id).parents[0])] : []);
}

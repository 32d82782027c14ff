// A stand-in for an organization in which repositories can be made and written. It keeps real Git
// objects, copies a template late, limits writes, and can lag and refuse as GitHub does.

import { GitObjects } from "./git-objects";
import { graphql, serve, TOKEN } from "./stand-in";

const NOT_FOUND = [404, { message: "Not Found" }];
const refused = (message) => [
  422,
  { message: "Validation Failed", errors: [{ code: "custom", message }] },
];
/** So many requests about a new copy find it still empty. */
const COPY_DELAY = 3;

export async function organization({ members = [], strangers = [] } = {}) {
  const git = new GitObjects();
  const repositories = new Map();
  const writeTimes = [];
  let [nextId, elapsed] = [1, 0];

  const org = {
    git,
    repositories,
    /** The date of what happens next. */
    today: "2027-02-01T12:00:00Z",
    /** As "METHOD /path". */
    writes: [],
    /** Each may answer a request in GitHub's place, as [status, body, headers]. */
    faults: [],
    /** How often a write was refused for coming too soon. */
    limited: 0,
    clock: { now: () => elapsed, sleep: async (ms) => void (elapsed += ms) },
    create,
    /** The organization as GET /orgs/org gives it, and its policy on Actions. */
    info: { default_repository_permission: "none", plan: { name: "free", seats: 0 } },
    actions: { enabled_repositories: "all", allowed_actions: "all" },
    /** Those of a classic token. */
    scopes: "repo, workflow, read:org",
    /** By login. An account gets its id when it is first asked for. */
    ids: new Map(),
    /** Asked before each chance to misbehave: "limit", "stale" or "late". */
    misbehaves: () => false,
    /** Is given each push that would start the students' workflow, as (repository, commit). */
    onPush() {},

    /** A student takes another username. */
    renameAccount(old, login) {
      org.ids.set(login, idOf(old)).delete(old);
      strangers.push(old);
      for (const { people } of repositories.values()) {
        if (people[old]) people[login] = people[old];
        delete people[old];
      }
    },

    /** `changes` maps a path to its text, or to null to delete it. */
    push(name, changes, by = "a-student") {
      const repo = repositories.get(name);
      const head = repo.refs["heads/main"];
      const files = { ...git.files(head) };
      for (const [path, text] of Object.entries(changes)) {
        if (text === null) delete files[path];
        else files[path] = git.blob(text);
      }
      move(repo, "heads/main", git.commit(git.tree(files), [head], "Work", org.today), by);
    },
    texts(name, ref = "heads/main") {
      const files = Object.entries(git.files(repositories.get(name).refs[ref]));
      return Object.fromEntries(
        files.map(([path, id]) => [path, git.all.get(id).content.toString()]),
      );
    },
    state: () =>
      [...repositories.values()].map(({ info, refs, pulls, access, people }) => ({
        info: { ...info, id: 0 },
        refs,
        pulls,
        access,
        people,
      })),
  };

  let nextAccount = 1001;
  const idOf = (login) => org.ids.get(login) ?? org.ids.set(login, nextAccount++).get(login);
  const userOf = (login) => ({ login, id: idOf(login), type: "User" });

  function create(name, body = {}) {
    const { description = null, is_template = false } = body;
    const info = {
      id: nextId++,
      name,
      full_name: `org/${name}`,
      default_branch: "main",
      pushed_at: null,
    };
    const repo = {
      refs: {},
      activity: [],
      pulls: [],
      comments: [],
      people: {},
      access: "none",
      earlierRefs: {},
      runs: [],
      age: 0,
    };
    repositories.set(name, {
      ...repo,
      info: { ...info, private: body.private ?? false, description, is_template },
    });
    return repositories.get(name);
  }

  function move(repo, ref, after, login = "staff-1") {
    const before = repo.refs[ref] ?? "0".repeat(40);
    const type = repo.refs[ref] ? "push" : "branch_creation";
    repo.earlierRefs[ref] = repo.refs[ref];
    repo.refs[ref] = after;
    if (!ref.startsWith("heads/")) return;
    repo.info.pushed_at = org.today;
    repo.activity.unshift({
      ref: `refs/${ref}`,
      before,
      after,
      timestamp: org.today,
      activity_type: type,
      actor: { login },
    });
    if (
      ref === "heads/main" &&
      repo.pulls.length > 0 &&
      !git.all.get(after).message.includes("[skip ci]")
    )
      org.onPush(repo, after);
  }

  const firstCommit = (repo, tree) =>
    move(repo, "heads/main", git.commit(tree, [], "Initial commit", org.today));
  const commitJson = (sha) => {
    const { message, date, tree, parents } = git.all.get(sha);
    return {
      sha,
      message,
      committer: { date },
      tree: { sha: tree },
      parents: parents.map((id) => ({ sha: id })),
    };
  };

  function route(method, url, body) {
    const line = `${method} ${decodeURIComponent(url.pathname)}`;
    if (line === "POST /graphql")
      return graphql(body, (id) => [
        200,
        git.all.get(id).tree
          ? commitJson(id)
          : { content: git.all.get(id).content.toString("base64") },
      ]);
    if (line === "GET /user") return [200, { login: "staff-1" }];
    if (line.startsWith("GET /users/"))
      return strangers.includes(line.slice(11)) ? NOT_FOUND : [200, userOf(line.slice(11))];
    if (line.startsWith("GET /user/")) {
      const [login] = [...org.ids].find(([, id]) => id === Number(line.slice(10))) ?? [];
      return login ? [200, userOf(login)] : NOT_FOUND;
    }
    if (line === "GET /orgs/org") return [200, org.info];
    if (line === "GET /orgs/org/actions/permissions") return [200, org.actions];
    if (line === "GET /orgs/org/actions/permissions/selected-actions")
      return [200, org.actions.selected];
    if (line === "GET /orgs/org/outside_collaborators") return [200, []];
    if (line === "GET /orgs/org/members") {
      const byRole = { admin: ["staff-1"], member: members, all: ["staff-1", ...members] };
      return [200, byRole[url.searchParams.get("role")].map(userOf)];
    }
    if (/^POST .*\/(generate|repos|pulls)$/.test(line) && org.misbehaves("limit"))
      return refused("was submitted too quickly");
    if (line === "GET /orgs/org/repos")
      return [200, [...repositories.values()].map(({ info }) => info)];
    if (/POST (.*\/generate|\/orgs\/org\/repos)$/.test(line) && repositories.has(body.name))
      return refused("Name already exists on this account");
    if (line === "POST /orgs/org/repos") {
      const made = create(body.name, body);
      if (body.auto_init) firstCommit(made, git.tree({ "README.md": git.blob(`# ${body.name}`) }));
      return [201, made.info];
    }
    const [, name, rest] = /^\w+ \/repos\/org\/([^/]+)\/?(.*)/.exec(line) ?? [];
    const repo = repositories.get(name);
    if (!repo) return NOT_FOUND;
    if (repo.copying && repo.copying.delay-- > 0) {
      return rest === ""
        ? [200, { ...repo.info, default_branch: "master" }]
        : [409, { message: "Git Repository is empty." }];
    }
    if (repo.copying) firstCommit(repo, repo.copying.tree);
    repo.copying = null;
    if (repo.age++ < 12 && org.misbehaves("late")) return NOT_FOUND;
    for (const [pattern, answer] of ROUTES) {
      const match = pattern.exec(`${method} ${rest}`);
      if (match) return answer(repo, match[1], body, url.searchParams);
    }
    return NOT_FOUND;
  }

  const people = (repo, state) =>
    Object.keys(repo.people).filter((login) => state.test(repo.people[login]));
  const isAhead = (repo, { head, base }) =>
    !git.history(repo.refs[`heads/${base}`]).includes(repo.refs[`heads/${head}`]);
  const rootOf = (repo, branch) => git.history(repo.refs[`heads/${branch}`]).at(-1);
  const haveCommonHistory = (repo, { head, base }) => rootOf(repo, head) === rootOf(repo, base);
  const ROUTES = [
    [/^GET $/, (repo) => [200, repo.info]],
    [/^PATCH $/, (repo, _, body) => [200, Object.assign(repo.info, body)]],
    [
      /^POST generate$/,
      (repo, _, body) => {
        if (!repo.info.is_template) return NOT_FOUND;
        create(body.name, body).copying = {
          delay: COPY_DELAY,
          tree: git.all.get(repo.refs["heads/main"]).tree,
        };
        return [201, {}];
      },
    ],
    [/^GET activity$/, (repo) => [200, repo.activity]],
    [
      /^GET branches$/,
      (repo) => [
        200,
        Object.entries(repo.refs).flatMap(([ref, sha]) =>
          ref.startsWith("heads/") ? [{ name: ref.slice(6), commit: { sha } }] : [],
        ),
      ],
    ],
    [
      /^GET commits$/,
      (_repo, _, __, query) => [
        200,
        git.history(query.get("sha")).map((sha) => ({ sha, commit: commitJson(sha) })),
      ],
    ],
    [
      /^GET git\/ref\/(.+)/,
      (repo, ref) => {
        const sha = (org.misbehaves("stale") ? repo.earlierRefs : repo.refs)[ref];
        return sha ? [200, { object: { sha } }] : NOT_FOUND;
      },
    ],
    [/^GET git\/commits\/(\w+)/, (_, sha) => [200, commitJson(sha)]],
    [/^GET git\/trees\/(\w+)/, (_, sha) => [200, { truncated: false, tree: git.entries(sha) }]],
    [
      /^GET git\/blobs\/(\w+)/,
      (_, sha) => [200, { content: git.all.get(sha).content.toString("base64") }],
    ],
    [
      /^POST git\/blobs$/,
      (_repo, _, { content, encoding }) => [201, { sha: git.blob(Buffer.from(content, encoding)) }],
    ],
    [
      /^POST git\/trees$/,
      (_repo, _, { base_tree, tree }) => {
        const files = base_tree ? git.files(base_tree) : {};
        for (const { path, content, sha } of tree) {
          if (sha === null ? !files[path] : sha && content) return refused("Invalid tree");
          if (sha === null) delete files[path];
          else files[path] = sha ?? git.blob(content);
        }
        return [201, { sha: git.tree(files) }];
      },
    ],
    [
      /^POST git\/commits$/,
      (_repo, _, { tree, parents = [], message }) => [
        201,
        { sha: git.commit(tree, parents, message, org.today) },
      ],
    ],
    [
      /^POST git\/refs$/,
      (repo, _, { ref, sha }) =>
        repo.refs[ref.slice(5)]
          ? refused("Reference already exists")
          : [201, { moved: move(repo, ref.slice(5), sha) }],
    ],
    [
      /^PATCH git\/refs\/(.+)/,
      (repo, ref, { sha, force }) => {
        if (force && !ref.startsWith("tags/")) throw new Error(`${ref} was forced`);
        return force || git.history(sha).includes(repo.refs[ref])
          ? [200, { moved: move(repo, ref, sha) }]
          : refused("Update is not a fast forward");
      },
    ],
    [
      /^GET pulls$/,
      (repo) => [
        200,
        repo.pulls
          .map((pull) => ({
            ...pull,
            head: { ref: pull.head, sha: repo.refs[`heads/${pull.head}`] },
            base: { ref: pull.base },
          }))
          .reverse(),
      ],
    ],
    [
      /^POST pulls$/,
      (repo, _, body) => {
        if (!haveCommonHistory(repo, body))
          return refused("The main branch has no history in common with feedback");
        if (!isAhead(repo, body) || org.misbehaves("stale"))
          return refused("No commits between feedback and main");
        return [
          201,
          { number: repo.pulls.push({ ...body, number: repo.pulls.length + 1, state: "open" }) },
        ];
      },
    ],
    [
      /^PATCH pulls\/(\d+)/,
      (repo, number, body) =>
        repo.pulls[number - 1].merged || !haveCommonHistory(repo, repo.pulls[number - 1])
          ? refused("state cannot be changed")
          : [200, Object.assign(repo.pulls[number - 1], body)],
    ],
    [
      /^GET collaborators$/,
      (repo) => [
        200,
        people(repo, /push|pull|admin/).map((login) => ({
          ...userOf(login),
          role_name: { push: "write", pull: "read", admin: "admin" }[repo.people[login]],
        })),
      ],
    ],
    [
      /^GET invitations$/,
      (repo) => [
        200,
        people(repo, /invited|lapsed/).map((login) => ({
          id: idOf(login),
          invitee: userOf(login),
          permissions: "write",
          expired: repo.people[login] === "lapsed",
        })),
      ],
    ],
    [
      /^PUT collaborators\/(.+)/,
      (repo, login, { permission }) => {
        const isMember = ["staff-1", ...members].includes(login);
        const { name, seats, filled_seats } = org.info.plan ?? { name: "free" };
        if (!isMember && name !== "free" && filled_seats >= seats)
          return refused(
            "You must purchase at least one more seat to add this user as a collaborator",
          );
        // An invitation that is there stays as it is, even if it has lapsed.
        repo.people[login] ??= isMember ? permission : "invited";
        return isMember ? [204] : [201, {}];
      },
    ],
    [/^DELETE collaborators\/(.+)/, (repo, login) => (delete repo.people[login], [204])],
    [
      /^DELETE invitations\/(\d+)/,
      (repo, id) => (
        delete repo.people[Object.keys(repo.people).find((it) => idOf(it) === Number(id))],
        [204]
      ),
    ],
    [
      /^GET actions\/permissions$/,
      () => [200, { enabled: org.actions.enabled_repositories === "all" }],
    ],
    [
      /^GET actions\/runs$/,
      (repo, _, __, query) => [
        200,
        { workflow_runs: repo.runs.filter((it) => it.head_sha === query.get("head_sha")) },
      ],
    ],
    [
      /^GET actions\/runs\/(\d+)\/jobs$/,
      (repo, id) => [200, { jobs: repo.runs.find((it) => it.id === Number(id)).jobs }],
    ],
    [/^POST statuses\//, () => [201, {}]],
    [
      /^PATCH issues\/comments\/(\d+)$/,
      (repo, id, body) => [200, Object.assign(repo.comments[id - 1], body)],
    ],
    [/^GET actions\/permissions\/access$/, (repo) => [200, { access_level: repo.access }]],
    [
      /^PUT actions\/permissions\/access$/,
      (repo, _, body) => ((repo.access = body.access_level), [204]),
    ],
    [/^GET (?:commits\/\w+\/)?comments$/, () => [200, []]],
    [/^GET issues\/\d+\/comments$/, (repo) => [200, repo.comments]],
    [
      /^POST issues\/\d+\/comments$/,
      (repo, _, { body }) => [
        201,
        {
          id: repo.comments.push({
            id: repo.comments.length + 1,
            body,
            user: { login: "staff-1" },
          }),
        },
      ],
    ],
  ];

  function limitedOr(line, carryOut) {
    if (/^(GET|POST \/graphql)/.test(line)) return carryOut();
    const within = (ms) => writeTimes.filter((time) => time > elapsed - ms);
    const full = [
      [60_000, 80],
      [3_600_000, 500],
    ].find(([ms, most]) => within(ms).length >= most);
    if (full) {
      org.limited++;
      const seconds = Math.ceil((within(full[0])[0] + full[0] - elapsed) / 1000);
      return [
        403,
        { message: "You have exceeded a secondary rate limit" },
        { "retry-after": seconds },
      ];
    }
    writeTimes.push(elapsed);
    org.writes.push(line);
    return carryOut();
  }

  const origin = await serve(async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    const url = new URL(request.url, origin);
    const line = `${request.method} ${url.pathname}`;
    const carryOut = () =>
      limitedOr(line, () => route(request.method, url, text && JSON.parse(text)));
    let answer = request.headers.authorization === `Bearer ${TOKEN}` ? undefined : [401, {}];
    for (const fault of org.faults) answer ??= fault(line, carryOut);
    const [status, body, headers] = answer ?? carryOut();
    response
      .writeHead(status, { ...(org.scopes && { "x-oauth-scopes": org.scopes }), ...headers })
      .end(JSON.stringify(body));
  });
  return Object.assign(org, { env: { GITHUB_API_URL: origin, GITHUB_TOKEN: TOKEN } });
}

// A stand-in for an organization in which repositories can be made and written. It keeps real Git
// objects, copies a template late, and limits writes.

import { GitObjects } from "./git-objects";
import { graphql, serve, TOKEN } from "./stand-in";

const NOT_FOUND = [404, { message: "Not Found" }];
const refused = (message) => [422, { message }];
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

  function create(name, body = {}) {
    const { description = null, is_template = false } = body;
    const info = {
      id: nextId++,
      name,
      full_name: `org/${name}`,
      default_branch: "main",
      pushed_at: null,
    };
    const repo = { refs: {}, activity: [], pulls: [], comments: [], people: {}, access: "none" };
    repositories.set(name, {
      ...repo,
      info: { ...info, private: body.private ?? false, description, is_template },
    });
    return repositories.get(name);
  }

  function move(repo, ref, after, login = "staff-1") {
    const before = repo.refs[ref] ?? "0".repeat(40);
    const type = repo.refs[ref] ? "push" : "branch_creation";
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
      return strangers.includes(line.slice(11)) ? NOT_FOUND : [200, { type: "User" }];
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
      (repo, ref) => (repo.refs[ref] ? [200, { object: { sha: repo.refs[ref] } }] : NOT_FOUND),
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
      (repo, _, body) =>
        isAhead(repo, body)
          ? [
              201,
              {
                number: repo.pulls.push({ ...body, number: repo.pulls.length + 1, state: "open" }),
              },
            ]
          : refused("No commits between"),
    ],
    [
      /^PATCH pulls\/(\d+)/,
      (repo, number, body) =>
        repo.pulls[number - 1].merged
          ? refused("It was merged")
          : [200, Object.assign(repo.pulls[number - 1], body)],
    ],
    [
      /^GET collaborators$/,
      (repo) => [
        200,
        people(repo, /push|pull/).map((login) => ({
          login,
          permissions: { push: repo.people[login] === "push" },
        })),
      ],
    ],
    [
      /^GET invitations$/,
      (repo) => [
        200,
        people(repo, /invited|lapsed/).map((login) => ({
          invitee: { login },
          expired: repo.people[login] === "lapsed",
        })),
      ],
    ],
    [
      /^PUT collaborators\/(.+)/,
      (repo, login, { permission }) => {
        repo.people[login] = members.includes(login) ? permission : "invited";
        return members.includes(login) ? [204] : [201, {}];
      },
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
    response.writeHead(status, headers).end(JSON.stringify(body));
  });
  return Object.assign(org, { env: { GITHUB_API_URL: origin, GITHUB_TOKEN: TOKEN } });
}

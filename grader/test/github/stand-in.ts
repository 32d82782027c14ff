// A stand-in for the parts of GitHub's REST API that the kit uses, served on loopback.

import { createServer } from "node:http";
import { onTestFinished } from "vitest";
import { blobId } from "../../core/hash";
import { FakeRepository, sha } from "./fake-repository";

export const TOKEN = "synthetic-token";
const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";
const NOT_FOUND = [404, { message: "Not Found" }];

export async function serve(handle) {
  const server = createServer(handle);
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

export async function standIn({ login = "github-actions[bot]" } = {}) {
  const blobs = new Map();

  const github = {
    /** As "METHOD /path?query". */
    requests: [],
    /** Each may answer a request in GitHub's place, as [status, body, headers]. */
    faults: [],
    writes: () => github.requests.filter((line) => !/^(GET|POST \/graphql)/.test(line)),

    repositories: [],
    hasCommitComments: true,
    hasGraphql: true,

    repository(name, extra = {}) {
      github.repositories.push(new FakeRepository(name, extra));
      return github.repositories.at(-1);
    },
  };

  function tree(files, under, isRecursive) {
    const entries = new Map();
    for (const [full, content] of Object.entries(files).filter(([path]) =>
      path.startsWith(under),
    )) {
      const path = full.slice(under.length);
      const [top] = path.split("/");
      if (top !== path) entries.set(top, { path: top, mode: "040000", sha: top });
      if (top !== path && !isRecursive) continue;
      const text = content.linkTo ?? content;
      const id = blobId(Buffer.from(text));
      blobs.set(id, text);
      entries.set(path, {
        path,
        mode: content.linkTo ? "120000" : "100644",
        sha: id,
        size: Buffer.byteLength(text),
      });
    }
    return [...entries.values()];
  }

  function route(method, url, body) {
    const query = url.searchParams;
    const page = (items) => {
      const [size, number] = [
        Math.min(100, Number(query.get("per_page") ?? 30)),
        Number(query.get("page") ?? 1),
      ];
      query.set("page", number + 1);
      return [
        200,
        items.slice((number - 1) * size, number * size),
        items.length > number * size ? { link: `<${url}>; rel="next"` } : {},
      ];
    };
    if (url.pathname === "/user")
      return login.endsWith("[bot]")
        ? [403, { message: "Resource not accessible by integration" }]
        : [200, { login }];
    if (url.pathname === "/orgs/org/repos")
      return page(github.repositories.map(({ info }) => info));

    if (url.pathname === "/graphql" && github.hasGraphql) {
      return graphql(body, (id) => {
        const get = (kind) =>
          route("GET", new URL(`/repos/org/${body.variables.name}/git/${kind}/${id}`, url));
        return get(blobs.has(id) ? "blobs" : "commits");
      });
    }

    const [, name, rest] = /^\/repos\/org\/([^/]+)\/?(.*)/.exec(url.pathname) ?? [];
    const repo = github.repositories.find(({ info }) => info.name === name);
    let match;
    const is = (pattern) => (match = repo && pattern.exec(`${method} ${rest}`));
    if (body?.body?.length > 65536 || body?.description?.length > 140)
      return [422, { message: "Validation Failed" }];

    if (is(/^GET $/)) return [200, repo.info];
    if (is(/^GET branches$/))
      return page([...repo.heads].map(([name, sha]) => ({ name, commit: { sha } })));
    if (is(/^GET activity$/)) {
      // By a cursor, and never by a page's number.
      const after = Number(query.get("after") ?? Infinity);
      const listed = repo.activity.filter((it) => it.id < after && !(it.lag-- > 0));
      const items = listed.slice(0, Math.min(100, Number(query.get("per_page") ?? 30)));
      query.set("after", items.at(-1)?.id);
      return [200, items, listed.length > items.length ? { link: `<${url}>; rel="next"` } : {}];
    }
    if (is(/^GET collaborators$/)) return page(repo.collaborators);
    if (is(/^GET invitations$/)) return page(repo.invitations);
    if (is(/^GET comments$/)) return page(repo.comments.filter((it) => it.commit_id));
    if (is(/^POST commits\//) && !github.hasCommitComments)
      return [403, { message: "Resource not accessible by personal access token" }];
    if (is(/^GET pulls\/(\d+)$/)) return [200, repo.pulls[match[1] - 1]];
    if (is(/^GET pulls$/)) {
      const isWanted = ({ state, head }) =>
        [state, "all"].includes(query.get("state")) &&
        [null, `org:${head.ref}`].includes(query.get("head"));
      return page(repo.pulls.filter(isWanted));
    }
    if (is(/^GET (?:issues|commits)\/(\w+)\/comments$/))
      return page(repo.comments.filter(({ on }) => on === match[1]));
    if (is(/^POST (?:issues|commits)\/(\w+)\/comments$/))
      return [201, { count: repo.comment(match[1], body.body, login) }];
    if (is(/^PATCH (?:issues\/)?comments\/(\d+)$/))
      return [
        200,
        Object.assign(
          repo.comments.find(({ id }) => id === Number(match[1])),
          body,
        ),
      ];
    if (is(/^POST statuses\/(\w+)$/))
      return [201, { count: repo.statuses.push({ sha: match[1], ...body }) }];
    if (is(/^GET git\/blobs\/(\w+)$/))
      return [200, { content: Buffer.from(blobs.get(match[1])).toString("base64") }];
    if (is(/^GET git\/commits\/(\w+)$/) && repo.commits.has(match[1])) {
      const { files, committedAt, message, parent } = repo.commits.get(match[1]);
      const tree = { sha: Object.keys(files).length > 0 ? sha(JSON.stringify(files)) : EMPTY_TREE };
      const parents = parent ? [{ sha: parent }] : [];
      return [200, { sha: match[1], message, committer: { date: committedAt }, tree, parents }];
    }
    if (is(/^GET git\/trees\/(\w+)$/)) {
      const commit = repo.commits.get(match[1]);
      if (!commit && match[1].length < 40)
        return [200, { tree: tree(repo.commits.get(repo.head).files, `${match[1]}/`, false) }];
      if (!commit || Object.keys(commit.files).length === 0) return NOT_FOUND;
      const truncated = query.has("recursive") && repo.info.isHuge;
      return [
        200,
        { truncated, tree: truncated ? [] : tree(commit.files, "", query.has("recursive")) },
      ];
    }
    return NOT_FOUND;
  }

  const origin = await serve(async (request, response) => {
    let text = "";
    for await (const chunk of request) text += chunk;
    const line = `${request.method} ${request.url}`;
    github.requests.push(line);
    const carryOut = () =>
      route(request.method, new URL(request.url, origin), text && JSON.parse(text));
    let answer =
      request.headers.authorization === `Bearer ${TOKEN}`
        ? undefined
        : [401, { message: "Bad credentials" }];
    for (const fault of github.faults) answer ??= await fault(line, carryOut);
    const [status, body, headers] = answer ?? carryOut();
    if (status === 0) response.destroy();
    else response.writeHead(status, headers).end(JSON.stringify(body));
  });
  return Object.assign(github, { env: { GITHUB_API_URL: origin, GITHUB_TOKEN: TOKEN } });
}

/** A fault that answers the first `count` requests that match. */
export function failing(pattern, answer, count = Infinity) {
  return (line, carryOut) =>
    pattern.test(line) && count-- > 0
      ? typeof answer === "function"
        ? answer(carryOut)
        : answer
      : undefined;
}

/** Answers the one query that the kit sends. `rest` gives the REST API's answer for an object's id. */
export function graphql({ query }, rest) {
  const repository = {};
  for (const [, alias, id] of query.matchAll(/(\w+): object\(oid: "(\w+)"\)/g)) {
    const [status, { content, message, committer, tree }] = rest(id);
    repository[alias] =
      status !== 200
        ? null
        : tree
          ? { message, committedDate: committer.date, tree: { oid: tree.sha } }
          : { text: Buffer.from(content, "base64").toString() };
  }
  return [200, { data: { repository } }];
}

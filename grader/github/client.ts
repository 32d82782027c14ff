// The one place that talks to GitHub.

import { InputError, messageOf } from "../core/errors";

export interface Clock {
  now(): number;
  sleep(ms: number): Promise<void>;
}

export interface ClientOptions {
  env: Record<string, string | undefined>;
  clock: Clock;
  warn(message: string): void;
  /** A rate limit that lasts longer than this is an error. */
  longestWaitMs: number;
  timeoutMs?: number;
}

export class GitHubError extends Error {
  /** `status` is 0 when no answer came. */
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }

  /** Whether a write may have happened all the same. */
  get isUncertain(): boolean {
    return this.status === 0 || this.status >= 500;
  }

  /** Whether every further request would fail too. */
  get isFatal(): boolean {
    return this.status === 401 || this.status === 429;
  }
}

interface Answer {
  status: number;
  headers: Headers;
  text: string;
}

const MOST_TRIES = 4;
const MOST_REDIRECTS = 5;
const MOST_PAGES = 500;
const HOUR_MS = 3_600_000;
// GitHub allows 80 writes a minute and 500 an hour, the user's own clicks included.
const WRITE_GAP_MS = 1000;
const WRITES_AN_HOUR = 480;

/** How long so many writes take, at the pace that the client keeps. */
export function msForWrites(count: number): number {
  return Math.floor(count / WRITES_AN_HOUR) * HOUR_MS + (count % WRITES_AN_HOUR) * WRITE_GAP_MS;
}

export class GitHub {
  private readonly api: URL;
  private readonly token: string;
  private readonly writeTimes: number[] = [];

  constructor(private readonly options: ClientOptions) {
    const { GITHUB_TOKEN, GH_TOKEN, GITHUB_API_URL } = options.env;
    this.token = (GITHUB_TOKEN || GH_TOKEN || "").trim();
    if (!this.token) throw new InputError("There is no token. Set GITHUB_TOKEN.");
    // fetch would refuse such a header, and quote it in its error.
    if (/[^!-~]/.test(this.token))
      throw new InputError("GITHUB_TOKEN holds a space or an odd character.");
    const address = GITHUB_API_URL || "https://api.github.com";
    if (!URL.canParse(address)) throw new InputError("GITHUB_API_URL is not a URL.");
    this.api = new URL(address);
  }

  /** `permission` is what the request needs, for the error that says so. */
  async get<T>(path: string, permission: string): Promise<T> {
    return this.parse(await this.request("GET", this.urlOf(path), permission));
  }

  async list<T>(path: string, permission: string): Promise<T[]> {
    const items: T[] = [];
    let url = this.urlOf(path);
    url.searchParams.set("per_page", "100");
    for (let page = 0; page < MOST_PAGES; page++) {
      const answer = await this.request("GET", url, permission);
      const found = this.parse(answer);
      if (!Array.isArray(found)) throw new GitHubError(`GitHub sent no list for ${path}.`, 502);
      items.push(...found);
      const next = /<([^>]+)>;\s*rel="next"/.exec(answer.headers.get("link") ?? "");
      if (!next) return items;
      url = new URL(next[1], url);
    }
    throw new GitHubError(`${path} has more than ${MOST_PAGES} pages.`, 502);
  }

  /** A POST whose fate is unknown is not repeated, since it may have been carried out. */
  async write<T = void>(
    method: "POST" | "PATCH" | "PUT",
    path: string,
    body: object,
    permission: string,
  ): Promise<T> {
    const answer = await this.request(method, this.urlOf(path), permission, JSON.stringify(body));
    return answer.text === "" ? (undefined as T) : this.parse(answer);
  }

  /** A GraphQL query, tried once. Null if it fails, so the caller must have another way to ask. */
  async query<T>(query: string, variables: object): Promise<T | null> {
    // GitHub Enterprise Server has REST under /api/v3, and GraphQL beside that.
    const url = new URL(this.api.href.replace(/(\/v3)?\/?$/, "/graphql"));
    const answer = await this.send("POST", url, JSON.stringify({ query, variables }));
    return answer.status === 200 ? (this.parse<{ data?: T }>(answer).data ?? null) : null;
  }

  /** Waits before another try, longer each time. */
  pause(tries: number): Promise<void> {
    return this.options.clock.sleep(1000 * 2 ** (tries - 1));
  }

  private urlOf(path: string): URL {
    return new URL(this.api.href.replace(/\/$/, "") + path);
  }

  private async request(
    method: string,
    url: URL,
    permission: string,
    body?: string,
  ): Promise<Answer> {
    for (let tries = 1; ; tries++) {
      if (method !== "GET") await this.paceWrites();
      const answer = await this.send(method, url, body);
      if (answer.status >= 200 && answer.status < 300) return answer;

      const limitMs = this.rateLimitMs(answer, tries);
      const error = this.errorOf(`${method} ${url.pathname}`, answer, permission, limitMs);
      const mayRepeat = limitMs !== null || (error.isUncertain && method !== "POST");
      if (!mayRepeat || tries === MOST_TRIES || (limitMs ?? 0) > this.options.longestWaitMs)
        throw error;
      if (limitMs === null) {
        await this.pause(tries);
      } else {
        this.options.warn(`Waiting ${Math.ceil(limitMs / 1000)} s for GitHub's rate limit.`);
        await this.options.clock.sleep(limitMs);
      }
    }
  }

  private async send(method: string, url: URL, body?: string, redirects = 0): Promise<Answer> {
    if (url.origin !== this.api.origin) {
      throw new GitHubError(`GitHub pointed to ${url.origin}, where the token must not go.`, 400);
    }
    let response: Response;
    let text: string;
    try {
      response = await fetch(url, {
        method,
        body,
        redirect: "manual",
        signal: AbortSignal.timeout(this.options.timeoutMs ?? 20_000),
        headers: {
          accept: "application/vnd.github+json",
          authorization: `Bearer ${this.token}`,
          "user-agent": "wordle-kit",
          "x-github-api-version": "2022-11-28",
          ...(body && { "content-type": "application/json" }),
        },
      });
      text = await response.text();
    } catch (error) {
      return {
        status: 0,
        headers: new Headers(),
        text: messageOf((error as Error).cause ?? error),
      };
    }
    const { status, headers } = response;
    const location = headers.get("location");
    const isRedirect =
      [301, 302, 307, 308].includes(status) && location && redirects < MOST_REDIRECTS;
    return isRedirect
      ? this.send(method, new URL(location, url), body, redirects + 1)
      : { status, headers, text };
  }

  /** Null if this is no rate limit. A 403 can also mean a missing permission. */
  private rateLimitMs({ status, headers, text }: Answer, tries: number): number | null {
    if (status !== 403 && status !== 429) return null;
    const retryAfter = parseInt(headers.get("retry-after") ?? "");
    if (retryAfter >= 0) return retryAfter * 1000;
    const reset = parseInt(headers.get("x-ratelimit-reset") ?? "");
    if (headers.get("x-ratelimit-remaining") === "0" && reset > 0) {
      return Math.max(0, reset * 1000 - this.options.clock.now()) + 1000;
    }
    return status === 429 || /rate limit|abuse/i.test(text) ? 60_000 * 2 ** (tries - 1) : null;
  }

  private errorOf(
    what: string,
    { status, text }: Answer,
    permission: string,
    limitMs: number | null,
  ): GitHubError {
    const said = (/"message":\s*"([^"]*)"/.exec(text)?.[1] ?? text)
      .replaceAll(this.token, "***")
      .slice(0, 200);
    if (limitMs !== null)
      return new GitHubError(`GitHub's rate limit stopped ${what}. Try again later.`, 429);
    const reasons: Record<number, string> = {
      0: `No answer from GitHub to ${what}: ${said}.`,
      401: "GitHub does not accept the token. Has it expired?",
      403: `GitHub refused ${what} (${said}). The token needs the permission "${permission}".`,
      404: `GitHub has no ${what}, or the token lacks the permission "${permission}" there.`,
    };
    return new GitHubError(
      reasons[status] ?? `GitHub answered ${status} to ${what}: ${said}.`,
      status,
    );
  }

  private parse<T>({ text }: Answer): T {
    try {
      return JSON.parse(text);
    } catch {
      throw new GitHubError("GitHub's answer is not JSON. Is GITHUB_API_URL right?", 502);
    }
  }

  private async paceWrites(): Promise<void> {
    const { clock, warn } = this.options;
    const after = (writesAgo: number, ms: number): number =>
      (this.writeTimes.at(-writesAgo) ?? -Infinity) + ms;
    const waitMs = Math.max(after(1, WRITE_GAP_MS), after(WRITES_AN_HOUR, HOUR_MS)) - clock.now();
    if (waitMs > WRITE_GAP_MS)
      warn(`Waiting ${Math.ceil(waitMs / 60_000)} min for GitHub's hourly write limit.`);
    if (waitMs > 0) await clock.sleep(waitMs);
    this.writeTimes.push(clock.now());
  }
}

/** Gives null where GitHub answers with one of these statuses. */
export async function unless<T>(statuses: number[], request: Promise<T>): Promise<T | null> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof GitHubError && statuses.includes(error.status)) return null;
    throw error;
  }
}

export function isFatal(error: unknown): boolean {
  return error instanceof GitHubError && error.isFatal;
}

/** Stops a command that goes through many repositories, once three in a row have had no answer. */
export class Outage {
  private unanswered = 0;

  noteSuccess(): void {
    this.unanswered = 0;
  }

  noteFailure(error: unknown): void {
    this.unanswered = error instanceof GitHubError && error.isUncertain ? this.unanswered + 1 : 0;
    if (this.unanswered === 3)
      throw new Error(
        `GitHub seems to be down, so this stops. Run it again later. ${messageOf(error)}`,
      );
  }
}

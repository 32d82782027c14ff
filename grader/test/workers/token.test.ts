import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { startWorker } from "../../workers/worker-process";
import { folder } from "../helpers";

test("a worker, which compiles students' code, is started without the token", async () => {
  onTestFinished(() => vi.unstubAllEnvs());
  for (const name of ["GITHUB_TOKEN", "GH_TOKEN", "OTHER"]) vi.stubEnv(name, `synthetic ${name}`);
  const script = "process.on('message', () => process.send(Object.values(process.env)));";
  const worker = startWorker(join(folder({ "echo.js": script }), "echo.js"));
  const values = await new Promise((done) => worker.send({}, done));
  await worker.close();
  expect(values.filter((it) => it.startsWith("synthetic"))).toEqual(["synthetic OTHER"]);
});

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";

export async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** A real `redis-server` on a loopback port, with its files in `folder`. It keeps nothing unless its flags say so. */
export async function redisServer(folder: string, flags: (port: number) => string[] = () => []) {
  const port = await freePort();
  let child: ChildProcess;
  const redis = {
    port,
    url: `redis://127.0.0.1:${port}`,
    async start() {
      child = spawn("redis-server", ["--bind", "127.0.0.1", "--port", `${port}`, "--save", "", ...flags(port)], {
        cwd: folder,
      });
      let log = "";
      await new Promise((resolve, reject) => {
        child.on("error", reject).on("exit", () => reject(new Error(log)));
        child.stdout?.on("data", (text) => {
          log += text;
          if (log.includes("Ready to accept")) resolve(undefined);
        });
      });
    },
    async kill() {
      if (child.kill("SIGKILL")) await once(child, "exit");
    },
  };
  await redis.start();
  return redis;
}

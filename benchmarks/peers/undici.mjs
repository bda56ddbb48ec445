import { request } from "undici";
import { bodyFor, job, runRings } from "./ring.mjs";

await runRings(async (prompt) => {
  const { body } = await request(`${job.url}/chat/completions`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(bodyFor(prompt)),
  });
  return JSON.parse((await body.json()).choices[0].message.content);
});

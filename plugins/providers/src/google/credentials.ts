import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf, type ProviderContext, ProviderError } from "@delibera/core";
import { type AuthClient, GoogleAuth } from "google-auth-library";
import { firstSet } from "../http/endpoint.js";
import { parseJson } from "../json.js";

const SIGN_IN =
  "Run `gcloud auth application-default login`, or set GOOGLE_APPLICATION_CREDENTIALS, VERTEX_ACCESS_TOKEN or VERTEX_API_KEY.";

/** The file that the environment names, or else the one that `gcloud auth application-default login` writes. */
function credentialsFile(env: ProviderContext["env"]): string | undefined {
  const settings = env.APPDATA ?? (env.HOME && join(env.HOME, ".config"));
  const folder = env.CLOUDSDK_CONFIG ?? (settings && join(settings, "gcloud"));
  const fromLogin = folder && join(folder, "application_default_credentials.json");
  return (
    firstSet(env, ["GOOGLE_APPLICATION_CREDENTIALS"]) ?? (fromLogin && existsSync(fromLogin) ? fromLogin : undefined)
  );
}

/** Google Cloud credentials from a file. The library's own search is not used, as it goes on to probe the network. */
export class FileCredentials {
  #client?: AuthClient;

  constructor(private readonly env: ProviderContext["env"]) {}

  /** Throws if there is no usable file. It sends nothing. */
  load(): AuthClient {
    if (this.#client) return this.#client;
    const file = credentialsFile(this.env);
    if (!file) throw new ProviderError("auth", `No Google Cloud credentials were found. ${SIGN_IN}`);
    const auth = new GoogleAuth({ scopes: "https://www.googleapis.com/auth/cloud-platform" });
    // A service account then signs its own tokens, and asks no server for them.
    auth.useJWTAccessWithScope = true;
    try {
      this.#client = auth.fromJSON(Object(parseJson(readFileSync(file, "utf8"))));
      return this.#client;
    } catch (error) {
      // The variable may hold the credentials themselves by mistake, so its value is not repeated.
      const { code } = error as { code?: string };
      throw new ProviderError(
        "auth",
        `The Google Cloud credentials file is unusable: ${code ?? messageOf(error)}. ${SIGN_IN}`,
      );
    }
  }

  /** The library keeps a token, and renews it before it expires. */
  async headers(): Promise<Record<string, string>> {
    const client = this.load();
    try {
      return Object.fromEntries(await client.getRequestHeaders());
    } catch (error) {
      const problem = `Google Cloud gave no token: ${messageOf(error)}.`;
      const { status, config } = error as { status?: number; config?: object };
      // `config` is the request to the token server.
      const mayPass = config !== undefined && (status === undefined || status >= 500);
      if (mayPass) throw new ProviderError("transient", problem, { mayBeBilled: false });
      throw new ProviderError("auth", `${problem} ${SIGN_IN}`);
    }
  }
}

import { type PluginRegistry, ProviderError, splitModelId, type Trial } from "@delibera/core";

/** Stands for the code of a model's provider: the digest of a user's plugin, or the revision of a built-in one. */
export function providerCodeOf(registry: PluginRegistry, model: string): string {
  const plugin = registry.providerOf(model);
  return plugin?.digest ?? `revision-${plugin?.revision ?? 1}`;
}

/** The study records the code of the run's own plugins, so a worker with other code must not answer for it. */
export function refuseOtherCode(registry: PluginRegistry, { request, providerCode }: Trial): void {
  const own = providerCodeOf(registry, request.model);
  if (providerCode === undefined || providerCode === own) return;
  // As with a bad key, the fault is the worker's, and the run resumes once it is mended.
  throw new ProviderError(
    "auth",
    `its code for the provider plugin "${splitModelId(request.model).provider}" (${own}) differs from the run's (${providerCode}). ` +
      "Give the run and every worker the same plugin files and version of Delibera.",
  );
}

/** The plugin file that brought a module in, and the digest of its code at that time. */
export interface PluginOrigin {
  entry: string;
  digest: string;
}

/**
 * By URL, the modules that were loaded as plugins or by them. A thread may load only these again: any other may be the
 * user's program, which would then run twice.
 */
export const pluginOrigins: Map<string, PluginOrigin> = new Map();

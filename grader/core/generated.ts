// The template, the bundle and the package hold the kit's code as the bundler built it.

export const GENERATED_FOLDER = "grader/generated";

/** The bundler defines this: for each suite, a hash of the source that the build came from. */
declare const SOURCE_HASHES: Record<string, string> | undefined;

/** Null in a clone of the kit, which runs from source. */
export const builtFrom = typeof SOURCE_HASHES === "undefined" ? null : SOURCE_HASHES;

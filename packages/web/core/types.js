/** @file The options and results of the package's functions. */

/** @typedef {string | ArrayBuffer | ArrayBufferView} Content A string is taken as UTF-8. */

/**
 * Gives the file at `path`, or nothing if there is none. What it throws becomes the scene's error.
 * A file of more than `limit` bytes will be refused.
 * @typedef {(path: string, limit: number) => Content | null | undefined} SyncReader
 */

/**
 * @typedef {(path: string, limit: number) =>
 *   ReturnType<SyncReader> | PromiseLike<ReturnType<SyncReader>>} Reader
 */

/** @typedef {Readonly<Record<string, Content>> | ReadonlyMap<string, Content>} FileList */

/**
 * A string is the text of an expression. Two or three numbers are a point.
 * @typedef {number | boolean | string | Definitions} Definition
 */

/** @typedef {ReadonlyArray<Definition>} Definitions */

/**
 * @typedef {object} SceneOptions
 * @property {string} [name] The scene's path, which errors give and file names are relative to.
 * @property {FileList | Reader} [files] What the scene may read; nothing by default.
 * @property {Readonly<Record<string, Definition>>} [defines] New values for top-level `let`s.
 * @property {string} [view] A `view` statement in place of the scene's own.
 * @property {string} [preamble] Statements to run before the scene's own.
 * @property {number} [linesBefore] How many lines of a page precede the scene.
 * @property {number} [columnsBefore] How far the scene is indented in that page.
 */

/**
 * @typedef {object} OutputOptions
 * @property {"svg" | "png" | "pdf" | "ppm"} [format] SVG by default.
 * @property {"light" | "dark" | "auto"} [theme] Light by default.
 * @property {boolean} [inline] Writes SVG as one transparent line, for pasting into a page.
 * @property {number} [zoom] Raster pixels for each pixel of the canvas.
 * @property {number} [frame] One frame of an animation, counted from 0, as a still.
 * @property {boolean} [denyWarnings] Makes errors of warnings.
 */

/**
 * @typedef {object} Turn
 * @property {number} [right] Degrees of dragging.
 * @property {number} [down]
 * @property {boolean} [draft] Uses coarser facets, for a picture that is on show only for a moment.
 * @property {[number, number]} [within] Holds the canvas at this width and height in pixels.
 */

/** @typedef {SceneOptions & OutputOptions} Options */

/**
 * Lines and columns count from 1, columns in code points. The end is just past the last character.
 * @typedef {object} Place
 * @property {string} file
 * @property {number} line
 * @property {number} column
 * @property {number} end_line
 * @property {number} end_column
 */

/**
 * @typedef {object} Message
 * @property {"error" | "warning"} severity
 * @property {string} message
 * @property {string[]} hints How to put it right.
 * @property {(Place & {message: string})[]} trace The calls and includes that led there.
 * @property {Place & {message: string, replacement: string}} [fix] A change that would mend it.
 * @property {string} rendered All of it with its source lines, as the command prints it.
 */

/**
 * An error or a warning. One that is not about the scene's text has `null` for its place.
 * @typedef {Message & (Place | Record<keyof Place, null>)} Diagnostic
 */

/**
 * @typedef {object} Outcome
 * @property {Diagnostic[]} errors
 * @property {Diagnostic[]} warnings
 * @property {string[]} read The paths that the scene asked for, found or not.
 * @property {true} [cancelled] A worker dropped the request for a newer one.
 */

/**
 * @typedef {object} Figure
 * @property {string | undefined} svg The figure, if the format is SVG.
 * @property {Uint8Array<ArrayBuffer>} bytes The figure as a file, in any format.
 * @property {"svg" | "png" | "pdf" | "ppm"} format
 * @property {number} width In pixels.
 * @property {number} height
 * @property {{width: number, height: number} | null} paper In millimetres, if so stated.
 * @property {number} frames 1 unless the scene is animated.
 * @property {string | null} title
 * @property {string | null} description
 * @property {string} view The `view` statement that it was drawn from.
 */

/**
 * A figure if `ok`, and otherwise errors.
 * @typedef {Outcome & (({ok: true} & Figure) |
 *   ({ok: false} & Partial<Record<keyof Figure, undefined>>))} Result
 */

/**
 * What any call of the module gives, with the fields of its own.
 * @typedef {Outcome & {ok: boolean} & Record<string, any>} Reply
 */

/** @typedef {{source?: Content, files?: FileList | Reader} & Record<string, unknown>} Arguments */

/**
 * A module, its bytes, or where to get them.
 * @typedef {string | URL | ArrayBuffer | ArrayBufferView | WebAssembly.Module} ModuleSource
 */

export {};

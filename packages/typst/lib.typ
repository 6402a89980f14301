// Draws scenec's figures in a Typst document.

#import "module.typ"

#let _pixel = 0.75pt

// A Typst value as the scene's language writes it. A string is already an expression.
#let _definition(name, value, em) = {
  let kind = type(value)
  if kind in (int, bool, str) { return value }
  if kind in (float, ratio, decimal) {
    // JSON has no such numbers, and would pass them off as null.
    let number = float(value)
    return if number.is-nan() or number.is-infinite() { repr(value) } else { number }
  }
  if kind == angle { return repr(value.deg()) + "deg" }
  if kind == length { return repr((value.abs + value.em * em).pt()) + "pt" }
  if kind == color { return rgb(value).to-hex() }
  if kind == array { return value.map(item => _definition(name, item, em)) }
  panic("scenec: `" + name + "` cannot be defined as a value of type " + str(kind))
}

#let _text-of(source) = {
  if type(source) == content and source.func() == raw { source.text } else { source }
}

// Pale text stands on a dark page.
#let _theme() = {
  let is-pale = type(text.fill) == color and oklab(text.fill).components().first() > 70%
  if is-pale { "dark" } else { "light" }
}

#let _natural-width(drawn) = {
  if drawn.paper == none { drawn.width * _pixel } else { drawn.paper.width * 1mm }
}

/// Draws a scene as an image.
///
/// - source (str, bytes, raw, path): The scene.
/// - files (none, function, dictionary): What it may read, usually `name => path(name)`.
/// - defines (dictionary): New values for its top-level `let`s.
/// - view (none, str): A `view` statement in place of its own.
/// - preamble (none, str, raw): Statements to run before its own.
/// - text-size (auto, length): The size of labels; that of the text round it by default.
/// - width (auto, relative): Scales the finished picture, labels too.
/// - theme (auto, str): "light" or "dark"; by default, the one that suits the text's colour.
/// - alt (auto, none, str): What a screen reader says; by default its `describe` or `title`.
/// - frame (int): Which frame of an animation, counted from 0.
/// - format (str): "svg", or "pdf" for labels that can be searched and copied.
/// - name (auto, str): Its path, which errors give and its file names are relative to.
/// - lines-before (int): How many lines precede it in that file.
/// - deny-warnings (bool): Makes errors of warnings.
/// -> content
#let scene(
  source,
  files: none,
  defines: (:),
  view: none,
  preamble: none,
  text-size: auto,
  width: auto,
  theme: auto,
  alt: auto,
  frame: 0,
  format: "svg",
  name: auto,
  lines-before: 0,
  deny-warnings: false,
) = {
  let source = _text-of(source)
  assert(
    type(source) in (str, bytes, path),
    message: "scenec: a scene is a string, bytes, raw text or a path, not " + str(type(source)),
  )
  assert(
    type(files) in (type(none), function, dictionary),
    message: "scenec: `files` is a dictionary, or a function such as `name => path(name)`",
  )
  if name == auto {
    name = if type(source) == path { eval(repr(source).slice("path".len())) } else { "<scene>" }
  }
  let source = module.as-bytes(source)

  let call(em, ..fields) = {
    let size = _definition("text-size", if text-size == auto { em } else { text-size }, em)
    let scene = (
      name: name,
      linesBefore: lines-before,
      defines: defines.pairs().map(((name, it)) => (name, _definition(name, it, em))).to-dict(),
      view: view,
      preamble: ("set fontsize=" + str(size), _text-of(preamble)).join("; "),
    )
    module.call(scene + fields.named(), source: source, files: files)
  }
  // Drawing must wait for the layout, when Typst no longer says which call an error is in. So the
  // statements are tried now, at any size of text.
  module.check(call(11pt, call: "evaluate"))

  let picture(room) = {
    let draw = call.with(
      text.size,
      call: "compile",
      theme: if theme == auto { _theme() } else { theme },
      frame: frame,
      format: format,
      inline: true,
      denyWarnings: deny-warnings,
    )
    let drawn = draw()
    module.check(drawn)
    drawn.warnings.map(module.warn).join()
    // Drawn again to fit, it keeps the size of its labels, which shrinking it would not.
    if width == auto and _natural-width(drawn) > room and drawn.paper == none {
      let narrower = draw(defaultWidth: calc.floor(room / _pixel + 1e-6))
      if "format" in narrower { drawn = narrower }
    }
    let described = (drawn.description, drawn.title, "3D figure").find(it => it != none)
    image(
      drawn.bytes,
      format: format,
      width: if width == auto { calc.min(_natural-width(drawn), room) } else { width },
      alt: if alt == auto { described } else { alt },
    )
  }
  context if target() == "html" { picture(float.inf * 1pt) } else {
    layout(region => picture(region.width))
  }
}

// What a `scene` block shows. Its options are those of every other host.
#let _block(text, options, in-document) = {
  let block = module.call((call: "typst-block", text: text))
  module.check(block)
  let source = block.scene
  let own = (lines-before: block.header_lines)
  if block.file != none {
    let files = options.at("files", default: none)
    assert(files != none, message: "scenec: `:file:` needs `files: name => path(name)` in the rule")
    source = if type(files) == function { files(block.file) } else { files.at(block.file) }
    assert(source != none, message: "scenec: there is no file `" + block.file + "`")
    source = module.as-bytes(source)
    own = (name: block.file)
  }
  if block.alt != none { own.alt = block.alt }
  if block.width != none { own.width = eval(block.width) }

  if block.shows_source {
    // Its own language would make a figure of it again.
    in-document(raw(str(source).trim(), lang: "scene-source", block: true))
  }
  let picture = scene(source, ..options, ..own)
  in-document(if block.caption == none and block.name == none { align(center, picture) } else {
    let numbered = figure(picture, caption: block.caption, kind: image)
    if block.name == none { numbered } else [#numbered#label(block.name)]
  })
}

/// A rule that draws every `scene` block, with any named arguments of `scene`:
/// `#show: scene-blocks.with(files: name => path(name))`.
#let scene-blocks(body, ..options) = context {
  // A raw block restyles all that is shown in its place, and this undoes that.
  let (font, lang, hyphenate, overhang) = (text.font, text.lang, text.hyphenate, text.overhang)
  let justify = par.justify
  let raw-size = measure({
    show raw: _ => box(width: 1em)
    raw("", block: true)
  }).width
  let growth = text.size / raw-size
  let in-document(body) = {
    set text(font: font, size: growth * 1em, lang: lang, hyphenate: hyphenate, overhang: overhang)
    set par(justify: justify)
    body
  }
  show raw.where(lang: "scene", block: true): it => _block(it.text, options.named(), in-document)
  body
}

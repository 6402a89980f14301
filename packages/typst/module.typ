// Calls the WebAssembly module. A message either way is the length of some JSON in four bytes, that
// JSON, and then raw bytes.

#let module = plugin("scenec-full.wasm")

#let send(fields, payload) = {
  let request = bytes(json.encode(fields, pretty: false))
  let reply = module.call(request.len().to-bytes(size: 4) + request + payload)
  let end = 4 + int.from-bytes(reply.slice(0, 4), signed: false)
  (..json(reply.slice(4, end)), bytes: reply.slice(end))
}

#let as-bytes(content) = {
  if type(content) == path { read(content, encoding: none) } else { bytes(content) }
}

// Typst cannot catch an error, but it names each function that one passes through. So a file is
// read inside a function whose name says where the scene asked for it.
#let read-for(place, files, name) = {
  let caller = if place == none { "read-for-the-scene" } else { "read-for-line-" + str(place.line) }
  let work() = {
    let content = files(name)
    if content != none { as-bytes(content) }
  }
  eval("let " + caller + "() = work(); " + caller + "()", scope: (work: work))
}

// `files` is `none`, a dictionary of contents, or a function from a name to a content.
#let call(fields, source: bytes(()), files: none) = {
  let supplied = if type(files) == dictionary {
    files.pairs().map(((name, content)) => (name, as-bytes(content)))
  } else { () }
  while true {
    let listed = supplied.map(((name, content)) => {
      if content == none { (path: name, error: "there is no such file") } else {
        (path: name, length: content.len())
      }
    })
    let given = (
      source_length: source.len(),
      files: if files != none { listed },
      more_files: type(files) == function,
    )
    let reply = send(fields + given, (source, ..supplied.map(array.last)).join())
    let missing = reply.at("missing", default: ())
    if missing == () { return reply }
    for (path: name) in missing {
      let base = name.split("/").last()
      let place = reply.at("errors", default: ()).find(error => base in error.message)
      supplied.push((name, read-for(place, files, name)))
    }
  }
}

// Stops the document if a reply has errors.
#let check(reply) = {
  if "failure" in reply { panic("scenec: " + reply.failure) }
  if "errors" not in reply { return }
  let message = reply.errors.map(it => it.rendered).join("\n\n").trim("error: ", at: start)
  if "without access to files" in message {
    message += "\n  = help: add `files: name => path(name)`"
  }
  panic("scenec: " + message)
}

// The one way for a package to print a warning is to ask for a font of that name.
#let warn(diagnostic) = {
  let (file, line, message) = diagnostic
  let warning = "scenec warning: " + file + ":" + str(line) + ": " + message
  set text(font: warning)
}

extension Scratch {
  /// Compiles C functions that replace the C library's, and returns the value for `LD_PRELOAD`.
  package func preload(_ source: String) throws -> String {
    let library = path("preload.so")
    let compiler = try TestProcess.run([
      "gcc", "-shared", "-fPIC", "-o", library, write("preload.c", source),
    ])
    guard compiler.status == 0 else { throw TestFailure("gcc: \(compiler.errors)") }
    return library
  }
}

# Writes FILES into the C++ source OUTPUT; see regretcheck_embed.
set(entries "")
foreach(path ${FILES})
  file(RELATIVE_PATH name ${FOLDER} ${path})
  file(READ ${path} bytes HEX)
  file(SIZE ${path} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "    {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"regretcheck/support/files.hpp\"\nnamespace regret {\n"
  "const EmbeddedFiles& ${FUNCTION}() {\n  static const EmbeddedFiles files{\n${entries}  };\n  return files;\n}\n}\n")
